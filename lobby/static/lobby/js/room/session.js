/**
 * One tab's stay in one room, from connecting until the player is refused or is out of the room.
 *
 * The server's Welcome gives a token, and says whether that token is already in a room. If it isn't, the session sends
 * its entry command (create, join or watch), once. Each later frame is folded into the model and shown. The token is
 * stored for this tab, so that a reload keeps the seat.
 *
 * @import {Connection, Options, Status} from "../net/connection.js"
 * @import {CommandBody, ResumableServerFrame, Room} from "../net/protocol.js"
 * @import {RoomView} from "./room-view.js"
 */

import { EMPTY, fold, position, seatOf } from "./room-model.js";

/**
 * @typedef {object} Entry
 * @property {string} code Empty for a room that is yet to be made.
 * @property {string} nickname
 * @property {string | null} token
 * @property {CommandBody} [entryCommand] What to send if the token isn't in a room already.
 * @property {boolean} [fresh] The token was in no room when the page was served.
 * @property {boolean} [bigScreen]
 *
 * @typedef {object} Dependencies What the page provides, and a test replaces.
 * @property {(options: Omit<Options, "url">) => Connection} connect
 * @property {ReturnType<typeof import("../shared/storage.js").tabSeat>} tab
 * @property {Pick<RoomView, "update" | "setLive" | "clear">} view
 * @property {(status: Status) => void} onStatus
 * @property {(room: Room) => void} onRoom The room has changed.
 * @property {() => void} onEntered The server accepted the entry command.
 * @property {(code: string) => void} onRoomCode The room's code isn't the entry's, as when the room is new.
 * @property {(refusal: string) => void} onRefused The server refused the entry command.
 * @property {(why: string) => void} onGone The player is out of the room.
 * @property {(code: string) => void} onTournament The token is in a tournament, which has a page of its own.
 * @property {(closeCode: number) => void} onClosed The server closed the connection for good.
 */

export class Session {
  model = EMPTY;
  #entrySent = false;
  #entry;
  #page;

  /**
   * @param {Entry} entry
   * @param {Dependencies} page
   */
  constructor(entry, page) {
    this.#entry = entry;
    this.token = entry.token ?? "";
    this.#page = page;
    this.connection = page.connect({
      nickname: entry.nickname,
      token: entry.token,
      firstCommand: entry.fresh ? entry.entryCommand : undefined,
      position: () => position(this.model),
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status) => this.#statusChanged(status),
    });
  }

  /** @param {ResumableServerFrame} frame */
  #receive(frame) {
    if (frame.Welcome?.tournament) {
      this.#page.tab.set({ token: frame.Welcome.token, code: frame.Welcome.tournament });
      this.connection.end();
      return this.#page.onTournament(frame.Welcome.tournament);
    }
    const before = this.model;
    const result = fold(before, frame);
    this.model = result.model;
    const { room, gone } = result.model;
    if (result.resync) this.connection.resync();
    else if (gone) this.#exit(gone);
    else if (frame.Welcome) this.#enter(frame.Welcome.token, frame.Welcome.room);
    else if (room && room !== before.room) {
      this.#save(room);
      this.#page.view.update(room, result);
      this.#page.onRoom(room);
    }
  }

  /**
   * @param {string} token
   * @param {string | null} code The room that the token is already in.
   */
  async #enter(token, code) {
    this.token = token;
    this.#page.tab.set({ token, code: code ?? this.#entry.code });
    const { firstAnswer } = this.connection;
    if ((code && !firstAnswer) || this.#entrySent) return;
    this.#entrySent = true;
    const { entryCommand } = this.#entry;
    const refusal = await (firstAnswer ?? (entryCommand && this.connection.send(entryCommand)));
    if (this.connection.status.state === "ended") return;
    // Another of their tabs may have come in first.
    if (refusal && !this.model.room) {
      this.#release();
      this.#page.onRefused(refusal);
    } else if (this.model.room) {
      this.#page.onEntered();
    } else {
      // An Update comes before its command's Ack, so the seat was lost while we were reconnecting.
      this.#exit("unknown");
    }
  }

  /** @param {Room} room */
  #save(room) {
    if (room.code !== this.#entry.code) {
      this.#entry = { ...this.#entry, code: room.code };
      this.#page.onRoomCode(room.code);
    }
    const waiting = room.phase === "waiting" && Boolean(seatOf(room, room.you));
    this.#page.tab.set({ token: this.token, code: room.code, waiting });
  }

  /** @param {string} why */
  #exit(why) {
    if (this.connection.status.state === "ended") return;
    this.#release();
    this.#page.onGone(why);
  }

  #release() {
    this.#forgetInTab();
    this.connection.end();
  }

  #forgetInTab() {
    // A big screen enters with no tap, so it keeps its token: with a new one, a reload would undo a kick.
    if (!this.#entry.bigScreen) this.#page.tab.set(null);
    this.#page.view.clear();
  }

  /** @param {Status} status */
  #statusChanged(status) {
    this.#page.onStatus(status);
    this.#page.view.setLive(status.state === "live");
    if (status.state === "ended" && status.closeCode) {
      this.#forgetInTab();
      this.#page.onClosed(status.closeCode);
    }
  }
}
