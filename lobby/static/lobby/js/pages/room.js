/**
 * The room page: works out which player this tab is, shows the join screen if it can't tell, and starts a session.
 *
 * Only a tap sends a command that takes a new seat. Whatever the page does by itself, such as after a reload or a lost
 * connection, uses `Rejoin`, which the server refuses to anyone who was removed.
 *
 * @import {CommandBody, Room, Send} from "../net/protocol.js"
 * @import {Account} from "../state/account.js"
 * @import {Entry} from "../state/session.js"
 * @import {OwnSeat} from "../state/storage.js"
 */

import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { account, fetchAccount, heldSeat, lastLogin } from "../state/account.js";
import { connect, connectUnseen } from "../state/connect.js";
import { rememberToken } from "../state/guest-stats.js";
import { seatOf } from "../state/room-model.js";
import { completeLogin, transferSeat } from "../state/seat-transfer.js";
import { Session, isAccountToken } from "../state/session.js";
import * as storage from "../state/storage.js";
import { CLOSE_REASONS, EXIT_REASONS, refusalText } from "../text/error-text.js";
import { showMissed } from "../ui/announcements.js";
import { ConnectionBanner } from "../ui/connection-banner.js";
import { setServerClock, startTicking } from "../ui/countdown.js";
import { showNotice } from "../ui/notices.js";
import { RoomView, showScreen } from "../ui/room-view.js";
import { unlockSound } from "../ui/sound.js";
import { seatButton, showGone, showJoinScreen } from "./join-screen.js";
import { drawLastGame } from "./past-games.js";

const LOGGED_OUT = 4006;
/** The ways of being out of the room after which `Rejoin` either lets the player back or says exactly why not. */
const ASK_TO_REJOIN = new Set(["away", "unknown", "kicked"]);
const bigScreen = document.body.classList.contains("big-screen");
/** A link's secret. A full stop or a bracket after it came from the sentence that the link was in. */
const fromLink = (/** @type {string} */ name) => location.hash.match(`[#&]${name}=([\\w-]+)`)?.[1];

let code = document.body.dataset.code ?? "";
/** @type {Session | undefined} */
let session;
/** @type {OwnSeat | undefined} This tab's seat, as last seen. */
let seat;
/** The account that this tab plays as, if its token is a login's. Another tab can change that. */
let login = account;
let seatElsewhere = heldSeat(account)?.code === code ? undefined : heldSeat(account);
let leaving = false;
let transferTried = false;

/** @type {Send} */
async function send(command, { quiet = false } = {}) {
  const refused = session ? await session.connection.send(command) : "not_in_room";
  if (refused && !quiet && session?.model.room) showNotice(refusalText(refused), true);
  return refused;
}

const view = new RoomView(send);

/**
 * @param {CommandBody} entryCommand
 * @param {Partial<Entry>} [details]
 * @param {() => void} [onEntered]
 */
function enter(entryCommand, details = {}, onEntered = () => {}) {
  showScreen("connecting");
  const nickname = bigScreen ? _("Big screen") : storage.preferences.nickname.get();
  const entry = { code, nickname, token: null, entryCommand, bigScreen, ...details };
  const banner = new ConnectionBanner(() => connection.idle);
  session = new Session(entry, {
    connect,
    storage,
    view,
    onEntered,
    onRoom: roomChanged,
    onStatus: (status) => banner.show(status),
    onRoomCode: (made) => history.replaceState(history.state, "", `${PREFIX}/r/${(code = made)}`),
    onRefused: (why) => refused(why, typeof entryCommand === "object" && "Rejoin" in entryCommand),
    onGone: gone,
    onClosed: closed,
    // This page is served for a tournament's code when the code can't be looked up, so the address must say what it is.
    onTournament: (its) =>
      location.replace(bigScreen ? `${PREFIX}/r/${its}/tv?tournament` : `${PREFIX}/r/${its}?tournament`),
  });
  const { connection } = session;
  setServerClock(() => connection.serverNow());
}

/** @param {string} token */
function resume(token) {
  seat ??= storage.savedSeats().find((saved) => saved.token === token);
  const wasWaiting = seat?.waiting;
  enter({ Rejoin: code }, { token, nickname: seat?.name ?? "" }, () => {
    if (!wasWaiting || session?.model.room?.phase !== "playing") return;
    showMissed([_("The game started without you, so your seat was freed. You're in line for the next game.")]);
  });
}

/** @param {OwnSeat} seat */
function joinAgain({ token, name }) {
  enter({ AskForSeat: code }, { token, nickname: name });
}

