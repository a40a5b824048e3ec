/**
 * One tab's stay in one tournament, as its organiser, an entrant or its big screen.
 *
 * It is like a room's `Session`, but tables come and go while it lasts: being out of a room is no reason to end it.
 *
 * @import {Connection, Options, Status} from "../net/connection.js"
 * @import {CommandBody, ResumableServerFrame, Room, TableStatus, Tournament, Welcome} from "../net/protocol.js"
 * @import {FoldResult} from "../room/room-model.js"
 */

import { RealNames } from "../lessons/real-names.js";
import { EMPTY, fold, position, withoutEvents } from "../room/room-model.js";
import { labelled, unlabelled } from "./labels.js";

/**
 * @typedef {object} Entry
 * @property {string} code Empty for a tournament that is yet to be made.
 * @property {string} nickname
 * @property {string | null} token
 * @property {CommandBody} entryCommand What to send if the token isn't in this tournament already.
 *
 * @typedef {object} Dependencies What the page provides, and a test replaces.
 * @property {(options: Omit<Options, "url">) => Connection} connect
 * @property {(status: Status) => void} onStatus
 * @property {(lesson: Tournament) => Promise<Record<string, string> | undefined>} fetchNames Its pupils', by alias.
 * @property {(token: string) => void} onToken
 * @property {(tournament: Tournament, tables: TableStatus[]) => void} onTournament It has changed, or its tables have.
 * @property {(room: Room, result: FoldResult, renamed: string[][]) => void} onTable The viewer's table has changed.
 *   `renamed` has the old and the new name of each player whose label has.
 * @property {() => void} onTableGone The viewer is no longer at the table, and may be about to be given another.
 * @property {(refusal: string) => void} onRefused The server refused the entry command.
 * @property {(why: string) => void} onGone The viewer is out: an `Exit`, or "unknown" if it happened while offline.
 */

