/**
 * One stay in a room: it joins the connection, the model and the stage, and remembers the seat.
 *
 * @import {Command, Frame, Room} from "./protocol.js"
 * @import {Platform, Status} from "./socket.js"
 * @import {Stage} from "./stage.js"
 * @import {OwnSeat} from "./storage.js"
 */

import { isLogin } from "./account.js";
import { followClock } from "./countdown.js";
import { EMPTY, fold, position } from "./model.js";
import { seatOf } from "./people.js";
import { CLOSES, FAREWELLS } from "./problems.js";
import { noteGame } from "./record.js";
import { PREFIX } from "./site.js";
import { Connection } from "./socket.js";
import { StatusBanner } from "./status.js";
import { forgetSeats, saveSeat, savedSeats, tabSeat } from "./storage.js";

/** @type {Platform} */
const BROWSER = {
  WebSocket,
  setTimeout: (run, ms) => setTimeout(run, ms),
  clearTimeout: (timer) => clearTimeout(timer),
  // Not `performance.now`, which stands still while a phone sleeps.
  now: Date.now,
  random: Math.random,
};
const SOCKET_URL = `${location.origin.replace("http", "ws")}${PREFIX}/ws`;

/**
 * Leave whatever room this player is in, without showing it.
 *
 * @param {string} token
 */
export async function giveUpSeat(token) {
  const unheard = { position: () => null, onFrame() {}, onStatus() {} };
  const connection = new Connection({ url: SOCKET_URL, nickname: "", token, ...unheard }, BROWSER);
  await connection.send("LeaveLobby");
  connection.end();
}

/**
 * @typedef {object} Plan
 * @property {string} code Empty for a room that is yet to be made.
 * @property {string} nickname
 * @property {string | null} token
 * @property {Command | null} wayIn What to send if the token isn't in a room already.
 * @property {boolean} [bigScreen]
 *
 * @typedef {object} Exits
 * @property {(code: string) => void} refused The way in was.
 * @property {(why: string, words: string, seat?: OwnSeat) => void} gone
 */

export class Visit {
  model = EMPTY;
  #banner = new StatusBanner(() => this.connection.idle);
  #token = "";
  #knocked = false;
  #plan;
  #stage;
  #exits;

  /**
   * @param {Plan} plan
   * @param {Stage} stage
   * @param {Exits} exits
   */
  constructor(plan, stage, exits) {
    this.#plan = plan;
    this.#stage = stage;
    this.#exits = exits;
    const options = {
      url: SOCKET_URL,
      nickname: plan.nickname,
      token: plan.token,
      position: () => position(this.model),
      onFrame: (/** @type {Frame} */ frame) => this.#receive(frame),
      onStatus: (/** @type {Status} */ status) => this.#follow(status),
    };
    this.connection = new Connection(options, BROWSER);
    followClock(() => this.connection.serverNow());
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const before = this.model;
    const step = fold(before, frame);
    this.model = step.model;
    const { room, gone } = step.model;
    if (step.resync) this.connection.resync();
    else if (gone) this.#depart(gone, before.room);
    else if (frame.Welcome) this.#arrive(frame.Welcome.token, frame.Welcome.room);
    else if (room && room !== before.room) {
      this.#remember(room);
      this.#stage.update(room, step);
    }
  }

  /**
   * @param {string} token
   * @param {string | null} code
   */
  async #arrive(token, code) {
    const { wayIn } = this.#plan;
    this.#token = token;
    tabSeat(this.#plan.bigScreen).set({ token, code: code ?? this.#plan.code });
    if (code || this.#knocked) return;
    if (!wayIn) return this.#depart("unknown", null);
    this.#knocked = true;
    const refusal = await this.connection.send(wayIn);
    if (!refusal && !this.model.room) this.#depart("unknown", null);
    if (!refusal || this.connection.status.state === "ended") return;
    this.#end();
    this.#exits.refused(refusal);
  }

  /** @param {Room} room */
  #remember(room) {
    if (room.code !== this.#plan.code) {
      this.#plan = { ...this.#plan, code: room.code };
      tabSeat(this.#plan.bigScreen).set({ token: this.#token, code: room.code });
      history.replaceState(null, "", `${PREFIX}/r/${room.code}`);
    }
    if (isLogin(this.#token)) return;
    if (!this.#plan.bigScreen) saveSeat(this.#seatIn(room));
    noteGame(room);
  }

  /** @param {Room} room */
  #seatIn(room) {
    const own = seatOf(room, room.you) ?? room.watchers.find(({ name }) => name === room.you);
    const waiting = room.phase === "waiting" && Boolean(seatOf(room, room.you));
    return { token: this.#token, code: room.code, name: room.you, avatar: own?.avatar ?? "", waiting };
  }

  /**
   * @param {string} why
   * @param {Room | null} room As last seen.
   */
  #depart(why, room) {
    if (this.connection.status.state === "ended") return;
    const held = (/** @type {OwnSeat} */ { token }) => token === this.#token || token === this.#plan.token;
    const seat = room ? this.#seatIn(room) : savedSeats().find(held);
    forgetSeats(held);
    // Whoever walks out of a game may take their cards back from the stand-in, with the same token.
    const mayReturn = why === "left" && room?.phase === "playing";
    if (mayReturn && !isLogin(this.#token)) saveSeat({ ...this.#seatIn(room), left: true });
    this.#end();
    this.#exits.gone(why, FAREWELLS[why], seat);
  }

  #end() {
    tabSeat(this.#plan.bigScreen).set(null);
    this.#stage.clear();
    this.connection.end();
  }

  /** @param {Status} status */
  #follow(status) {
    this.#banner.show(status);
    this.#stage.setLive(status.state === "live");
    if (status.state === "ended" && status.closeCode) {
      tabSeat(this.#plan.bigScreen).set(null);
      this.#stage.clear();
      this.#exits.gone("disconnected", CLOSES[status.closeCode]);
    }
  }
}
