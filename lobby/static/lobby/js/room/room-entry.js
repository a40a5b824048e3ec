/**
 * Works out which player this tab is, asks if it can't tell, and starts a session.
 *
 * Only a tap sends a command that takes a new seat. Whatever the page does by itself, such as after a reload or a lost
 * connection, uses `Rejoin`, which the server refuses to anyone who was removed.
 *
 * @import {CommandBody, Room, Send} from "../net/protocol.js"
 * @import {Way} from "../people/door.js"
 * @import {Gone, OutsideScreen} from "./outside.jsx"
 * @import {Entry} from "./session.js"
 */

import { signal } from "#preact";
import { connect } from "../net/connect.js";
import { Monitor } from "../net/monitor.js";
import { HOLD_ENDED, door, holds, ownWay, remember, takeTappedWay, vacate, wayFor } from "../people/door.js";
import { chosen, people } from "../people/people.js";
import { CLOSE_REASONS, EXIT_REASONS, refusalText } from "../shared/error-text.js";
import { _ } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { PREFIX } from "../shared/site.js";
import { goTo, pendingCommand, pendingSetup, preferences, tabSeat } from "../shared/storage.js";
import { RoomView } from "./room-view.js";
import { Session } from "./session.js";

/** The ways of being out of the room after which `Rejoin` either lets the player back or says exactly why not. */
const ASK_TO_REJOIN = new Set(["away", "unknown", "kicked"]);
const RETRY_MS = 5000;

export class RoomEntry {
  /** What is shown while the view has no room. */
  screen = signal(/** @type {OutsideScreen} */ ({ name: "connecting" }));
  /** @type {Session | undefined} */
  session;
  /** @type {{name: string, avatar: string} | undefined} This tab's seat, as last seen. */
  #seat;
  /** What the home page asked for, on a page that has no room yet. */
  #wanted = { command: pendingCommand.get(), setup: pendingSetup.get() };
  #leaving = false;
  #bigScreen;
  #refusal;

  /** @type {Send} */
  send = async (command, { quiet = false } = {}) => {
    const refused = this.session ? await this.session.connection.send(command) : "not_in_room";
    if (refused && !quiet && this.session?.model.room) showNotice(refusalText(refused), "problem");
    if (!refused && typeof command === "object" && command.SetAvatar) remember(this, { avatar: command.SetAvatar });
    return refused;
  };

  view = new RoomView(this.send);
  monitor = new Monitor();

