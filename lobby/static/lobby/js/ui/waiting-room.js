/**
 * The room between games: who is here, what will be played, and the button that starts it.
 *
 * @import {Room, Send, SetAvatar} from "../net/protocol.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { hasPond, isForNonReaders, seatOf } from "../state/room-model.js";
import { deckLines } from "../text/deck-text.js";
import { askedGoesNext, endingText, refillRule } from "../text/event-text.js";
import { RANKS } from "../text/rank-names.js";
import { cardBack, cardFace } from "./cards.js";
import { entryCard } from "./entry-card.js";
import { memberRows, scoreAndBans } from "./member-list.js";
import { AVATARS, avatar, levelFor } from "./player-badges.js";
import { setNarration, speak } from "./speech.js";
import { withNames } from "./untranslated.js";
import { notReadyButton, waitingRoomActions } from "./waiting-room-actions.js";

/**
 * @param {Room} room
 * @param {Send} send
 * @param {boolean} afterGame Whether the last game's result is displayed.
 */
export function drawWaitingRoom(room, send, afterGame) {
  const { seats, settings } = room;
  const guest = !afterGame && room.you !== room.leader && seatOf(room, room.you);
  byId("welcome").hidden = !guest;
  draw(
    byId("welcome"),
    guest && [avatar(guest), h("h2", {}, withNames(_("You're in, {name}!", { name: guest.name }), room))],
  );
  drawQuickChoices(room, send);
  draw(byId("seats"), memberRows(room, send));
  draw(byId("not-ready"), notReadyButton(room, send));
  draw(byId("score-and-bans"), scoreAndBans(room, send));
  byId("seat-count").textContent = `${seats.length} / ${settings.max_players}`;
  byId("add-bot").hidden = room.you !== room.leader || seats.length >= settings.max_players;
  draw(byId("waiting-actions"), waitingRoomActions(room, send));
  draw(byId("deck-sample"), sampleCards(room));
  draw(byId("rules-summary"), ruleLines(room));
}

/** @param {Room} room A word deck's entries are sent only with a game, so its name stands for them. */
function sampleCards({ settings, rules }) {
  if (settings.faces === "deck") return [cardBack(), cardBack(), entryCard([settings.deck?.name ?? ""], [])];
  const samples = settings.faces === "cards" && rules.ranks === RANKS.length ? ["7H", "QS", "KD"] : ["2H", "3S", "4D"];
  return samples.map((card) => cardFace(card, settings));
}

/**
 * The host's shortcuts to the rule presets and the card faces. A button's `name` is the setting that it changes.
 *
 * @param {Room} room
 * @param {Send} send
 */
function drawQuickChoices(room, send) {
  const { settings } = room;
  byId("non-readers").ariaPressed = String(isForNonReaders(room));
  byId("non-readers").onclick = () => toggleNonReaders(room, send);
  for (const button of byId("quick").querySelectorAll("button")) {
    if (!button.name) continue;
    const { name, value } = button;
    button.ariaPressed = String(value === (name === "rules" ? settings.rules : settings.faces));
    if (!button.dataset.opens) button.onclick = () => send({ Configure: { [name]: value } });
  }
  const level = byId("bot-level", HTMLSelectElement);
  level.onchange = () => (level.dataset.chosen = "true");
  if (!level.dataset.chosen) level.value = levelFor(settings.rules);
}

/**
 * @param {Room} room
 * @param {Send} send
 */
async function toggleNonReaders(room, send) {
  if (isForNonReaders(room)) return void send({ Configure: { rules: "standard", faces: "cards" } });
  const chat = room.settings.chat === "off" ? { chat: /** @type {const} */ ("phrases") } : {};
  if (await send({ Configure: { rules: "little", faces: "pictures", ...chat } })) return;
  setNarration(null);
  speak(_("Go Fish!"));
}

/** @param {Room} room */
export function ruleLines(room) {
  const { settings, rules } = room;
  const pond = hasPond(room.phase === "playing" ? room.game : { rules, players: room.seats });
  const lines = [
    ...deckLines(settings, rules.ranks),
    rules.ask_for === "card" && _("Ask for one card that you lack, of a family that you hold."),
    !rules.pond && _("Every card is dealt, unless only two play: then there is a pond."),
    rules.book_size === 2 ? _("Pairs: two of a kind make a book.") : _("Four of a kind make a book."),
    rules.ranks < RANKS.length && _("A short deck of {count} cards.", { count: rules.ranks * 4 }),
    pond && rules.lucky_draw && _("Lucky draw: fish the card you asked for, and go again."),
    pond && refillRule(rules),
    rules.after_miss === "asked" && askedGoesNext(pond),
    rules.ends === "first_out" && endingText("first_out", pond),
    settings.turn_seconds && _("Each ask has {count} seconds.", { count: settings.turn_seconds }),
    isForNonReaders(room) && _("No reading needed: moves are spoken, and reactions are pictures."),
    settings.on_leave === "wait" && _("The game waits for anyone who is away."),
    settings.kept &&
      !room.keep_pending &&
      _("This room is kept: its link and score last for 180 days after each visit."),
    room.keep_pending &&
      _("This room will be kept once someone has asked for a card. Until then it closes if you all leave."),
    settings.locked && !room.tournament && _("The room is locked."),
    settings.listed && !settings.locked && _("Anyone can find this room on the home page."),
  ];
  return lines.filter(Boolean).map((line) => h("li", {}, line));
}

/**
 * @param {Room} room
 * @param {Send} send
 */
export function drawAvatars(room, send) {
  const animals = /** @type {[SetAvatar, string[]][]} */ (Object.entries(AVATARS));
  const buttons = animals.map(([animal, [emoji, name]]) => {
    const owner = room.seats.find((seat) => seat.avatar === animal);
    const choose = async () => (await send({ SetAvatar: animal })) ?? byId("avatar-dialog", HTMLDialogElement).close();
    const state = { "aria-pressed": String(owner?.name === room.you), disabled: owner && owner.name !== room.you };
    return h("button.animal", { "aria-label": name, ...state, onclick: choose }, emoji);
  });
  draw(byId("animals"), buttons);
}
