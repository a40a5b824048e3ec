/**
 * The room's page, from its door: works out who this tab is, asks if it must, and starts the visit.
 *
 * @import {Account} from "./account.js"
 * @import {Command, Send} from "./protocol.js"
 * @import {OwnSeat} from "./storage.js"
 * @import {Plan} from "./visit.js"
 */

import { account, heldSeat, isLogin } from "./account.js";
import { notice, showMissed } from "./commentary.js";
import { startTicking } from "./countdown.js";
import { byId, draw, h } from "./dom.js";
import { _ } from "./i18n.js";
import { phaseOf } from "./lookup.js";
import { avatar } from "./people.js";
import { FAREWELLS, refusalWords } from "./problems.js";
import { PREFIX } from "./site.js";
import { unlockSound } from "./sound.js";
import { Stage, showScreen } from "./stage.js";
import { preferences, savedSeats, tabErrand, tabSeat } from "./storage.js";
import { Visit, giveUpSeat } from "./visit.js";

const { code = "", refusal = "" } = document.body.dataset;
const bigScreen = document.body.classList.contains("big-screen");
const nameField = byId("nickname", HTMLInputElement);
/** After these the room is still there to go back to. */
const CAN_RETURN = new Set(["left", "away", "unknown", "disconnected"]);

/** @type {Visit | undefined} */
let visit;
let leaving = false;
let seatElsewhere = heldSeat?.code === code ? null : heldSeat;

/** @type {Send} */
async function send(command, { quiet = false } = {}) {
  const refused = visit ? await visit.connection.send(command) : "not_in_room";
  if (refused && !quiet && visit?.model.room) notice(refusalWords(refused), true);
  return refused;
}

const stage = new Stage(send);

/**
 * @param {Command | null} wayIn
 * @param {Partial<Plan>} [details]
 */
function enter(wayIn, details = {}) {
  showScreen("connecting");
  const plan = { code, nickname: preferences.nickname.get(), token: null, wayIn, bigScreen, ...details };
  visit = new Visit(plan, stage, {
    refused: (why) =>
      code && !bigScreen && why !== "room_not_found" ? showDoor(why) : showGone(refusalWords(why), false),
    gone: (why, words, seat) => {
      if (leaving) location.assign(`${PREFIX}/`);
      else if (seat && !bigScreen && (why === "away" || why === "unknown")) comeBack(seat, words);
      else showGone(words, CAN_RETURN.has(why));
    },
  });
}

/** @param {OwnSeat} seat */
function rejoin({ code, token, name }) {
  enter({ JoinLobby: code }, { code, token, nickname: name });
}

/**
 * The seat went while its owner was away. If a game started without them they are a latecomer to it; if not, the host
 * may have removed them, so coming back is left to them.
 *
 * @param {OwnSeat} seat
 * @param {string} words For when the room's fate isn't known.
 */
async function comeBack(seat, words) {
  showScreen("connecting");
  const phase = await phaseOf(seat.code);
  if (phase === "closed") return showGone(_("The room closed while you were away."), false);
  if (phase !== "playing" || !seat.waiting) return showGone(phase ? FAREWELLS.away : words, false, seat);
  showMissed([_("The game started without you, so your seat was freed. You're in line for the next game.")]);
  rejoin(seat);
}

/**
 * An account has one seat, so it gives up any other first.
 *
 * @param {Command} wayIn
 * @param {string} token
 */
async function enterAsAccount(wayIn, token) {
  if (seatElsewhere) {
    const question = _("You have a seat in room {code}. Give it up?", { code: seatElsewhere.code.toUpperCase() });
    if (seatElsewhere.in_use && !confirm(question)) {
      tabSeat().set({ token, code: seatElsewhere.code });
      return location.replace(`${PREFIX}/r/${seatElsewhere.code}`);
    }
    showScreen("connecting");
    await giveUpSeat(token);
    seatElsewhere = null;
  }
  enter(wayIn, { token });
}

/** @param {Account} account */
function accountButton({ token, name, seat }) {
  const onclick = () => enterAsAccount({ JoinLobby: code }, token);
  return seat?.code === code
    ? h("button.primary", { onclick }, avatar(seat), _("Continue as {name}", { name: seat.name }))
    : h("button.primary", { onclick }, _("Join as {name}", { name }));
}

