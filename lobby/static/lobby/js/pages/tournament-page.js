/**
 * What the three pages of a tournament share: the session, and moving between the tournament's screen and a table.
 *
 * @import {Send, TableStatus, Tournament} from "../net/protocol.js"
 * @import {Dependencies, Entry} from "../state/tournament-session.js"
 *
 * @typedef {object} Role What differs between the organiser's page, an entrant's and the big screen.
 * @property {(tournament: Tournament, tables: TableStatus[]) => void} draw
 * @property {Dependencies["onToken"]} onToken
 * @property {Dependencies["onRefused"]} onRefused
 * @property {Dependencies["onGone"]} onGone
 */

import { byId } from "../lib/dom.js";
import { keepAwake } from "../lib/wake-lock.js";
import { connect } from "../state/connect.js";
import { TournamentSession } from "../state/tournament-session.js";
import { CLOSE_REASONS } from "../text/error-text.js";
import { tournamentName, tournamentRefusal } from "../text/tournament-text.js";
import { ConnectionBanner } from "../ui/connection-banner.js";
import { setServerClock, startTicking } from "../ui/countdown.js";
import { showNotice } from "../ui/notices.js";
import { RoomView, showScreen } from "../ui/room-view.js";
import { unlockSound } from "../ui/sound.js";
import { drawHeading } from "../ui/tournament-heading.js";
import { showGone } from "./join-screen.js";

const TITLE = document.title;
/** The server sends a change within a second or two. After a reconnection it may already have. */
const CHANGE_TIMEOUT_MS = 3000;

export class TournamentPage {
  /** @type {TournamentSession | undefined} */
  session;
  /** Whether the screen belongs to a game, which lasts until its last move has been animated. */
  #atTable = false;
  /** @type {(() => void)[]} */
  #awaitingChange = [];
  #role;

  /** @type {Send} */
  send = async (command, { quiet = false } = {}) => {
    const refused = this.session ? await this.session.connection.send(command) : "not_in_room";
    if (refused && !quiet && this.#open) showNotice(tournamentRefusal(refused), true);
    return refused;
  };

  /**
   * As `send`, but also waits for the tournament's next frame. That may come after the command's answer, and a form
   * that was redrawn in between would jump back to the old value.
   *
   * @type {Send}
   */
  change = async (command, options) => {
    const refused = await this.send(command, options);
    if (refused) return refused;
    await new Promise((resolve) => {
      this.#awaitingChange.push(() => resolve(null));
      setTimeout(resolve, CHANGE_TIMEOUT_MS);
    });
    return null;
  };

  view = new RoomView(
    (command, options) =>
      (typeof command === "object" && "Configure" in command ? this.change : this.send)(command, options),
    () => this.#leaveTable(),
  );

  /** @param {Role} role */
  constructor(role) {
    this.#role = role;
    for (const signal of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(signal, () => document.hidden || this.session?.connection.wake());
    }
    // Children tap the logo by accident, so during a game it opens the menu instead of leaving for the home page.
    byId("brand").onclick = (click) => {
      if (!this.#atTable) return;
      click.preventDefault();
      byId("menu-dialog", HTMLDialogElement).showModal();
    };
    unlockSound();
    startTicking();
  }

  /** @param {Entry} entry */
  enter(entry) {
    showScreen("connecting");
    const banner = new ConnectionBanner(() => connection.idle);
    this.session = new TournamentSession(entry, {
      connect,
      onToken: this.#role.onToken,
      onRefused: this.#role.onRefused,
      onGone: this.#role.onGone,
      onStatus: (status) => {
        banner.show(status);
        this.view.setLive(status.state === "live");
        if (status.state !== "ended") return;
        this.#atTable = false;
        this.view.clear();
        if (status.closeCode) showGone(CLOSE_REASONS[status.closeCode], { canRetry: true });
      },
      onTournament: () => {
        this.draw();
        for (const resolve of this.#awaitingChange.splice(0)) resolve();
      },
      onTable: (room, result) => {
        this.#atTable ||= room.phase === "playing";
        this.view.update(room, result);
      },
      onTableGone: () => {
        this.view.clear();
        byId("result").hidden = true;
        // A move to another table follows at once, and then the tournament's screen shouldn't flash up in between.
        this.#atTable = false;
        queueMicrotask(() => this.draw());
      },
    });
    const { connection } = this.session;
    setServerClock(() => connection.serverNow());
  }

  draw() {
    const tournament = this.session?.tournament;
    if (!this.session || !tournament || !this.#open) return;
    const newStage = drawHeading(tournament);
    this.#role.draw(tournament, this.session.tables);
    if (this.#atTable) return;
    keepAwake(tournament.phase !== "finished");
    document.title = `${tournamentName(tournament)} · ${TITLE}`;
    if (!showScreen("tournament") && !newStage) return;
    scrollTo(0, 0);
    byId("tournament-name").focus({ preventScroll: true });
  }

  get #open() {
    return this.session?.connection.status.state !== "ended";
  }

  #leaveTable() {
    this.#atTable = false;
    this.draw();
  }
}
