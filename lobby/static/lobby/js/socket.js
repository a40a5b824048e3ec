/**
 * The line to the server, which outlives any one WebSocket.
 *
 *     connecting ──Welcome, and the room if there is one──► live
 *         ▲                                                  │ closed, or silent after a ping
 *         └────── back-off, or `wake` ────── offline ◄───────┘
 *
 * A command keeps its id until it is answered and is sent again after every Welcome, so it acts exactly once.
 *
 * @import {Command, Frame, Position, Welcome} from "./protocol.js"
 */

const VERSION = 1;
export const FIRST_RETRY_MS = 500;
export const LONGEST_RETRY_MS = 8000;
export const CONNECT_PATIENCE_MS = 10_000;
export const STALLED_MS = 1000;
export const PING_EVERY_MS = 10_000;
export const PONG_PATIENCE_MS = 5000;
/** Fewer than the server remembers answers for, or a resent command could act twice. */
export const MAX_UNANSWERED = 32;
const FRAME_TOO_LARGE = 4002;
const CREDENTIAL_REVOKED = 4006;

/**
 * @typedef {object} Status
 * @property {"connecting" | "live" | "offline" | "ended"} state
 * @property {number} failures Sockets lost since the line was last live.
 * @property {number | null} closeCode How the last one closed; null if it went silent.
 *
 * @typedef {object} Platform What a browser provides, and a test replaces.
 * @property {new (url: string) => WebSocket} WebSocket
 * @property {(run: () => void, ms: number) => number} setTimeout
 * @property {(timer: number | undefined) => void} clearTimeout
 * @property {() => number} now In milliseconds.
 * @property {() => number} random From 0 up to 1.
 *
 * @typedef {object} Options
 * @property {string} url
 * @property {string} nickname
 * @property {string | null} token
 * @property {() => Position | null} position The last event seen, asked for at each Hello.
 * @property {(frame: Frame) => void} onFrame Gets every Welcome and Update.
 * @property {(status: Status) => void} onStatus
 */

export class Connection {
  /** @type {Status} */
  status = { state: "connecting", failures: 0, closeCode: null };
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (code: string | null) => void}>} */
  #unanswered = new Map();
  /** @type {number | undefined} Whatever is due next: a retry, a ping, or giving up on an answer. */
  #timer;
  #welcomed = false;
  #awaitingPong = false;
  #openedAt = 0;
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
    this.#open();
  }

  /** The latest that the server's clock can be, so that a countdown never promises too much. */
  serverNow() {
    return this.#platform.now() + this.#clockOffset;
  }

  get idle() {
    return this.#unanswered.size === 0;
  }

  /**
   * @param {Command} body
   * @returns {Promise<string | null>} The refusal's code, or null once the command is stored.
   */
  send(body) {
    if (this.status.state === "ended") return Promise.resolve("not_in_room");
    if (this.#unanswered.size >= MAX_UNANSWERED) return Promise.resolve("rate_limited");
    const id = [0, 1].map(() => Math.floor(this.#platform.random() * 2 ** 48).toString(36)).join("-");
    const text = encode({ Command: { id, body } });
    return new Promise((resolve) => {
      this.#unanswered.set(id, { text, resolve });
      if (this.#welcomed) this.#socket?.send(text);
    });
  }

  /** The page is visible or online again: don't sit out a back-off, or trust a socket that slept. */
  wake() {
    if (this.status.state === "offline") this.#open();
    else if (this.status.state === "connecting") this.#reopenIfStalled();
    else if (this.status.state === "live" && !this.#awaitingPong) this.#ping();
  }

  /** Start again on a new socket, whose Hello fetches whatever was missed. */
  resync() {
    if (this.#socket) this.#lose(null);
  }

  /** @param {number | null} [closeCode] */
  end(closeCode = null) {
    this.#discardSocket();
    for (const id of [...this.#unanswered.keys()]) this.#answer(id, "not_in_room");
    this.#report({ state: "ended", closeCode });
  }

  /** An attempt begun while there was no network may hang until its patience runs out. */
  #reopenIfStalled() {
    if (this.#platform.now() - this.#openedAt < STALLED_MS) return;
    this.#discardSocket();
    this.#open();
  }

  #open() {
    this.#openedAt = this.#platform.now();
    const socket = new this.#platform.WebSocket(this.#options.url);
    this.#socket = socket;
    socket.onopen = () => this.#hello(socket);
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = (close) => this.#lose(close.code);
    this.#after(CONNECT_PATIENCE_MS, () => this.#lose(null));
    this.#report({ state: "connecting" });
  }

  /** @param {WebSocket} socket */
  #hello(socket) {
    const { nickname, position } = this.#options;
    this.#helloAt = this.#platform.now();
    socket.send(encode({ Hello: { version: VERSION, nickname, token: this.#token, after: position() } }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.Ack) this.#answer(frame.Ack.id, null);
    else if (frame.Rejected) this.#answer(frame.Rejected.id, frame.Rejected.code);
    else if (frame.Pong) this.#pong(frame.Pong);
    else if (frame.Welcome || frame.Update) {
      if (frame.Welcome) this.#welcome(frame.Welcome);
      this.#options.onFrame(frame);
      const current = frame.Update || frame.Welcome?.room === null;
      if (current && this.#welcomed && this.status.state !== "live") {
        this.#after(PING_EVERY_MS, () => this.#ping());
        this.#report({ state: "live", failures: 0, closeCode: null });
      }
    }
  }

  /** @param {Welcome} welcome */
  #welcome({ token, now }) {
    this.#token = token;
    this.#welcomed = true;
    this.#clockOffset = now - this.#helloAt;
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
    this.#after(PONG_PATIENCE_MS, () => this.#lose(null));
  }

  /** @param {{echo: number, now: number}} pong */
  #pong({ echo: sentAt, now }) {
    this.#awaitingPong = false;
    // As if the server had read its clock the moment that the ping left.
    this.#clockOffset = now - sentAt;
    this.#after(PING_EVERY_MS, () => this.#ping());
  }

  /** @param {number | null} closeCode */
  #lose(closeCode) {
    if (closeCode === CREDENTIAL_REVOKED) return this.end(closeCode);
    if (closeCode === FRAME_TOO_LARGE) this.#dropLargest();
    this.#discardSocket();
    // Jittered, so that a restarted server isn't met by every browser at once.
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.status.failures);
    this.#after((ceiling * (1 + this.#platform.random())) / 2, () => this.#open());
    this.#report({ state: "offline", failures: this.status.failures + 1, closeCode });
  }

  /** Sent again, it would close every new socket too. */
  #dropLargest() {
    const [largest] = [...this.#unanswered].sort(([, a], [, b]) => b.text.length - a.text.length);
    if (largest) this.#answer(largest[0], "message_too_long");
  }

  #discardSocket() {
    const socket = this.#socket;
    this.#socket = null;
    this.#welcomed = this.#awaitingPong = false;
    this.#platform.clearTimeout(this.#timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /**
   * @param {number} ms
   * @param {() => void} run
   */
  #after(ms, run) {
    this.#platform.clearTimeout(this.#timer);
    this.#timer = this.#platform.setTimeout(run, ms);
  }

  /** @param {Partial<Status>} change */
  #report(change) {
    this.status = { ...this.status, ...change };
    this.#options.onStatus(this.status);
  }
}

/**
 * Half of an emoji, as a cut paste leaves, would make the whole frame unreadable and its command never answered.
 *
 * @param {object} message
 */
function encode(message) {
  return JSON.stringify(message, (key, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "") : value));
}
