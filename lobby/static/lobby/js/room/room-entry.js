/**
 * Works out which player this tab is, asks if it can't tell, and starts a session.
 *
 * Only a tap sends a command that takes a new seat. Whatever the page does by itself, such as after a reload or a lost
 * connection, uses `Rejoin`, which the server refuses to anyone who was removed.
 *
 * @import {CommandBody, Room, Send} from "../net/protocol.js"
 * @import {Account} from "../people/account.js"
 * @import {OwnSeat} from "../shared/storage.js"
 * @import {Gone, OutsideScreen} from "./outside.jsx"
 * @import {Entry} from "./session.js"
 */

import { signal } from "#preact";
import { connect, connectUnseen } from "../net/connect.js";
import { Monitor } from "../net/monitor.js";
import { account, fetchAccount, heldSeat, lastLogin } from "../people/account.js";
import { rememberToken } from "../people/guest-stats.js";
import { completeLogin, transferSeat } from "../people/seat-transfer.js";
import { CLOSE_REASONS, EXIT_REASONS, refusalText } from "../shared/error-text.js";
import { _ } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { PREFIX } from "../shared/site.js";
import * as storage from "../shared/storage.js";
import { seatOf } from "./room-model.js";
import { RoomView } from "./room-view.js";
import { Session, isAccountToken } from "./session.js";

const LOGGED_OUT = 4006;
/** The ways of being out of the room after which `Rejoin` either lets the player back or says exactly why not. */
const ASK_TO_REJOIN = new Set(["away", "unknown", "kicked"]);
const RETRY_MS = 5000;
/** A link's secret. A full stop or a bracket after it came from the sentence that the link was in. */
const fromLink = (/** @type {string} */ name) => location.hash.match(`[#&]${name}=([\\w-]+)`)?.[1];

export class RoomEntry {
  /** What is shown while the view has no room. */
  screen = signal(/** @type {OutsideScreen} */ ({ name: "connecting" }));
  /** @type {Session | undefined} */
  session;
  /** @type {OwnSeat | undefined} This tab's seat, as last seen. */
  #seat;
  /** The account that this tab plays as, if its token is a login's. Another tab can change that. */
  #login = account;
  #seatElsewhere;
  #leaving = false;
  #transferTried = false;
  #bigScreen;
  #refusal;
  /** The page's own, until it is used. */
  #freshToken;

  /** @type {Send} */
  send = async (command, { quiet = false } = {}) => {
    const refused = this.session ? await this.session.connection.send(command) : "not_in_room";
    if (refused && !quiet && this.session?.model.room) showNotice(refusalText(refused), "problem");
    return refused;
  };

  view = new RoomView(this.send);
  monitor = new Monitor();

  /** @param {{code: string, refusal: string, bigScreen: boolean, unchecked: boolean, token: string}} page */
  constructor({ code, refusal, bigScreen, unchecked, token }) {
    this.#freshToken = token;
    this.code = code;
    this.#refusal = refusal;
    this.#bigScreen = bigScreen;
    this.#seatElsewhere = heldSeat(account)?.code === code ? undefined : heldSeat(account);
    lastLogin.watch(() => this.#loginChanged());
    if (account) completeLogin(account.id);
    // If the server couldn't check the login, a tab with no seat here would join as a guest, so it reloads instead.
    if (!unchecked || (storage.tabSeat().get()?.code === code && !location.hash)) this.#start();
    else {
      this.#showGone(
        `${_("We can't check your login just now")}. ${_("You haven't been logged out. Try again in a few seconds.")}`,
      );
      setTimeout(() => location.reload(), RETRY_MS);
    }
  }

  /** @param {OwnSeat} seat */
  asReturningGuest({ token, name }) {
    this.#enter({ AskForSeat: this.code }, { token, nickname: name });
  }

  /** @param {boolean} watching */
  asAccount(watching) {
    if (account) this.#enterAsAccount(watching ? { Watch: this.code } : { AskForSeat: this.code }, account);
  }