  /** @param {{code: string, refusal: string, bigScreen: boolean, unchecked: boolean}} page */
  constructor({ code, refusal, bigScreen, unchecked }) {
    this.code = code;
    this.#refusal = refusal;
    this.#bigScreen = bigScreen;
    pendingCommand.set(null);
    pendingSetup.set(null);
    const tab = tabSeat(bigScreen).get();
    const tapped = !(bigScreen || unchecked) && takeTappedWay();
    const typed = preferences.nickname.get().trim();
    if (!bigScreen) holds.watch(() => remember(this));
    if (tapped) this.join(tapped, false, tab?.code === code && tab.waiting);
    else if (!code && this.#wanted.command) {
      if (!ownWay() && people.value.length && !chosen() && !typed) this.#askWhoIsJoining("");
      else this.join(ownWay()?.name ? ownWay() : wayFor(typed));
    } else if (tab?.code === code) this.resume(tab.token, tab.waiting);
    else if (bigScreen) this.#watchOnBigScreen(null);
    else if (!code) location.replace(`${PREFIX}/`);
    else if (!unchecked) this.#askWhoIsJoining(refusal);
    else {
      // The server couldn't say who uses this device, so anyone who joined now would be someone new.
      this.#showGone(
        `${_("We can't check your login just now")}. ${_("You haven't been logged out. Try again in a few seconds.")}`,
      );
      setTimeout(() => location.reload(), RETRY_MS);
    }
  }

  /** @param {Way | undefined} way */
  async join(way, watching = false, wasWaiting = false) {
    if (!way || (way.elsewhere && !(await vacate(way)))) return this.#askWhoIsJoining(this.#refusal);
    const [{ code }, { command, setup }] = [this, this.#wanted];
    const entry = { token: way.token, nickname: way.seat ?? way.name, fresh: !way.seat };
    if (!code && command) this.#enter(command, entry, () => setup && this.send(setup));
    else this.#enter(watching ? { Watch: code } : { AskForSeat: code }, entry, () => this.#tellIfLate(wasWaiting));
  }

  /** @param {string} token */
  resume(token, wasWaiting = false) {
    this.#enter({ Rejoin: this.code }, { token }, () => this.#tellIfLate(wasWaiting));
  }

  leave() {
    this.#leaving = true;
    if (this.session?.connection.status.state === "live") this.send("LeaveLobby");
    else goTo("/");
  }

  /**
   * @param {CommandBody} entryCommand
   * @param {Partial<Entry>} details
   * @param {() => void} [onEntered]
   */
  #enter(entryCommand, details, onEntered = () => {}) {
    const [{ code, view }, bigScreen, tab] = [this, this.#bigScreen, tabSeat(this.#bigScreen)];
    const entry = {
      code,
      nickname: bigScreen ? _("Big screen") : "",
      token: null,
      entryCommand,
      bigScreen,
      ...details,
    };
    let [remembered, waiting] = [bigScreen, false];
    this.screen.value = { name: "connecting" };
    this.session = new Session(entry, {
      ...{ connect, tab, view, onEntered },
      onRoom: (room) => {
        this.#seat = [...room.seats, ...room.watchers].find(({ name }) => name === room.you);
        if (!remembered) remember(this, { name: entry.nickname });
        [remembered, waiting] = [true, Boolean(tab.get()?.waiting)];
      },
      onStatus: (status) => this.monitor.report(status),
      onRoomCode: (made) => history.replaceState(history.state, "", `${PREFIX}/r/${(this.code = made)}`),
      onRefused: (why) => this.#refused(why, typeof entryCommand === "object" && "Rejoin" in entryCommand),
      onGone: (why) => this.#gone(why, waiting),
      onClosed: (closeCode) => {
        if (this.#leaving) return goTo("/");
        this.#showGone(CLOSE_REASONS[closeCode], { canRetry: true });
        if (closeCode === HOLD_ENDED) remember(this);
      },
      // This page is served for a tournament's code when the code can't be looked up, so the address must say what it is.
      onTournament: (its) => location.replace(`${PREFIX}/r/${its}${bigScreen ? `/tv` : ""}?tournament`),
    });
    this.monitor.watch(this.session.connection);
  }

  /** @param {boolean} wasWaiting They had a seat, and no game had started. */
  #tellIfLate(wasWaiting) {
    if (!wasWaiting || this.session?.model.room?.phase !== "playing") return;
    this.view.narrator.missed.value = [
      _("The game started without you, so your seat was freed. You're in line for the next game."),
    ];
  }

  /** @param {string | null} token */
  #watchOnBigScreen(token) {
    // A full stop or a bracket after the key came from the sentence that the link was in.
    const [{ code }, key] = [this, location.hash.match(/[#&]key=(\w+)/)?.[1]];
    this.#enter(key ? { WatchWithKey: { code, key } } : { Watch: code }, { token });
  }

  /** @param {string} refusal Why a newcomer was, or would be, refused. Empty if there is no reason. */
  #askWhoIsJoining(refusal) {
    const shut = refusal === "room_locked" ? "for_now" : undefined;
    const problem = refusal && refusalText(refusal);
    this.screen.value = { name: "join-screen", problem, full: refusal === "room_full", shut };
  }

  /**
   * @param {string} words
   * @param {Partial<Gone>} [ways]
   */
  #showGone(words, ways) {
    this.screen.value = { name: "gone", words, ...ways };
  }

  /** @param {string} words */
  #showClosed(words) {
    this.#showGone(words, { lastGameIn: this.#bigScreen ? "" : this.code });
  }

  /**
   * @param {string} why
   * @param {boolean} rejoining
   */
  #refused(why, rejoining) {
    const [{ code }, token] = [this, this.session?.token ?? null];
    // The page came without its door, since the server couldn't say who uses this device.
    if (!door.value && !this.#bigScreen) location.reload();
    else if (why === "room_not_found")
      this.#showClosed(rejoining ? _("The room closed while you were away.") : refusalText(why));
    else if (why === "banned" || !code) this.#showGone(refusalText(why), { canRetry: why === "banned" });
    else if (this.#bigScreen) {
      const run = () => this.#watchOnBigScreen(token);
      if (why === "not_in_room") run();
      else this.#showGone(refusalText(why), { wayBack: { label: _("Watch again"), run } });
    } else if (why === "kicked") {
      const seat = this.#seat ?? ownWay();
      const nickname = seat?.name ?? "";
      const label = nickname ? _("Join again as {name}", { name: nickname }) : _("Join the game");
      const run = () => this.#enter({ AskForSeat: code }, { token, nickname });
      this.#showGone(EXIT_REASONS.kicked, { wayBack: { label, run, seat } });
    } else this.#askWhoIsJoining(why === "not_in_room" ? this.#refusal : why);
  }

  /**
   * @param {string} why
   * @param {boolean} wasWaiting
   */
  #gone(why, wasWaiting) {
    if (this.#leaving) goTo("/");
    else if (this.session && ASK_TO_REJOIN.has(why)) this.resume(this.session.token, wasWaiting);
    else if (why === "left" || why === "disconnected") this.#showGone(EXIT_REASONS[why], { canRetry: true });
    else this.#showClosed(EXIT_REASONS[why]);
  }
}
