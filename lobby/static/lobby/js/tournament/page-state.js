/**
 * What the three pages of a tournament share: the session, and the state that their screens are drawn from.
 *
 * @import {Send, TableStatus, Tournament} from "../net/protocol.js"
 * @import {Gone, OutsideScreen} from "../room/outside.jsx"
 * @import {Dependencies, Entry} from "./session.js"
 *
 * @typedef {Pick<Dependencies, "onToken" | "onRefused" | "onGone"> & {onTournament?: (tournament: Tournament) => void,
 *   onClosed?: (closeCode: number) => unknown, screenKey?: string}} Role
 */

import { signal } from "#preact";
import { keepOnDevice } from "../narration/speech.js";
import { connect } from "../net/connect.js";
import { Monitor } from "../net/monitor.js";
import { RoomView } from "../room/room-view.js";
import { CLOSE_REASONS } from "../shared/error-text.js";
import { showNotice } from "../shared/notices.jsx";
import { request } from "../shared/request.js";
import { within } from "../shared/time-limit.js";
import { TournamentSession } from "./session.js";
import { tournamentRefusal } from "./tournament-text.js";

/** A lesson's frames wait this long for its pupils' real names. */
const NAMES_PATIENCE_MS = 4000;

export class TournamentPage {
  /** What is shown while there is no tournament. */
  screen = signal(/** @type {OutsideScreen} */ ({ name: "connecting" }));
  tournament = signal(/** @type {Tournament | null} */ (null));
  /** They come in a frame of their own, so they may still be the last round's. */
  tables = signal(/** @type {TableStatus[]} */ ([]));
  /** @type {TournamentSession | undefined} */
  session;

  /** @type {Send} */
  send = async (command, { quiet = false } = {}) => {
    const refused = this.session ? await this.session.send(command) : "not_in_room";
    if (refused && !quiet && this.tournament.value) showNotice(tournamentRefusal(refused), "problem");
    return refused;
  };

  view = new RoomView(this.send);
  monitor = new Monitor();

  /**
   * @param {Entry} entry
   * @param {Role} role
   */
  enter(entry, role) {
    this.screen.value = { name: "connecting" };
    const session = new TournamentSession(entry, {
      ...role,
      connect,
      fetchNames: async ({ code, screen_key: own }) => {
        const form = new URLSearchParams({ code, key: role.screenKey ?? own });
        const { names } = (await within(NAMES_PATIENCE_MS, request("api/lessons/names", form))) ?? {};
        keepOnDevice(names ?? {});
        return names;
      },
      onStatus: (status) => {
        this.monitor.report(status);
        this.view.setLive(status.state === "live");
        if (status.state !== "ended") return;
        this.tournament.value = null;
        this.view.clear();
        if (!status.closeCode) return;
        this.showGone(CLOSE_REASONS[status.closeCode], { canRetry: true });
        role.onClosed?.(status.closeCode);
      },
      onTournament: (tournament, tables) => {
        [this.tournament.value, this.tables.value] = [tournament, tables];
        role.onTournament?.(tournament);
      },
      onTable: (room, result, renamed) => {
        if (renamed.length) this.view.forgetNames(room, renamed);
        this.view.update(room, result);
      },
      onTableGone: () => this.view.clear(),
    });
    this.session = session;
    this.monitor.watch(session.connection);
  }

  /**
   * @param {string} words
   * @param {Partial<Gone>} [ways]
   */
  showGone(words, ways) {
    this.screen.value = { name: "gone", words, ...ways };
  }
}
