/**
 * A connection to the server that opens a new WebSocket whenever the last one is lost, until `end` is called.
 *
 *     connecting ──Welcome, and the room if there is one──► live
 *         ▲                                                  │ closed, or silent after a ping
 *         └────── back-off, or `wake` ────── offline ◄───────┘
 *
 * Each socket starts with a Hello that carries the player's token and the last event seen. The server answers with a
 * Welcome and, if the player is in a room, an Update with what they missed. A command's id is an idempotency key: the
 * command is resent under it after every Welcome until it is answered, and the server applies it only once.
 *
 * Firefox delays each new socket to a host whose sockets have failed, by up to a minute. So once a retry has failed
 * too, each attempt begins with an HTTP probe, and opens a socket only if the server answers that.
 *
 * @import {CommandBody, Position, ResumableServerFrame, Welcome} from "./protocol.js"
 */

import { probeServer } from "./server-probe.js";

const VERSION = 1;
const FAILURES_BEFORE_PROBING = 2;
export const FIRST_RETRY_MS = 500;
export const LONGEST_RETRY_MS = 8000;
export const CONNECT_TIMEOUT_MS = 10_000;
export const STALLED_MS = 1000;
export const PING_EVERY_MS = 10_000;
export const PONG_TIMEOUT_MS = 5000;
/** Must be below the number of answers that the server remembers, or a resent command could be applied twice. */
export const MAX_UNANSWERED = 32;
const OPEN = 1;
const FRAME_TOO_LARGE = 4002;
const CREDENTIAL_REVOKED = 4006;

/**
 * @typedef {object} Status
 * @property {"connecting" | "live" | "offline" | "ended"} state
 * @property {number} failures Sockets lost and probes failed since the connection was last live.
 * @property {number} blocked Sockets in a row that failed although the server had just answered a probe.
 * @property {number | null} closeCode How the last socket closed; null if it went silent, or if a probe failed.
 *
 * @typedef {object} Platform What a browser provides, and a test replaces.
 * @property {(url: string) => WebSocket} openSocket It may be open already.
 * @property {(run: () => void, ms: number) => number} setTimeout
 * @property {(timer: number | undefined) => void} clearTimeout
 * @property {() => number} now In milliseconds.
 * @property {() => number} random From 0 up to 1.
 * @property {typeof probeServer} [probe]
 *
 * @typedef {object} Options
 * @property {string} url
 * @property {string} nickname
 * @property {string | null} token
 * @property {CommandBody} [firstCommand] For a token that has never been used. It goes right behind the first Hello, which
 *   saves a round trip, and `firstAnswer` is its answer.
 * @property {string | null} [browser] The device's id, for a token that names none, such as a big screen's.
 * @property {string} [language] The page's, for the names that the server gives.
 * @property {() => Position | null} position The last event seen, asked for at each Hello.
 * @property {(frame: ResumableServerFrame) => void} onFrame Gets every Welcome and Update, and a tournament's frames.
 * @property {(status: Status) => void} onStatus
 */

