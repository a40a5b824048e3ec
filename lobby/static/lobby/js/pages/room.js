/**
 * The room page: works out which player this tab is, shows the join screen if it can't tell, and starts a session.
 *
 * @import {Options, Platform} from "../net/connection.js"
 * @import {CommandBody, Send} from "../net/protocol.js"
 * @import {Account} from "../state/account.js"
 * @import {Entry} from "../state/session.js"
 * @import {OwnSeat} from "../state/storage.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { Connection } from "../net/connection.js";
import { fetchRoomPhase } from "../net/http-queries.js";
import { account, heldSeat } from "../state/account.js";
import { recordGame } from "../state/guest-stats.js";
import { Session, isAccountToken } from "../state/session.js";
import { CLOSE_REASONS, EXIT_REASONS, refusalText } from "../text/error-text.js";
import { showMissed, showNotice } from "../ui/announcements.js";
import { ConnectionBanner } from "../ui/connection-banner.js";
import { setServerClock, startTicking } from "../ui/countdown.js";
import { avatar } from "../ui/player-badges.js";
import { RoomView, showScreen } from "../ui/room-view.js";
import { unlockSound } from "../ui/sound.js";
import * as storage from "../state/storage.js";

/** @type {Platform} */
const BROWSER = {
  WebSocket,
  setTimeout: (run, ms) => setTimeout(run, ms),
  clearTimeout: (timer) => clearTimeout(timer),
  // Not `performance.now`, which stands still while a phone sleeps.
  now: Date.now,
  random: Math.random,
};
const { code = "", refusal = "" } = document.body.dataset;
const bigScreen = document.body.classList.contains("big-screen");
const nameField = byId("nickname", HTMLInputElement);
/** The reasons for being out of the room after which it may still be there to go back to. */
const CAN_RETURN = new Set(["left", "away", "unknown", "disconnected"]);

/** @type {Session | undefined} */
let session;
let leaving = false;
let seatElsewhere = heldSeat?.code === code ? null : heldSeat;

/** @type {Send} */
async function send(command, { quiet = false } = {}) {
  const refused = session ? await session.connection.send(command) : "not_in_room";
  if (refused && !quiet && session?.model.room) showNotice(refusalText(refused), true);
  return refused;
}

const view = new RoomView(send);

/** @param {Omit<Options, "url">} options */
function connect(options) {
  return new Connection({ url: `${location.origin.replace("http", "ws")}${PREFIX}/ws`, ...options }, BROWSER);
}

/**
 * @param {CommandBody | null} entryCommand
 * @param {Partial<Entry>} [details]
 */
function enter(entryCommand, details = {}) {
  showScreen("connecting");
  const entry = {
    code,
    nickname: storage.preferences.nickname.get(),
    token: null,
    entryCommand,
    bigScreen,
    ...details,
  };
  const banner = new ConnectionBanner(() => connection.idle);
  session = new Session(entry, {
    connect,
    storage,
    recordGame,
    view,
    onStatus: (status) => banner.show(status),
    onRoomCode: (code) => history.replaceState(null, "", `${PREFIX}/r/${code}`),
    onRefused: (why) =>
      code && !bigScreen && why !== "room_not_found" ? showJoinScreen(why) : showGone(refusalText(why), false),
    onGone: (why, seat) => {
      if (leaving) location.assign(`${PREFIX}/`);
      else if (seat && !bigScreen && (why === "away" || why === "unknown")) handleLostSeat(seat, EXIT_REASONS[why]);
      else showGone(EXIT_REASONS[why], CAN_RETURN.has(why));
    },
    onClosed: (closeCode) => (leaving ? location.assign(`${PREFIX}/`) : showGone(CLOSE_REASONS[closeCode], true)),
  });
  const { connection } = session;
  setServerClock(() => connection.serverNow());
}

/** @param {OwnSeat} seat */
function rejoin({ code, token, name }) {
  enter({ JoinLobby: code }, { code, token, nickname: name });
}

/**
 * The seat was freed while its owner was away. If that was to start a game without them, they rejoin at once, to wait
 * for the next. Otherwise the host may have removed them, so they are only offered a button to join again.
 *
 * @param {OwnSeat} seat
 * @param {string} words What to say if the server doesn't tell whether the room is still open.
 */
async function handleLostSeat(seat, words) {
  showScreen("connecting");
  const phase = await fetchRoomPhase(seat.code);
  if (phase === "closed") return showGone(_("The room closed while you were away."), false);
  if (phase !== "playing" || !seat.waiting) return showGone(phase ? EXIT_REASONS.away : words, false, seat);
  showMissed([_("The game started without you, so your seat was freed. You're in line for the next game.")]);
  rejoin(seat);
}

/**
 * An account can hold only one seat, so it first leaves any that it has in another room.
 *
 * @param {CommandBody} entryCommand
 * @param {string} token
 */
