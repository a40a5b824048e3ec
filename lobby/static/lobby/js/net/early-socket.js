/**
 * Opens a room page's first socket while the main script is still on its way, which saves two round trips. It is loaded
 * by itself, and connect.js takes the socket from it.
 */

{
  /** The server closes a socket that says nothing for a little longer than this. */
  const UNUSED_MS = 15_000;
  const page = /** @type {{earlySocket?: WebSocket | null}} */ (window);
  // It is null if the main script came first.
  if (page.earlySocket === undefined) {
    const url = `${location.origin.replace("http", "ws")}${document.documentElement.dataset.prefix}/ws`;
    page.earlySocket = new WebSocket(url);
    setTimeout(() => page.earlySocket?.close(), UNUSED_MS);
  }
}
