/** A Connection with fake sockets and a fake clock, for tests that act as the server. */

import { Connection } from "../../lobby/static/lobby/js/net/connection.js";
import { frames } from "./sample-frames.js";

class FakeSocket {
  sent = [];
  opened = false;
  closed = false;

  constructor(url) {
    this.url = url;
  }

  send(text) {
    if (!this.opened || this.closed) throw new Error("sent on a socket that isn't open");
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.closed = true;
  }

  open() {
    this.opened = true;
    this.onopen?.({});
  }

  receive(...received) {
    for (const frame of received) this.onmessage?.({ data: JSON.stringify(frame) });
  }

  drop(code = 1006) {
    this.closed = true;
    this.onclose?.({ code });
  }

  named(name) {
    return this.sent.filter((message) => name in message).map((message) => message[name]);
  }
}

export class ConnectionHarness {
  sockets = [];
  frames = [];
  states = [];
  timers = new Map();
  now = 0;
  position = null;
  onFrame = () => {};
  /** While this is set, `random` returns it. */
  fixedRandom = null;
  /** By default a probe succeeds without waiting for a promise, so that tests needn't be asynchronous. */
  probe = () => ({ then: (answer) => answer(true) });

  /** Options other than `seed` replace the harness's own for its Connection. */
  constructor({ seed = 1, ...overrides } = {}) {
    const { sockets } = this;
    let timerCount = 0;
    const platform = {
      openSocket: (url) => sockets[sockets.push(new FakeSocket(url)) - 1],
      setTimeout: (run, ms) => {
        this.timers.set(++timerCount, { run, at: this.now + ms });
        return timerCount;
      },
      clearTimeout: (timer) => this.timers.delete(timer),
      now: () => this.now,
      probe: (url) => this.probe(url),
      random: () => this.fixedRandom ?? (seed = (seed * 48271) % 2147483647) / 2147483647,
    };
    const options = {
      url: "ws://table/ws",
      nickname: "Ana",
      token: null,
      position: () => this.position,
      onFrame: (frame) => {
        this.frames.push(frame);
        this.onFrame(frame);
      },
      onStatus: ({ state }) => this.states.push(state),
      ...overrides,
    };
    this.connection = new Connection(options, platform);
  }

  get socket() {
    return this.sockets.at(-1);
  }

  get status() {
    return this.connection.status;
  }

  wait(ms) {
    const until = this.now + ms;
    for (;;) {
      const [due] = [...this.timers].filter(([, { at }]) => at <= until).sort(([, a], [, b]) => a.at - b.at);
      if (!due) break;
      const [timer, { run, at }] = due;
      this.timers.delete(timer);
      this.now = at;
      run();
    }
    this.now = until;
  }

  /** Wait for the next socket, and return how long it took. */
  retry() {
    const [began, count] = [this.now, this.sockets.length];
    this.wait(Math.min(...[...this.timers.values()].map(({ at }) => at - this.now)));
    if (this.sockets.length !== count + 1) throw new Error("no new socket was opened");
    return this.now - began;
  }

  handshake(...replies) {
    this.socket.open();
    this.socket.receive(...(replies.length ? replies : [frames.welcome]));
    return this;
  }

  reconnect(code) {
    this.socket.drop(code);
    this.retry();
    return this.handshake();
  }
}
