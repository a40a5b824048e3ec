/**
 * Tells the viewer what is happening: the caption, the latest asks, notices, and screen-reader announcements.
 *
 * @import {Child} from "../lib/dom.js"
 * @import {Deck, EventOf, Room, RoomEvent} from "../net/protocol.js"
 * @import {FoldResult, Model} from "../state/room-model.js"
 * @import {AnimationStep} from "./animation-queue.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { deckOf, isOwnTurn, pondHeldBack, seatOf } from "../state/room-model.js";
import {
  HELD_BACK,
  answerText,
  askText,
  eventText,
  handHistory,
  outOfCardsText,
  privateText,
  ruleExplanation,
} from "../text/event-text.js";
import { splitCell } from "../text/cells.js";
import { wordFor } from "../text/rank-names.js";
import { animationSteps } from "./animation-queue.js";
import { cardFace } from "./cards.js";
import { showNotice } from "./notices.js";
import { avatar } from "./player-badges.js";
import { speak } from "./speech.js";
import { withNames, withWords } from "./untranslated.js";

const MAX_ANNOUNCEMENTS = 20;
const MAX_MISSED_LINES = 8;
/** Events that get a notice, by the room's phase. The others are plain enough from what changes on the screen. */
const WORTH_A_NOTICE = {
  playing: new Set(["joined", "left", "lapsed", "leads", "helper"]),
  waiting: new Set(["leads", "renamed", "score_reset"]),
};
const SPOKEN_NEWS = new Set(["ended", "paused", "resumed"]);

/** @type {AnimationStep[]} The steps of the current move that the caption has shown so far. */
let move = [];
/** The `seq` of the event at which each house rule was explained, in the game with this seal (its deck's hash). */
let explained = { seal: "", at: /** @type {Map<string, number>} */ (new Map()) };
/** The `seq` of the latest ask after which the pond held its cards back. */
let heldBackAt = 0;
let wasOutOfCards = "";

/**
 * @param {AnimationStep} step
 * @param {Room} room
 */
export function showCaption(step, room) {
  move = ["ask", "deal", "last_round"].includes(step.kind) ? [step] : [...move, step];
  const [first, ...rest] = move.map((each) => stepText(each, room));
  const answered = move.filter(({ kind }) => kind !== "ask");
  const rule = answered
    .map(({ event }) => ruleOnFirstUse(event, room))
    .filter(Boolean)
    .join(" ");
  const { event } = move[0];
  const ask = event.type === "asked" && [
    avatar(seatOf(room, event.asker)),
    askedCard(event.rank, deckOf(room)),
    avatar(seatOf(room, event.target)),
  ];
  draw(
    byId("caption"),
    ask && h("span.ask-picture", {}, ask),
    h(
      "p",
      {},
      h("strong", {}, withNames(first, room)),
      " ",
      h("span", {}, withNames(rest.join(" "), room)),
      rule && h("em.rule", {}, rule),
    ),
  );
}

/**
 * Tells the viewer of an ask, but not yet of its answer.
 *
 * @param {EventOf<"asked">} ask
 * @param {Room} room
 */
export function announceQuestion(ask, room) {
  showCaption({ kind: "ask", event: ask }, room);
  announce([askText(ask, room)], deckOf(room));
  speak(askText(ask, room), deckOf(room));
}

/**
 * Announces one Update's events to screen readers, by speech if that is switched on, and in a notice.
 *
 * @param {RoomEvent[]} events
 * @param {Room} room
 * @param {boolean} hurried There is no time to speak a move.
 * @param {boolean} questioned `announceQuestion` has told of the ask already.
 */
export function announceEvents(events, room, hurried, questioned) {
  const text = (/** @type {RoomEvent} */ event) =>
    questioned && event.type === "asked" ? answerText(event, room) : eventText(event, room);
  const heldBack = room.game && pondHeldBack(events, room.game);
  if (heldBack) heldBackAt = events.find((event) => event.type === "asked")?.seq ?? 0;
  const outOfCards = outOfCardsText(room) === wasOutOfCards ? "" : outOfCardsText(room);
  wasOutOfCards = outOfCardsText(room);
  const others = (/** @type {RoomEvent} */ event) => !("name" in event) || event.name !== room.you;
  const play = events.filter((event) => animationSteps(event).length || SPOKEN_NEWS.has(event.type));
  const news = events.filter((event) => event.type !== "said" && (play.includes(event) || others(event)));
  const turn = play.length && isOwnTurn(room) ? _("Your turn!") : "";
  announce(
    [
      ...news.flatMap((event) => [text(event), privateText(event, room), ruleOnFirstUse(event, room)]),
      outOfCards,
      turn,
    ],
    deckOf(room),
  );
  const spoken = hurried
    ? play.filter((event) => event.type === "ended").map(text)
    : [...play.map(text), heldBack && HELD_BACK, outOfCards, turn];
  speak(spoken.filter(Boolean).join(" "), deckOf(room));
  const noticed = events.findLast(
    (event) => WORTH_A_NOTICE[room.phase].has(event.type) && (others(event) || event.type === "leads"),
  );
  if (noticed && (noticed.type === "leads" || !play.length)) showNotice(eventText(noticed, room));
}