  /**
   * @param {string} nickname
   * @param {boolean} watching
   */
  asNewGuest(nickname, watching) {
    const token = this.#freshToken || null;
    this.#freshToken = "";
    this.#enter(watching ? { Watch: this.code } : { AskForSeat: this.code }, {
      nickname,
      token,
      fresh: Boolean(token),
    });
  }

  leave() {
    this.#leaving = true;
    if (this.session?.connection.status.state === "live") this.send("LeaveLobby");
    else storage.goTo("/");
  }

  async giveSeatToAccount() {
    const seat = this.#seat;
    if (!seat) return;
    storage.updateSeat(seat.token, { account: account?.id });
    if (await this.#moveSeatToAccount(seat)) return;
    storage.updateSeat(seat.token, { account: undefined });
    showNotice(_("That needs a seat here, and your account can't be playing anywhere else."), "problem");
  }

  #start() {
    const [{ code }, secret, token] = [this, fromLink("seat"), this.#tabToken()];
    const [command, setup] = [storage.pendingCommand.get(), storage.pendingSetup.get()];
    storage.pendingCommand.set(null);
    storage.pendingSetup.set(null);
    const asAccount = token !== null && isAccountToken(token) ? account : null;
    if (secret) {
      history.replaceState(history.state, "", location.pathname);
      const claim = { ClaimSeat: { code, secret } };
      // An account that is playing elsewhere leaves the claimed seat to a guest.
      if (account && !this.#seatElsewhere?.in_use) this.#enterAsAccount(claim, account);
      else this.#enter(claim);
    } else if (this.#bigScreen) {
      if (token) this.#resume(token);
      else this.#watchOnBigScreen(null);
    } else if (!code && command) {
      const configure = () => setup && this.send(setup);
      if (account) this.#enterAsAccount(command, account, configure);
      else this.#enter(command, {}, configure);
    } else if (token && command) {
      const saved = storage.savedSeats().find((each) => each.token === token);
      if (asAccount) this.#enterAsAccount(command, asAccount);
      else this.#enter(command, { token, nickname: saved?.name ?? "" });
    } else if (token && !(asAccount && this.#seatElsewhere)) this.#resume(token);
    else if (code) this.#askWhoIsJoining(this.#refusal);
    else location.replace(`${PREFIX}/`);
  }

  /** The token with which this tab was already in this room, if it may still use it. */
  #tabToken() {
    const tab = storage.tabSeat(this.#bigScreen).get();
    if (tab?.code !== this.code) return null;
    // The account may have logged in again since. A page that couldn't check the login has only the tab's word.
    if (isAccountToken(tab.token)) return account?.token ?? tab.token;
    const marked = storage.savedSeats().find(({ token }) => token === tab.token)?.account;
    return marked && marked !== account?.id ? null : tab.token;
  }

  /**
   * @param {CommandBody} entryCommand
   * @param {Partial<Entry>} [details]
   * @param {() => void} [onEntered]
   */
  #enter(entryCommand, details = {}, onEntered = () => {}) {
    const [{ code, view }, bigScreen] = [this, this.#bigScreen];
    const nickname = bigScreen ? _("Big screen") : storage.preferences.nickname.get();
    this.screen.value = { name: "connecting" };
    this.session = new Session(
      { code, nickname, token: null, entryCommand, bigScreen, ...details },
      {
        ...{ connect, storage, view, onEntered },
        onRoom: (seat, room) => this.#roomChanged(seat, room),
        onStatus: (status) => this.monitor.report(status),
        onRoomCode: (made) => history.replaceState(history.state, "", `${PREFIX}/r/${(this.code = made)}`),
        onRefused: (why) => this.#refused(why, typeof entryCommand === "object" && "Rejoin" in entryCommand),
        onGone: (why) => this.#gone(why),
        onClosed: (closeCode) => this.#closed(closeCode),
        // This page is served for a tournament's code when the code can't be looked up, so the address must say what it is.
        onTournament: (its) => location.replace(`${PREFIX}/r/${its}${bigScreen ? `/tv` : ""}?tournament`),
      },
    );
    this.monitor.watch(this.session.connection);
  }

  /** @param {string} token */
  #resume(token) {
    const seat = (this.#seat ??= storage.savedSeats().find((saved) => saved.token === token));
    this.#enter({ Rejoin: this.code }, { token, nickname: seat?.name ?? "" }, () => {
      if (!seat?.waiting || this.session?.model.room?.phase !== "playing") return;
      this.view.narrator.missed.value = [
        _("The game started without you, so your seat was freed. You're in line for the next game."),
      ];
    });
  }

  /** @param {string | null} token */
  #watchOnBigScreen(token) {
    const [{ code }, key] = [this, fromLink("key")];
    this.#enter(key ? { WatchWithKey: { code, key } } : { Watch: code }, { token });
  }

  /**
   * An account can be in only one room, so it first leaves any other.
   *
   * @param {CommandBody} entryCommand
   * @param {Account} account
   * @param {() => void} [onEntered]
   */
  async #enterAsAccount(entryCommand, { token }, onEntered) {
    const elsewhere = this.#seatElsewhere;
    if (elsewhere) {
      const question = _("You have a seat in room {code}. Give it up?", { code: elsewhere.code.toUpperCase() });
      if (elsewhere.in_use && !confirm(question)) {
        storage.tabSeat().set({ token, code: elsewhere.code });
        return location.replace(`${PREFIX}/r/${elsewhere.code}`);
      }
      this.screen.value = { name: "connecting" };
      const connection = connectUnseen(token);
      await connection.send("LeaveLobby");
      connection.end();
      this.#seatElsewhere = undefined;
    }
    this.#enter(entryCommand, { token }, onEntered);
  }

  /** @param {string} refusal Why a newcomer was, or would be, refused. Empty if there is no reason. */
  #askWhoIsJoining(refusal) {
    this.#seat = undefined;
    const shut = refusal === "room_locked" ? "for_now" : undefined;
    this.screen.value = {
      name: "join-screen",
      problem: refusal && refusalText(refusal),
      full: refusal === "room_full",
      shut,
    };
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
    const [token, seat] = [this.session?.token ?? null, this.#seat];
    if (why === "room_not_found")
      this.#showClosed(rejoining ? _("The room closed while you were away.") : refusalText(why));
    else if (why === "banned" || !this.code) this.#showGone(refusalText(why), { canRetry: why === "banned" });
    else if (this.#bigScreen) {
      const run = () => this.#watchOnBigScreen(token);
      if (why === "not_in_room") run();
      else this.#showGone(refusalText(why), { wayBack: { label: _("Watch again"), run } });
    } else if (why === "kicked" && seat) {
      const label = _("Join again as {name}", { name: seat.name });
      this.#showGone(EXIT_REASONS.kicked, { wayBack: { label, run: () => this.asReturningGuest(seat), seat } });
    } else this.#askWhoIsJoining(why === "not_in_room" ? this.#refusal : why);
  }

  /** @param {string} why */
  async #gone(why) {
    if (this.#leaving) storage.goTo("/");
    else if (this.session && ASK_TO_REJOIN.has(why)) this.#resume(this.session.token);
    else if (why === "left" || why === "disconnected") this.#showGone(EXIT_REASONS[why], { canRetry: true });
    else if (why !== "moved") this.#showClosed(EXIT_REASONS[why]);
    else if (!(await this.#followLogin())) this.#showGone(EXIT_REASONS.moved);
  }

  /** @param {number} closeCode */
  #closed(closeCode) {
    if (this.#leaving) return storage.goTo("/");
    this.#showGone(CLOSE_REASONS[closeCode], { canRetry: true });
    this.#followLogin();
  }

  /**
   * Carries on if this browser's present login holds the seat that the tab has just lost: the guest has signed up, or a
   * new password has replaced the login.
   */
  async #followLogin() {
    const ended = this.session;
    const current = await fetchAccount();
    const [held, seat] = [heldSeat(current), this.#seat];
    if (this.session !== ended) return true;
    if (!current || held?.code !== this.code || (seat ? held.name !== seat.name : current.id !== this.#login?.id))
      return false;
    this.#login = current;
    this.#resume(current.token);
    return true;
  }

  /** The id of the account whose seat this is, or is about to be. */
  get #owner() {
    const token = this.session?.token ?? "";
    return isAccountToken(token) ? this.#login?.id : storage.savedSeats().find((seat) => seat.token === token)?.account;
  }

  #loginChanged() {
    if (!this.session) return;
    const [{ connection, model }, id] = [this.session, this.#owner];
    if (connection.status.closeCode === LOGGED_OUT) this.#followLogin();
    // The server closes a login's sockets too, but this tab may be offline, or still be using a guest's token.
    else if (id && id !== lastLogin.get().id && connection.status.state !== "ended") connection.end(LOGGED_OUT);
    else if (this.#seat && model.room) this.#roomChanged(this.#seat, model.room);
  }

  /**
   * @param {OwnSeat} own
   * @param {Room} room
   */
  #roomChanged(own, room) {
    this.#seat = own;
    if (this.#bigScreen || isAccountToken(own.token)) return;
    const queued = room.watchers.some((watcher) => watcher.name === room.you && watcher.queued);
    if (seatOf(room, room.you) || queued) rememberToken(own.token);
    if (seatOf(room, room.you) && this.#owner && !this.#transferTried) this.#moveSeatToAccount(own);
  }

  /**
   * @param {OwnSeat} own
   * @returns {Promise<boolean>} Whether it was moved. If so the session ends, and `#followLogin` starts another.
   */
  async #moveSeatToAccount(own) {
    this.#transferTried = true;
    const current = await fetchAccount();
    return current !== null && current.id === this.#owner && transferSeat(own, current);
  }
}
