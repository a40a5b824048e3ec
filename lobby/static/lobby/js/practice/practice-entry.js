/**
 * Starts or resumes this tab's game of homework or of Practise.
 *
 * @import {CommandBody, ResumableServerFrame, Send} from "../net/protocol.js"
 * @import {Person} from "../people/people.js"
 * @import {OutsideScreen} from "../room/outside.jsx"
 *
 * @typedef {Person & {token: string, percent?: number}} Player Someone on this device who may play here.
 * @typedef {{id: string, name: string}} Homework
 * @typedef {{name: string, percent: number, done: boolean}} Progress
 */

import { signal } from "#preact";
import { keepOnDevice } from "../narration/speech.js";
import { connect } from "../net/connect.js";
import { Monitor } from "../net/monitor.js";
import { me, switchTo } from "../people/people.js";
import { shownName } from "../people/who.jsx";
import { tappedPupil } from "../pupils/homework.jsx";
import { RoomView } from "../room/room-view.js";
import { Session } from "../room/session.js";
import { CLOSE_REASONS, EXIT_REASONS, refusalText } from "../shared/error-text.js";
import { _ } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { request } from "../shared/request.js";
import { PREFIX } from "../shared/site.js";
import { stored, tabSeat } from "../shared/storage.js";
import { openQuestion } from "../table/quiz.jsx";
import { labelled } from "../tournament/labels.js";
import { goBack, keepSeat, practiceSeat } from "./seats.jsx";

/** The refusals that trying again won't change. */
const FINAL = new Set(["homework_not_found", "nothing_to_practise"]);
/** After so long without an answer, a tablet that wakes or reloads may have changed hands. */
const SAME_PUPIL_MS = 5 * 60_000;
/** When the pupil last answered a word, or said who they are. */
const confirmedAt = stored("sessionStorage", "confirmed-at", 0);

export class PracticeEntry {
  /** What is shown in place of the room, if anything. */
  screen = signal(/** @type {OutsideScreen | {name: "who", denied?: boolean} | null} */ ({ name: "connecting" }));
  /** The homework's percent when it was last shown, which its bar moves on from. */
  percent = /** @type {number | undefined} */ (undefined);
  /** @type {Session | undefined} */
  #session;

  /** @type {Send} */
  send = async (command, { quiet = false } = {}) => {
    this.view.unconfirmed.value = null;
    confirmedAt.set(Date.now());
    const refused = this.#session ? await this.#session.connection.send(command) : "not_in_room";
    if (refused && !quiet && this.#session?.model.room) showNotice(refusalText(refused), "problem");
    return refused;
  };

  view = new RoomView(this.send);
  monitor = new Monitor();

  /** @param {{homework: Homework | null, players: Player[]}} page */
  constructor({ homework, players }) {
    this.homework = homework;
    const [own, seat, tab] = [players.find(({ id }) => id === me()?.id), tabSeat().get(), practiceSeat.get()];
    if (homework) {
      const tapped = players.find(({ id }) => id === tappedPupil.get());
      tappedPupil.set("");
      this.percent = own?.percent;
      if (tapped) this.#startAndAsk(tapped);
      else if (own && tab?.token === own.token && wasReloaded() && isSamePupil()) this.#enter(own);
      else this.#askWho();
    } else if (seat) {
      keepSeat(seat.token);
      if (tab) this.#enter({ ...own, token: tab.token });
      else this.#enter({ ...own }, { Practise: { seat: seat.token } });
    } else location.replace(`${PREFIX}/`);
  }

  /** @param {Player} pupil */
  startAs(pupil) {
    if (me()?.id !== pupil.id) switchTo(pupil.id);
    confirmedAt.set(Date.now());
    openQuestion.set(null);
    this.percent = pupil.percent;
    this.#enter(pupil, { PlayHomework: this.homework?.id ?? "" });
  }

  /** @param {Player} pupil Their game is dealt at once, and asks if it is theirs until they answer a word. */
  #startAndAsk(pupil) {
    this.view.unconfirmed.value = { name: shownName(pupil), avatar: pupil.avatar, deny: () => this.#askWho(true) };
    this.startAs(pupil);
    confirmedAt.set(0);
  }

  /** Call when the page is shown again. */
  wake() {
    if (this.homework && !this.screen.value && !isSamePupil()) this.#askWho();
  }

  /** @param {boolean} [denied] They have said that they aren't the likeliest pupil. */
  #askWho(denied) {
    confirmedAt.set(0);
    this.#session?.connection.end();
    this.view.clear();
    this.view.unconfirmed.value = null;
    this.screen.value = { name: "who", denied };
  }

  /**
   * @param {string} homework Its id.
   * @returns {Promise<Partial<Progress> & {gone?: boolean}>}
   */
  progress(homework) {
    return request(`api/homework/${homework}`, undefined, { person: me()?.id });
  }

  /**
   * @param {Partial<Player>} player
   * @param {CommandBody} [entryCommand] Without one, only a game that is under way is entered.
   */
  async #enter(player, entryCommand) {
    const { view } = this;
    const entry = { code: "", nickname: player.name ?? "", token: player.token ?? null, entryCommand, fresh: true };
    if (player.realName) keepOnDevice({ [entry.nickname]: player.realName });
    this.#session?.connection.end();
    this.screen.value = { name: "connecting" };
    const { connection } = (this.#session = new Session(entry, {
      ...{ view, tab: practiceSeat, onEntered() {}, onRefused() {}, onTournament() {} },
      connect: (options) => connect({ ...options, onFrame: (frame) => options.onFrame(withRealName(frame, player)) }),
      onRoom: () => entryCommand || (this.screen.value = null),
      onRoomCode: () => view.clear(),
      onStatus: (status) => this.monitor.report(status),
      onGone: (why) => this.#gone(why),
      onClosed: (closeCode) => this.#showGone(CLOSE_REASONS[closeCode]),
    }));
    this.monitor.watch(connection);
    if (!entryCommand) return;
    // Until this is answered, any room that comes is that of their last game.
    const refusal = await connection.firstAnswer;
    if (!refusal) this.screen.value = null;
    else if (refusal !== "not_in_room") {
      connection.end();
      view.clear();
      this.#showGone(refusalText(refusal), FINAL.has(refusal) ? undefined : () => this.#enter(player, entryCommand));
    }
  }

  /** @param {string} why */
  #gone(why) {
    if (!this.homework) return this.#showGone(EXIT_REASONS[why]);
    // The pupil may have been erased, or given a new card, so the server must say again who can play here.
    practiceSeat.set(null);
    location.reload();
  }

  /**
   * @param {string} words
   * @param {() => void} [retry]
   */
  #showGone(words, retry) {
    const back = this.homework ? undefined : { label: _("Back to the game"), run: goBack };
    this.screen.value = { name: "gone", words, wayBack: retry ? { label: _("Try again"), run: retry } : back };
  }
}

/**
 * The server knows a pupil only by their alias. This shows their real name, unless the computer player has it too.
 *
 * @param {ResumableServerFrame} frame
 * @param {Partial<Player>} player
 */
function withRealName(frame, { name: alias = "", realName }) {
  const taken = frame.Update?.room?.seats.some(({ name }) => name === realName);
  return realName && !taken ? labelled(frame, { [alias]: realName }) : frame;
}

function isSamePupil() {
  return Date.now() - confirmedAt.get() < SAME_PUPIL_MS;
}

function wasReloaded() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "reload";
}