export class Connection {
  /** @type {Status} */
  status = { state: "connecting", failures: 0, blocked: 0, closeCode: null };
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (code: string | null) => void}>} */
  #unanswered = new Map();
  /** @type {number | undefined} The only timer, for whichever is due next: a retry, a ping or a timeout. */
  #timer;
  /** @type {Promise<boolean> | null} The probe that this attempt began with. */
  #probe = null;
  #sending = false;
  #awaitingPong = false;
  #attemptedAt = 0;
  #helloAt = 0;
  #clockOffset = 0;
  #options;
  #platform;
  #token;

  /**
   * @param {Options} options
   * @param {Platform} platform
   */
  constructor(options, platform) {
    this.#options = options;
    this.#platform = platform;
    this.#token = options.token;
    this.firstAnswer = options.firstCommand && this.send(options.firstCommand);
    this.#connect();
  }

  /** An upper bound on the server's time, so that a countdown never shows more time than is left. */
  serverNow() {
    return this.#platform.now() + this.#clockOffset;
  }

  /** Whether every command has been answered. */
  get idle() {
    return this.#unanswered.size === 0;
  }

  /**
   * @param {CommandBody} body
   * @returns {Promise<string | null>} The refusal's code, or null once the command is stored.
   */
  send(body) {
    if (this.status.state === "ended") return Promise.resolve("not_in_room");
    if (this.#unanswered.size >= MAX_UNANSWERED) return Promise.resolve("rate_limited");
    const id = [0, 1].map(() => Math.floor(this.#platform.random() * 2 ** 48).toString(36)).join("-");
    const text = encode({ Command: { id, body } });
    return new Promise((resolve) => {
      this.#unanswered.set(id, { text, resolve });
      if (this.#sending) this.#socket?.send(text);
    });
  }

  /** Call when the page is visible or online again, to skip the back-off or to check that the socket still works. */
  wake() {
    if (this.status.state === "offline") this.#connect();
    else if (this.status.state === "connecting") this.#reopenIfStalled();
    else if (this.status.state === "live" && !this.#awaitingPong) this.#ping();
  }

  /** Start again on a new socket, whose Hello fetches whatever was missed. */
  resync() {
    if (this.#socket) this.#disconnected(null);
  }

  /** @param {number | null} [closeCode] */
  end(closeCode = null) {
    this.#abandonAttempt();
    for (const id of [...this.#unanswered.keys()]) this.#answer(id, "not_in_room");
    this.#setStatus({ state: "ended", closeCode });
  }

  /** An attempt that began while there was no network may hang until it times out. */
  #reopenIfStalled() {
    if (this.#platform.now() - this.#attemptedAt < STALLED_MS) return;
    this.#abandonAttempt();
    this.#connect();
  }

  #connect() {
    this.#attemptedAt = this.#platform.now();
    this.#schedule(CONNECT_TIMEOUT_MS, () => this.#disconnected(null));
    this.#setStatus({ state: "connecting" });
    if (this.status.failures < FAILURES_BEFORE_PROBING) return this.#open();
    const probe = (this.#platform.probe ?? probeServer)(this.#options.url);
    this.#probe = probe;
    probe.then((answered) => {
      if (probe !== this.#probe) return;
      if (answered) this.#open();
      else this.#disconnected(null);
    });
  }

  #open() {
    const socket = this.#platform.openSocket(this.#options.url);
    this.#socket = socket;
    socket.onopen = () => this.#hello(socket);
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = (close) => this.#disconnected(close.code);
    if (socket.readyState === OPEN) this.#hello(socket);
  }

  /** @param {WebSocket} socket */
  #hello(socket) {
    const { nickname, browser, language, position } = this.#options;
    this.#helloAt = this.#platform.now();
    const hello = { version: VERSION, nickname, token: this.#token, browser, language, after: position() };
    socket.send(encode({ Hello: hello }));
    if (this.firstAnswer && !this.status.failures) this.#startSending();
  }

  /** @param {ResumableServerFrame} frame */
  #receive(frame) {
    if (frame.Ack) this.#answer(frame.Ack.id, null);
    else if (frame.Rejected) this.#answer(frame.Rejected.id, frame.Rejected.code);
    else if (frame.Pong) this.#pong(Number(frame.Pong.echo), frame.Pong.now);
    else if (frame.Tournament || frame.Tables || frame.LeftTournament) this.#options.onFrame(frame);
    else if (frame.Welcome || frame.Update) {
      if (frame.Welcome) this.#welcome(frame.Welcome);
      this.#options.onFrame(frame);
      const current = frame.Update || frame.Welcome?.room === null;
      if (current && this.#sending && this.status.state !== "live") {
        this.#probe = null;
        this.#schedule(PING_EVERY_MS, () => this.#ping());
        this.#setStatus({ state: "live", failures: 0, blocked: 0, closeCode: null });
      }
    }
  }

  /** @param {Welcome} welcome */
  #welcome({ token, now }) {
    this.#token = token;
    this.#clockOffset = now - this.#helloAt;
    if (!this.#sending) this.#startSending();
  }

  #startSending() {
    this.#sending = true;
    for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
  }

  /**
   * @param {string} id
   * @param {string | null} code
   */
  #answer(id, code) {
    this.#unanswered.get(id)?.resolve(code);
    this.#unanswered.delete(id);
  }

  #ping() {
    this.#awaitingPong = true;
    this.#socket?.send(JSON.stringify({ Ping: this.#platform.now() }));
    this.#schedule(PONG_TIMEOUT_MS, () => this.#disconnected(null));
  }

  /**
   * @param {number} sentAt When the ping was sent, by our clock.
   * @param {number} now The server's time.
   */
  #pong(sentAt, now) {
    this.#awaitingPong = false;
    // Assume that the server read its clock when the ping was sent, which can only overestimate its time.
    this.#clockOffset = now - sentAt;
    this.#schedule(PING_EVERY_MS, () => this.#ping());
  }

  /** @param {number | null} closeCode */
  #disconnected(closeCode) {
    if (closeCode === CREDENTIAL_REVOKED) return this.end(closeCode);
    if (closeCode === FRAME_TOO_LARGE) this.#dropLargest();
    const blocked = this.#probe && this.#socket ? this.status.blocked + 1 : 0;
    this.#abandonAttempt();
    // Jittered, so that a restarted server isn't met by every browser at once.
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.status.failures);
    this.#schedule((ceiling * (1 + this.#platform.random())) / 2, () => this.#connect());
    this.#setStatus({ state: "offline", failures: this.status.failures + 1, blocked, closeCode });
  }

  /** Refuses the command that the server found too large, since resending it would close every new socket too. */
  #dropLargest() {
    const [largest] = [...this.#unanswered].sort(([, a], [, b]) => b.text.length - a.text.length);
    if (largest) this.#answer(largest[0], "message_too_long");
  }

  #abandonAttempt() {
    const socket = this.#socket;
    this.#socket = this.#probe = null;
    this.#sending = this.#awaitingPong = false;
    this.#platform.clearTimeout(this.#timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /**
   * @param {number} ms
   * @param {() => void} run
   */
  #schedule(ms, run) {
    this.#platform.clearTimeout(this.#timer);
    this.#timer = this.#platform.setTimeout(run, ms);
  }

  /** @param {Partial<Status>} change */
  #setStatus(change) {
    this.status = { ...this.status, ...change };
    this.#options.onStatus(this.status);
  }
}

/**
 * Drops lone surrogates (half of an emoji), with which the server couldn't parse the frame or answer its command.
 *
 * @param {object} message
 */
function encode(message) {
  return JSON.stringify(message, (key, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "") : value));
}