export class TournamentSession {
  /** @type {Tournament | null} */
  tournament = null;
  /** @type {TableStatus[]} */
  tables = [];
  model = EMPTY;
  /** Whether the entry command is unanswered, in which case the connection resends it by itself. */
  #entering = false;
  #entered = false;
  #entry;
  #page;
  #names = new RealNames(async () => (this.tournament ? this.#page.fetchNames(this.tournament) : undefined));
  /** @type {{names: string[], show: () => void}[]} What the page is yet to be told, in order, with the names in each. */
  #unshown = [];
  #fetching = false;
  /** @type {Room["labels"]} Those of the table, as it was last shown. */
  #labels = {};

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
      position: () => position(this.model),
      onFrame: (frame) => this.#receive(frame),
      onStatus: page.onStatus,
    });
  }

  /** @param {CommandBody} command */
  send(command) {
    return this.connection.send(unlabelled(this.#names.withAlias(command), this.#labels));
  }

  /** No frame says that a pupil's name has been corrected or erased, so a lesson's page calls this now and then. */
  async refreshNames() {
    if (!this.tournament?.school_class) return;
    const before = JSON.stringify(this.#names.labels);
    await this.#names.learn([]);
    if (JSON.stringify(this.#names.labels) === before) return;
    const result = withoutEvents(this.model);
    const { room } = result.model;
    this.#showTournament(this.tournament, this.tables);
    if (room) this.#show([], () => this.#showTable(room, result, room));
  }

  /** @param {ResumableServerFrame} frame */
  #receive(frame) {
    if (frame.Welcome) this.#welcome(frame.Welcome);
    if (frame.LeftTournament && this.#entered) return this.#exit(frame.LeftTournament.why);
    if (frame.Tournament && (!this.#entry.code || frame.Tournament.code === this.#entry.code)) {
      this.tournament = frame.Tournament;
      this.#entered = true;
    }
    this.tables = frame.Tables ?? this.tables;
    if (frame.Welcome || frame.Update) this.#foldTable(frame);
    else if (this.tournament) this.#showTournament(this.tournament, this.tables);
  }

  /**
   * @param {Tournament} tournament
   * @param {TableStatus[]} tables
   */
  #showTournament(tournament, tables) {
    const { standings = [], banned = [], tables: seated = [] } = tournament;
    const names = [...standings.map(({ name }) => name), ...banned, ...seated.flatMap(({ players }) => players)];
    this.#show(names, () =>
      this.#page.onTournament(this.#names.inTournament(tournament), this.#names.inTables(tables)),
    );
  }

  /**
   * @param {string[]} names
   * @param {() => void} show
   */
  #show(names, show) {
    this.#unshown.push({ names, show });
    this.#catchUp();
  }

  /** So that no alias flashes up, nothing is shown until it is known whether this is a lesson, and who is in it. */
  #catchUp() {
    while (this.tournament && this.#unshown.length && !this.#fetching && this.connection.status.state !== "ended") {
      const [{ names, show }] = this.#unshown;
      if (this.tournament.school_class && this.#names.lacks(names)) {
        this.#fetching = true;
        this.#names.learn(names).then(() => {
          this.#fetching = false;
          this.#catchUp();
        });
      } else {
        this.#unshown.shift();
        show();
      }
    }
  }

  /** @param {ResumableServerFrame} frame */
  #foldTable(frame) {
    // An earlier release's token may be in another room, until it has left that to come here.
    if (frame.Update?.room && frame.Update.room.tournament !== this.#code) return;
    const before = this.model.room;
    const result = fold(this.model, frame);
    this.model = result.model;
    const { room } = result.model;
    if (result.resync) return this.connection.resync();
    if (this.connection.status.state === "ended") return;
    if (before && before.code !== room?.code) this.#show([], this.#page.onTableGone);
    if (!room || room === before) return;
    const names = room.seats.filter(({ kind }) => kind === "human").map(({ name }) => name);
    this.#show(names, () => this.#showTable(room, result, before?.code === room.code ? before : null));
  }

  /**
   * @param {Room} room
   * @param {FoldResult} result
   * @param {Room | null} before The same table, as it was last shown.
   */
  #showTable(room, result, before) {
    const labels = { ...this.#names.labels, ...room.labels };
    const namesAt = (/** @type {Room} */ { game }, /** @type {Room["labels"]} */ shown) =>
      labelled(game?.players ?? [], shown).map(({ name }) => name);
    const now = namesAt(room, labels);
    const was = before ? namesAt(before, this.#labels) : now;
    this.#labels = labels;
    const renamed = was.map((name, seat) => [name, now[seat]]).filter(([name, to]) => name !== to);
    const shown = labelled(result, labels);
    this.#page.onTable(shown.model.room ?? room, shown, renamed);
  }

  get #code() {
    return this.tournament?.code ?? this.#entry.code;
  }

  /** @param {Welcome} welcome */
  #welcome({ token, room, tournament }) {
    this.token = token;
    this.#page.onToken(token);
    if (tournament && tournament === this.#code) this.#entered = true;
    else if (this.#entered) this.#exit("unknown");
    else if (!this.#entering) this.#enter(Boolean(room ?? tournament));
  }

  /** @param {boolean} elsewhere Whether the token is in another room or tournament, which it has to leave first. */
  async #enter(elsewhere) {
    const { entryCommand } = this.#entry;
    // Only a tap gives up a place elsewhere, and `Rejoin` is what a page sends by itself.
    const leaves = elsewhere && !(typeof entryCommand === "object" && "Rejoin" in entryCommand);
    this.#entering = true;
    if (leaves) await this.connection.send("LeaveLobby");
    const refusal = await this.connection.send(entryCommand);
    if (this.connection.status.state === "ended") return;
    this.#entered = !refusal;
    if (!refusal) return;
    this.connection.end();
    this.#page.onRefused(refusal);
  }

  /** @param {string} why */
  #exit(why) {
    this.connection.end();
    this.#page.onGone(why);
  }
}