/** @param {string | null} token */
function watchOnBigScreen(token) {
  const key = fromLink("key");
  enter(key ? { WatchWithKey: { code, key } } : { Watch: code }, { token });
}

/**
 * An account can be in only one room, so it first leaves any other.
 *
 * @param {CommandBody} entryCommand
 * @param {Account} account
 * @param {() => void} [onEntered]
 */
async function enterAsAccount(entryCommand, { token }, onEntered) {
  if (seatElsewhere) {
    const question = _("You have a seat in room {code}. Give it up?", { code: seatElsewhere.code.toUpperCase() });
    if (seatElsewhere.in_use && !confirm(question)) {
      storage.tabSeat().set({ token, code: seatElsewhere.code });
      return location.replace(`${PREFIX}/r/${seatElsewhere.code}`);
    }
    showScreen("connecting");
    const connection = connectUnseen(token);
    await connection.send("LeaveLobby");
    connection.end();
    seatElsewhere = undefined;
  }
  enter(entryCommand, { token }, onEntered);
}

/** @param {string} refusal */
function askWhoIsJoining(refusal) {
  const command = (/** @type {boolean} */ watching) => (watching ? { Watch: code } : { AskForSeat: code });
  seat = undefined;
  showJoinScreen(code, refusal, {
    asReturningGuest: joinAgain,
    asAccount: (watching) => account && enterAsAccount(command(watching), account),
    asNewGuest: (nickname, watching) => enter(command(watching), { nickname }),
  });
}

/**
 * @param {string} why
 * @param {boolean} rejoining
 */
function refused(why, rejoining) {
  const token = session?.token ?? null;
  if (why === "room_not_found") {
    showClosed(rejoining ? _("The room closed while you were away.") : refusalText(why));
  } else if (why === "banned" || !code) {
    showGone(refusalText(why), { canRetry: why === "banned" });
  } else if (bigScreen) {
    if (why === "not_in_room") watchOnBigScreen(token);
    else showGone(refusalText(why), { button: seatButton(_("Watch again"), () => watchOnBigScreen(token)) });
  } else if (why === "kicked" && seat) {
    const lost = seat;
    const button = seatButton(_("Join again as {name}", { name: lost.name }), () => joinAgain(lost), lost);
    showGone(EXIT_REASONS.kicked, { button });
  } else {
    askWhoIsJoining(why === "not_in_room" ? (document.body.dataset.refusal ?? "") : why);
  }
}

/** @param {string} why */
async function gone(why) {
  if (leaving) storage.goTo("/");
  else if (session && ASK_TO_REJOIN.has(why)) resume(session.token);
  else if (why === "left" || why === "disconnected") showGone(EXIT_REASONS[why], { canRetry: true });
  else if (why !== "moved") showClosed(EXIT_REASONS[why]);
  else {
    showScreen("connecting");
    if (!(await followLogin())) showGone(EXIT_REASONS.moved);
  }
}

/** @param {string} words */
function showClosed(words) {
  showGone(words);
  if (!bigScreen) drawLastGame(byId("rejoin-seat"), code);
}

/** @param {number} closeCode */
function closed(closeCode) {
  if (leaving) return storage.goTo("/");
  showGone(CLOSE_REASONS[closeCode], { canRetry: true });
  followLogin();
}

/**
 * Carries on if this browser's present login holds the seat that the tab has just lost: the guest has signed up, or a
 * new password has replaced the login.
 */
async function followLogin() {
  const ended = session;
  const current = await fetchAccount();
  const held = heldSeat(current);
  if (session !== ended) return true;
  if (!current || held?.code !== code || (seat ? held.name !== seat.name : current.id !== login?.id)) return false;
  login = current;
  resume(current.token);
  return true;
}

/** The id of the account whose seat this is, or is about to be. */
function owner() {
  if (session && isAccountToken(session.token)) return login?.id;
  return storage.savedSeats().find(({ token }) => token === session?.token)?.account;
}

function loginChanged() {
  if (!session) return;
  const { connection } = session;
  const id = owner();
  if (connection.status.closeCode === LOGGED_OUT) followLogin();
  // The server closes a login's sockets too, but this tab may be offline, or still be using a guest's token.
  else if (id && id !== lastLogin.get().id && connection.status.state !== "ended") connection.end(LOGGED_OUT);
  else if (seat && session.model.room) roomChanged(seat, session.model.room);
}

/**
 * @param {OwnSeat} own
 * @param {Room} room
 */