/** @param {string} refused A refusal's code, or nothing. */
function showDoor(refused) {
  const seats = savedSeats().filter((seat) => seat.code === code);
  const buttons = seats.map((seat) => {
    const resume = () => rejoin(seat);
    return h("button.primary", { onclick: resume }, avatar(seat), _("Continue as {name}", { name: seat.name }));
  });
  if (account) buttons.unshift(accountButton(account));
  draw(byId("saved-seats"), buttons);
  byId("join").textContent = buttons.length ? _("Join as someone else") : _("Join the game");
  byId("join").className = buttons.length ? "plain" : "primary";
  nameField.value ||= buttons.length ? "" : preferences.nickname.get();
  byId("door-problem").textContent = refused && refusalWords(refused);
  showScreen("door");
}

/**
 * @param {string} words
 * @param {boolean} canReturn
 * @param {OwnSeat} [seat] Who they were, if they can join again in one tap.
 */
function showGone(words, canReturn, seat) {
  const label = seat && _("Join again as {name}", { name: seat.name });
  draw(byId("come-back"), seat && h("button.primary", { onclick: () => rejoin(seat) }, avatar(seat), label));
  byId("go-home").className = seat ? "button link" : "button primary";
  byId("gone-reason").textContent = words;
  byId("rejoin").hidden = !canReturn;
  showScreen("gone");
  byId("gone-reason").focus();
}

/** The token with which this tab was in this room, if it can simply carry on. */
function tabToken() {
  const seat = tabSeat(bigScreen).get();
  if (seat?.code !== code) return null;
  if (!account || !isLogin(seat.token)) return seat.token;
  // The account may have logged in again since, or moved on from another device.
  return heldSeat?.code === code ? account.token : null;
}

function begin() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("seat");
  const token = tabToken();
  const errand = tabErrand.get();
  tabErrand.set(null);
  if (secret) {
    history.replaceState(null, "", location.pathname);
    enter({ ClaimSeat: { code, secret } }, { token: account && !seatElsewhere ? account.token : null });
  } else if (bigScreen) {
    enter({ Watch: code }, { token, nickname: _("Big screen") });
  } else if (!code && errand) {
    if (account) enterAsAccount(errand, account.token);
    else enter(errand);
  } else if (token) {
    const left = savedSeats().find((seat) => seat.token === token && seat.left);
    if (left) rejoin(left);
    else enter(null, { token });
  } else if (code) {
    showDoor(refusal);
  } else {
    location.replace(`${PREFIX}/`);
  }
}

byId("door-form").onsubmit = (event) => {
  event.preventDefault();
  const nickname = nameField.value.trim();
  const watching = event.submitter?.id === "watch";
  // A second player on this computer doesn't replace its owner's name.
  if (!account && !savedSeats().some((seat) => seat.code === code)) preferences.nickname.set(nickname);
  if (account && watching && !nickname && !heldSeat) enterAsAccount({ Watch: code }, account.token);
  else enter(watching ? { Watch: code } : { JoinLobby: code }, { nickname });
};
byId("rejoin").onclick = () => location.reload();
// A child taps the fish. In a game that opens the menu, where leaving is a choice.
byId("brand").onclick = (click) => {
  if (document.body.dataset.screen !== "table") return;
  click.preventDefault();
  byId("menu-dialog", HTMLDialogElement).showModal();
};
byId("leave").onclick = () => {
  const room = visit?.model.room;
  const dealtIn = room?.phase === "playing" && room.seats.some((seat) => seat.name === room.you);
  if (dealtIn && !confirm(_("Leave in the middle of the game?"))) return;
  leaving = true;
  if (visit?.connection.status.state === "live") send("LeaveLobby");
  else location.assign(`${PREFIX}/`);
};
for (const signal of ["online", "pageshow", "visibilitychange"]) {
  addEventListener(signal, () => document.hidden || visit?.connection.wake());
}
// A seat's link, opened where its room already is, changes only the fragment.
addEventListener("hashchange", () => location.reload());
unlockSound();
startTicking();
begin();