/**
 * Bring a returning viewer up to date, without replaying what they missed.
 *
 * @param {RoomEvent[]} events
 * @param {NonNullable<FoldResult["absence"]>} absence
 * @param {Room} room
 */
export function showRecap(events, { missed, gap }, room) {
  const lastMove = events.findLastIndex((event) => event.type === "asked" || event.type === "started");
  if (lastMove >= 0) for (const step of events.slice(lastMove).flatMap(animationSteps)) showCaption(step, room);
  const newHost = missed
    .filter((event) => event.type === "leads")
    .slice(-1)
    .map((event) => eventText(event, room));
  if (room.phase !== "playing" || !seatOf(room, room.you)) {
    for (const line of newHost) showNotice(line);
    return announce(newHost);
  }
  const lines = handHistory(missed, room);
  const partial = gap || lines.length > MAX_MISSED_LINES;
  const told = [
    ...newHost,
    ...(partial ? [_("A lot happened. Here is the end of it.")] : []),
    ...lines.slice(-MAX_MISSED_LINES),
  ];
  if (told.length) showMissed(told.map((line) => withNames(line, room)));
  announce(
    [...(told.length ? [_("While you were away")] : []), ...told, isOwnTurn(room) ? _("Your turn!") : ""],
    deckOf(room),
  );
}

/** @param {Child[]} lines What happened while the viewer was away. */
export function showMissed(lines) {
  draw(
    byId("missed-lines"),
    lines.map((line) => h("li", {}, line)),
  );
  byId("missed").hidden = false;
}

/**
 * @param {Model["round"]} round
 * @param {Room} room
 */
export function drawLatestAsks(round, room) {
  const lines = round.map((ask) => {
    const outcome = h("b", { "data-caught": ask.caught > 0 }, withNames(answerText(ask, room), room));
    return h(
      "li",
      { "data-key": ask.seq },
      avatar(seatOf(room, ask.asker)),
      h("span", {}, withNames(askText(ask, room), room), " ", outcome),
    );
  });
  draw(byId("round"), lines.length ? lines.reverse() : h("li.quiet", {}, _("Nobody has asked yet.")));
}

/**
 * @param {string[]} sentences
 * @param {Deck} [deck] Whose words they may hold.
 */
export function announce(sentences, deck) {
  const text = sentences.filter(Boolean).join(" ");
  if (!text) return;
  const log = byId("announcements");
  log.append(h("p", {}, deck ? withWords(text, deck) : text));
  if (log.children.length > MAX_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/**
 * @param {AnimationStep} step
 * @param {Room} room
 */
function stepText({ kind, event }, room) {
  if (event.type !== "asked") return eventText(event, room);
  return kind === "ask" ? askText(event, room) : answerText(event, room);
}

/**
 * Explains the house rule behind this event, but only the first time that it applies in a game.
 *
 * @param {RoomEvent} event
 * @param {Room} room
 */
function ruleOnFirstUse(event, { game }) {
  if (!game) return "";
  const rule = ruleExplanation(event, game);
  // These two are explained every time, since they would otherwise look like faults.
  if (event.seq === heldBackAt) return [rule, HELD_BACK].join(" ").trim();
  if (event.type === "asked" && event.automatic === "clock") return rule;
  if (explained.seal !== game.seal) explained = { seal: game.seal, at: new Map() };
  if (!explained.at.has(rule)) explained.at.set(rule, event.seq);
  return explained.at.get(rule) === event.seq ? rule : "";
}

/**
 * The picture of what is asked for. A word has only its emoji, if any, since the sentence beside it is easier to read.
 *
 * @param {string} wanted
 * @param {Deck} deck
 */
function askedCard(wanted, deck) {
  const word = wordFor(wanted, deck);
  if (!word) return cardFace(wanted, deck);
  return h("span.emoji", { "aria-hidden": "true" }, splitCell(word.cell).emoji);
}
