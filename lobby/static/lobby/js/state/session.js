/**
 * One tab's stay in one room, from connecting until the player is refused or is out of the room.
 *
 * The server's Welcome gives a token, and says whether that token is already in a room. If it isn't, the session sends
 * its entry command (create, join, watch or claim a seat), once. Each later frame is folded into the model and shown.
 *
 * The token is what holds a seat. It is stored for this tab, so that a reload keeps the seat, and a guest's is also
 * saved for the whole browser, so that the seat can be resumed after the tab is closed.
 *
 * @import {Connection, Options, Status} from "../net/connection.js"
 * @import {CommandBody, ResumableServerFrame, Room} from "../net/protocol.js"
 * @import {RoomView} from "../ui/room-view.js"
 * @import {OwnSeat} from "./storage.js"
 */

import { EMPTY, fold, position, seatOf } from "./room-model.js";

/**
 * @typedef {object} Entry
 * @property {string} code Empty for a room that is yet to be made.
 * @property {string} nickname
 * @property {string | null} token
 * @property {CommandBody | null} entryCommand What to send if the token isn't in a room already.
 * @property {boolean} [bigScreen]
 *
 * @typedef {object} Dependencies What the page provides, and a test replaces.
 * @property {(options: Omit<Options, "url">) => Connection} connect
 * @property {typeof import("./storage.js")} storage
 * @property {(room: Room) => void} recordGame
 * @property {Pick<RoomView, "update" | "setLive" | "clear">} view
 * @property {(status: Status) => void} onStatus
 * @property {(code: string) => void} onRoomCode The room's code isn't the entry's, as when the room is new.
 * @property {(refusal: string) => void} onRefused The server refused the entry command.
 * @property {(why: string, seat?: OwnSeat) => void} onGone The player is out of the room.
 * @property {(closeCode: number) => void} onClosed The server closed the connection for good.
 */

/** @param {string} token */
export function isAccountToken(token) {
  return token.startsWith("login.");
}

export class Session {
  model = EMPTY;
  #token = "";
  #entrySent = false;
  #entry;
  #page;
  #tabSeat;

  /**
   * @param {Entry} entry
   * @param {Dependencies} page
   */
  constructor(entry, page) {
    this.#entry = entry;
    this.#page = page;
    this.#tabSeat = page.storage.tabSeat(entry.bigScreen);
    this.connection = page.connect({
      nickname: entry.nickname,
      token: entry.token,
      position: () => position(this.model),
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status) => this.#statusChanged(status),
    });
  }

  /** @param {ResumableServerFrame} frame */
  #receive(frame) {
    const before = this.model;
    const result = fold(before, frame);
    this.model = result.model;
    const { room, gone } = result.model;
    if (result.resync) this.connection.resync();
    else if (gone) this.#exit(gone, before.room);
    else if (frame.Welcome) this.#enter(frame.Welcome.token, frame.Welcome.room);
    else if (room && room !== before.room) {
      this.#save(room);
      this.#page.view.update(room, result);
    }
  }

  /**
   * @param {string} token
   * @param {string | null} code The room that the token is already in.
   */
  async #enter(token, code) {
    const { entryCommand } = this.#entry;
    this.#token = token;
    this.#tabSeat.set({ token, code: code ?? this.#entry.code });
    if (code || this.#entrySent) return;
    if (!entryCommand) return this.#exit("unknown", null);
    this.#entrySent = true;
    const refusal = await this.connection.send(entryCommand);
    // An Update comes before its command's Ack, so no room means that the seat was lost while we were reconnecting.
    if (!refusal && !this.model.room) this.#exit("unknown", null);
    if (!refusal || this.connection.status.state === "ended") return;
    this.#end();
    this.#page.onRefused(refusal);
  }

  /** @param {Room} room */
  #save(room) {
    if (room.code !== this.#entry.code) {
      this.#entry = { ...this.#entry, code: room.code };
      this.#tabSeat.set({ token: this.#token, code: room.code });
      this.#page.onRoomCode(room.code);
    }
    if (isAccountToken(this.#token)) return;
    if (!this.#entry.bigScreen) this.#page.storage.saveSeat(this.#seatIn(room));
    this.#page.recordGame(room);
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
  #exit(why, room) {
    if (this.connection.status.state === "ended") return;
    const { storage } = this.#page;
    const held = (/** @type {OwnSeat} */ { token }) => token === this.#token || token === this.#entry.token;
    const seat = room ? this.#seatIn(room) : storage.savedSeats().find(held);
    storage.forgetSeats(held);
    // Someone who leaves in mid-game may take their cards back from the computer, with the same token.
    const mayReturn = why === "left" && room?.phase === "playing";
    if (mayReturn && !isAccountToken(this.#token)) storage.saveSeat({ ...this.#seatIn(room), left: true });
    this.#end();
    this.#page.onGone(why, seat);
  }

  #end() {
    this.#tabSeat.set(null);
    this.#page.view.clear();
    this.connection.end();
  }

  /** @param {Status} status */
  #statusChanged(status) {
    this.#page.onStatus(status);
    this.#page.view.setLive(status.state === "live");
    if (status.state === "ended" && status.closeCode) {
      this.#tabSeat.set(null);
      this.#page.view.clear();
      this.#page.onClosed(status.closeCode);
    }
  }
}