function roomChanged(own, room) {
  seat = own;
  drawAccountMenu(own);
  if (bigScreen || isAccountToken(own.token)) return;
  const queued = room.watchers.some((watcher) => watcher.name === room.you && watcher.queued);
  if (seatOf(room, room.you) || queued) rememberToken(own.token);
  if (seatOf(room, room.you) && owner() && !transferTried) moveSeatToAccount(own);
}

/**
 * @param {OwnSeat} own
 * @returns {Promise<boolean>} Whether it was moved. If so the session ends, and `followLogin` starts another.
 */
async function moveSeatToAccount(own) {
  transferTried = true;
  const current = await fetchAccount();
  return current !== null && current.id === owner() && transferSeat(own, current);
}

/** @param {OwnSeat} own */
function drawAccountMenu(own) {
  byId("account-menu").hidden = bigScreen || isAccountToken(own.token);
  for (const link of byId("account-menu").querySelectorAll("a")) {
    link.search = new URLSearchParams({ next: `${PREFIX}/r/${code}` }).toString();
  }
  if (!account) return;
  const { id } = account;
  byId("play-as-account").onclick = async () => {
    storage.updateSeat(own.token, { account: id });
    if (await moveSeatToAccount(own)) return;
    storage.updateSeat(own.token, { account: undefined });
    showNotice(_("That needs a seat here, and your account can't be playing anywhere else."), true);
  };
}

/** The token with which this tab was already in this room, if it may still use it. */
function tabToken() {
  const tab = storage.tabSeat(bigScreen).get();
  if (tab?.code !== code) return null;
  // The account may have logged in again since. A page that couldn't check the login has only the tab's word.
  if (isAccountToken(tab.token)) return account?.token ?? tab.token;
  const marked = storage.savedSeats().find(({ token }) => token === tab.token)?.account;
  return marked && marked !== account?.id ? null : tab.token;
}

function start() {
  const [secret, token] = [fromLink("seat"), tabToken()];
  const [command, setup] = [storage.pendingCommand.get(), storage.pendingSetup.get()];
  storage.pendingCommand.set(null);
  storage.pendingSetup.set(null);
  const asAccount = token !== null && isAccountToken(token) ? account : null;
  if (secret) {
    history.replaceState(history.state, "", location.pathname);
    const claim = { ClaimSeat: { code, secret } };
    // An account that is playing elsewhere leaves the claimed seat to a guest.
    if (account && !seatElsewhere?.in_use) enterAsAccount(claim, account);
    else enter(claim);
  } else if (bigScreen) {
    if (token) resume(token);
    else watchOnBigScreen(null);
  } else if (!code && command) {
    const configure = () => setup && send(setup);
    if (account) enterAsAccount(command, account, configure);
    else enter(command, {}, configure);
  } else if (token && command) {
    const saved = storage.savedSeats().find((each) => each.token === token);
    if (asAccount) enterAsAccount(command, asAccount);
    else enter(command, { token, nickname: saved?.name ?? "" });
  } else if (token && !(asAccount && seatElsewhere)) {
    resume(token);
  } else if (code) {
    askWhoIsJoining(document.body.dataset.refusal ?? "");
  } else {
    location.replace(`${PREFIX}/`);
  }
}

/** @param {Room} room */
function leavingQuestion({ you, seats, settings }) {
  const othersStay = seats.some((each) => each.kind === "human" && !each.stand_in && each.name !== you);
  if (settings.on_leave === "end") return _("Leave now? That ends the game for everyone, and you can't win it.");
  if (!othersStay) return _("Leave now? That ends the game, and it won't count.");
  return _("Leave now? The computer will play your cards, and you can take them back until the game ends.");
}

// Children tap the logo by accident, so during a game it opens the menu instead of leaving for the home page.
byId("brand").onclick = (click) => {
  if (document.body.dataset.screen !== "table") return;
  click.preventDefault();
  byId("menu-dialog", HTMLDialogElement).showModal();
};
byId("leave").onclick = () => {
  const room = session?.model.room;
  if (room?.phase === "playing" && seatOf(room, room.you) && !confirm(leavingQuestion(room))) return;
  leaving = true;
  if (session?.connection.status.state === "live") send("LeaveLobby");
  else storage.goTo("/");
};
for (const signal of ["online", "pageshow", "visibilitychange"]) {
  addEventListener(signal, () => document.hidden || session?.connection.wake());
}
// Opening a seat's handover link in a tab that shows its room changes only the fragment, and loads nothing.
addEventListener("hashchange", () => location.reload());
lastLogin.watch(loginChanged);
if (account) completeLogin(account.id);
unlockSound();
startTicking();
start();
