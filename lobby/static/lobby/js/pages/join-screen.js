/**
 * The room page's two screens for someone who is outside the room: the one that asks who they are, and the one that
 * says why they are out.
 *
 * @import {OwnSeat} from "../state/storage.js"
 *
 * @typedef {object} JoinActions
 * @property {(seat: OwnSeat) => void} asReturningGuest
 * @property {(watching: boolean) => void} asAccount
 * @property {(nickname: string, watching: boolean) => void} asNewGuest
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { account, guestSeats, heldSeat } from "../state/account.js";
import { preferences } from "../state/storage.js";
import { refusalText } from "../text/error-text.js";
import { avatar } from "../ui/player-badges.js";
import { showScreen } from "../ui/room-view.js";

const nameField = byId("nickname", HTMLInputElement);

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {{avatar: string}} [seat]
 */
export function seatButton(label, onclick, seat) {
  return h("button.primary", { onclick, translate: "no" }, seat?.avatar && avatar(seat), label);
}

/**
 * @param {string} code
 * @param {string} refusal Why a newcomer was, or would be, refused. Empty if there is no reason.
 * @param {JoinActions} actions
 */
export function showJoinScreen(code, refusal, actions) {
  const seats = guestSeats().filter((seat) => seat.code === code);
  const buttons = seats.map((seat) =>
    seatButton(_("Continue as {name}", { name: seat.name }), () => actions.asReturningGuest(seat), seat),
  );
  const own = account?.seats.find((seat) => seat.code === code);
  // A seat that is waiting to be moved to the account is already the account's way in.
  if (account && (own || !seats.some((seat) => seat.account))) {
    const label = own ? _("Continue as {name}", { name: own.name }) : _("Join as {name}", { name: account.name });
    buttons.unshift(seatButton(label, () => actions.asAccount(false), own));
  }
  draw(byId("saved-seats"), buttons);

  const locked = refusal === "room_locked";
  const label = refusal === "room_full" ? _("Ask for a seat") : _("Join the game");
  byId("join").textContent = buttons.length ? _("Join as someone else") : label;
  byId("join").className = buttons.length ? "plain" : "primary";
  byId("join-form").hidden = locked;
  byId("join-again").hidden = !locked;
  byId("join-again").onclick = () => location.reload();
  byId("join-full").hidden = refusal !== "room_full";
  byId("join-error").textContent = refusal && refusal !== "room_full" ? refusalText(refusal) : "";
  nameField.value ||= buttons.length ? "" : preferences.nickname.get();
  byId("join-form").onsubmit = (event) => {
    event.preventDefault();
    const nickname = nameField.value.trim();
    const watching = event.submitter?.id === "watch";
    // The name of a second player on this computer doesn't replace the first player's saved name.
    if (!buttons.length) preferences.nickname.set(nickname);
    // With a new token, someone who types their own name again would be "Ana 2", and have none of Ana's wins.
    const former = seats.find((seat) => seat.left && seat.name.toLowerCase() === nickname.toLowerCase());
    if (former && !watching) actions.asReturningGuest(former);
    else if (account && watching && !nickname && !heldSeat(account)) actions.asAccount(true);
    else actions.asNewGuest(nickname, watching);
  };
  showScreen("join-screen");
}

/**
 * @param {string} words
 * @param {{button?: HTMLElement, canRetry?: boolean}} [ways] A button that goes back in, and whether a reload may help.
 */
export function showGone(words, { button, canRetry = false } = {}) {
  // The log names the cards that the player drew, and a screen reader can still read it on this screen.
  byId("announcements").replaceChildren();
  draw(byId("rejoin-seat"), button);
  byId("go-home").className = button ? "button link" : "button primary";
  byId("gone-reason").textContent = words;
  byId("rejoin").hidden = !canRetry;
  byId("rejoin").onclick = () => location.reload();
  showScreen("gone");
  byId("gone-reason").focus();
}