async function enterAsAccount(entryCommand, token) {
  if (seatElsewhere) {
    const question = _("You have a seat in room {code}. Give it up?", { code: seatElsewhere.code.toUpperCase() });
    if (seatElsewhere.in_use && !confirm(question)) {
      storage.tabSeat().set({ token, code: seatElsewhere.code });
      return location.replace(`${PREFIX}/r/${seatElsewhere.code}`);
    }
    showScreen("connecting");
    const connection = connect({ nickname: "", token, position: () => null, onFrame() {}, onStatus() {} });
    await connection.send("LeaveLobby");
    connection.end();
    seatElsewhere = null;
  }
  enter(entryCommand, { token });
}

/** @param {Account} account */
function accountButton({ token, name, seat }) {
  const onclick = () => enterAsAccount({ JoinLobby: code }, token);
  return seat?.code === code
    ? h("button.primary", { onclick }, avatar(seat), _("Continue as {name}", { name: seat.name }))
    : h("button.primary", { onclick }, _("Join as {name}", { name }));
}

/** @param {string} refused A refusal's code, or nothing. */
function showJoinScreen(refused) {
  const seats = storage.savedSeats().filter((seat) => seat.code === code);
  const buttons = seats.map((seat) => {
    const resume = () => rejoin(seat);
    return h("button.primary", { onclick: resume }, avatar(seat), _("Continue as {name}", { name: seat.name }));
  });
  if (account) buttons.unshift(accountButton(account));
  draw(byId("saved-seats"), buttons);
  byId("join").textContent = buttons.length ? _("Join as someone else") : _("Join the game");
  byId("join").className = buttons.length ? "plain" : "primary";
  nameField.value ||= buttons.length ? "" : storage.preferences.nickname.get();
  byId("join-error").textContent = refused && refusalText(refused);
  showScreen("join-screen");
}

/**
 * @param {string} words
 * @param {boolean} canReturn
 * @param {OwnSeat} [seat] The seat that was lost, to offer a button that joins again under its name.
 */
function showGone(words, canReturn, seat) {
  const label = seat && _("Join again as {name}", { name: seat.name });
  draw(byId("rejoin-seat"), seat && h("button.primary", { onclick: () => rejoin(seat) }, avatar(seat), label));
  byId("go-home").className = seat ? "button link" : "button primary";
  byId("gone-reason").textContent = words;
  byId("rejoin").hidden = !canReturn;
  showScreen("gone");
  byId("gone-reason").focus();
}

/** The token with which this tab was already in this room, if it is still good. */
function tabToken() {
  const seat = storage.tabSeat(bigScreen).get();
  if (seat?.code !== code) return null;
  if (!account || !isAccountToken(seat.token)) return seat.token;
  // The account may have logged in again since, or moved on from another device.
  return heldSeat?.code === code ? account.token : null;
}

function start() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("seat");
  const token = tabToken();
  const command = storage.pendingCommand.get();
  storage.pendingCommand.set(null);
  if (secret) {
    history.replaceState(null, "", location.pathname);
    enter({ ClaimSeat: { code, secret } }, { token: account && !seatElsewhere ? account.token : null });
  } else if (bigScreen) {
    enter({ Watch: code }, { token, nickname: _("Big screen") });
  } else if (!code && command) {
    if (account) enterAsAccount(command, account.token);
    else enter(command);
  } else if (token) {
    const left = storage.savedSeats().find((seat) => seat.token === token && seat.left);
    if (left) rejoin(left);
    else enter(null, { token });
  } else if (code) {
    showJoinScreen(refusal);
  } else {
    location.replace(`${PREFIX}/`);
  }
}

byId("join-form").onsubmit = (event) => {
  event.preventDefault();
  const nickname = nameField.value.trim();
  const watching = event.submitter?.id === "watch";
  // The name of a second player on this computer doesn't replace the first player's saved name.
  if (!account && !storage.savedSeats().some((seat) => seat.code === code)) storage.preferences.nickname.set(nickname);
  if (account && watching && !nickname && !heldSeat) enterAsAccount({ Watch: code }, account.token);
  else enter(watching ? { Watch: code } : { JoinLobby: code }, { nickname });
};
byId("rejoin").onclick = () => location.reload();
// Children tap the logo by accident, so during a game it opens the menu instead of leaving for the home page.
byId("brand").onclick = (click) => {
  if (document.body.dataset.screen !== "table") return;
  click.preventDefault();
  byId("menu-dialog", HTMLDialogElement).showModal();
};
byId("leave").onclick = () => {
  const room = session?.model.room;
  const dealtIn = room?.phase === "playing" && room.seats.some((seat) => seat.name === room.you);
  if (dealtIn && !confirm(_("Leave in the middle of the game?"))) return;
  leaving = true;
  if (session?.connection.status.state === "live") send("LeaveLobby");
  else location.assign(`${PREFIX}/`);
};
for (const signal of ["online", "pageshow", "visibilitychange"]) {
  addEventListener(signal, () => document.hidden || session?.connection.wake());
}
// Opening a seat's handover link in a tab that shows its room changes only the fragment, and loads nothing.
addEventListener("hashchange", () => location.reload());
unlockSound();
startTicking();
start();
