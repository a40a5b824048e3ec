/** Whether the server is up, asked over plain HTTP. */

const TIMEOUT_MS = 5000;

/**
 * A proxy answers 5xx for a server that is down. Any other status is worth a socket, since a proxy may hide /healthz.
 *
 * @param {string} socketUrl
 * @returns {Promise<boolean>}
 */
export function probeServer(socketUrl) {
  const url = new URL("healthz", socketUrl.replace("ws", "http"));
  return fetch(url, { method: "HEAD", cache: "no-store", redirect: "manual", signal: timeoutSignal() }).then(
    (response) => response.status < 500,
    () => false,
  );
}

/** In place of `AbortSignal.timeout`, which needs Safari 16. */
export function timeoutSignal() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  return controller.signal;
}
