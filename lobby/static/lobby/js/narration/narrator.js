/**
 * Tells the viewer what is happening: in the caption, to screen readers, aloud, and in notices.
 *
 * @import {Deck, Room, RoomEvent} from "../net/protocol.js"
 * @import {FoldResult} from "../room/room-model.js"
 * @import {AnimationStep, Cue, Part} from "../table/animation-queue.js"
 */

import { signal } from "#preact";
import { replyFor } from "../cards/terms.js";
import { deckOf, hasPond, isForNonReaders, isOwnTurn, pondHeldBack, seatOf } from "../room/room-model.js";
import { _ } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { animationSteps } from "../table/animation-queue.js";
import {
  HELD_BACK,
  eventText,
  handHistory,
  outOfCardsText,
  privateText,
  ruleExplanation,
  stepText,
} from "./event-text.js";
import { narrationIsOn, speak } from "./speech.js";

const MAX_ANNOUNCEMENTS = 20;
const MAX_MISSED_LINES = { shown: 8, spoken: 3 };
/** Events that get a notice, by the room's phase. The others are plain enough from what changes on the screen. */
const WORTH_A_NOTICE = {
  playing: new Set(["joined", "left", "lapsed", "leads", "helper"]),
  waiting: new Set(["leads", "renamed", "score_reset"]),
};
const SPOKEN_NEWS = new Set(["ended", "paused", "resumed"]);

export class Narrator {
  /** The steps of the current move that have been shown so far, and the house rule that they bring into play. */
  caption = signal(/** @type {{steps: AnimationStep[], room: Room, rule: string} | null} */ (null));
  /** For screen readers. */
  log = signal(/** @type {{key: number, text: string, deck?: Deck}[]} */ ([]));
  /** What happened while the viewer was away. */
  missed = signal(/** @type {string[]} */ ([]));
  /** @type {Map<string, number>} By a game's seal and a rule, the `seq` of the event at which it was explained. */
  #explained = new Map();
  /** The `seq` of the latest ask after which the pond held its cards back. */
  #heldBackAt = 0;
  #outOfCards = "";

  /** The log names the cards that the player drew, and a screen reader could still read it once they have gone. */
  clear() {
    [this.caption.value, this.log.value, this.missed.value] = [null, [], []];
  }

  /**
   * @param {unknown[]} sentences Empty ones are left out.
   * @param {Deck} [deck] Whose words they may hold.
   */
  announce(sentences, deck) {
    const [text, log] = [joined(sentences), this.log.value];
    if (text) this.log.value = [...log, { key: (log.at(-1)?.key ?? 0) + 1, text, deck }].slice(-MAX_ANNOUNCEMENTS);
  }

  /**
   * @param {string} words For screen readers, and aloud.
   * @param {Deck} [deck] Whose terms they may hold.
   */
  say(words, deck) {
    this.announce([words], deck);
    speak(words, deck);
  }

  /**
   * @param {AnimationStep} step
   * @param {Room} room
   */
  addToCaption(step, room) {
    const begins = ["ask", "deal", "last_round"].includes(step.kind);
    const steps = [...((!begins && this.caption.value?.steps) || []), step];
    const rules = steps.map(({ kind, event }) => kind !== "ask" && this.#rule(event, room));
    this.caption.value = { steps, room, rule: joined(rules) };
  }

  /**
   * Says what to tap, the first time in a game.
   *
   * @param {Cue} cue
   * @param {Room} room
   */
  explainCue({ kind, event }, room) {
    const advice = this.#once({ look: "", reply: replyAdvice(room), fish: _("Tap the pond!") }[kind], event, room);
    if (!advice) return;
    this.say(advice, deckOf(room));
    if (this.caption.value && kind === "reply") this.caption.value = { ...this.caption.value, rule: advice };
  }

  /**
   * Tells one part of an Update. What isn't animated goes with the last.
   *
   * @param {RoomEvent[]} events
   * @param {Room} room
   * @param {Part} part
   */
  tell(events, room, { steps, last, hurried }) {
    const ofOthers = (/** @type {RoomEvent} */ event) => !("name" in event) || event.name !== room.you;
    const heldBack = last && room.game && pondHeldBack(events, room.game) && HELD_BACK;
    if (room.game && pondHeldBack(events, room.game))
      this.#heldBackAt = events.find(({ type }) => type === "asked")?.seq ?? 0;
    const [written, spoken] = /** @type {unknown[][]} */ ([[], []]);
    for (const event of events) {
      for (const step of steps.filter((each) => each.event === event)) {
        written.push(stepText(step, room), privateText(event, room), step.kind !== "ask" && this.#rule(event, room));
        if (!hurried) spoken.push(stepText(step, room));
      }
      if (!last || animationSteps(event).length || event.type === "said") continue;
      if (SPOKEN_NEWS.has(event.type) || ofOthers(event)) written.push(eventText(event, room));
      if (hurried ? event.type === "ended" : SPOKEN_NEWS.has(event.type)) spoken.push(eventText(event, room));
    }
    const played = events.some((event) => animationSteps(event).length || SPOKEN_NEWS.has(event.type));
    const upshot = last
      ? [outOfCardsText(room) !== this.#outOfCards && outOfCardsText(room), played && yourTurn(room)]
      : [];
    this.announce([...written, ...upshot], deckOf(room));
    speak(joined(hurried ? spoken : [...spoken, heldBack, ...upshot]), deckOf(room));
    if (!last) return;
    this.#outOfCards = outOfCardsText(room);
    const noticed = events.findLast(
      (event) => WORTH_A_NOTICE[room.phase].has(event.type) && (ofOthers(event) || event.type === "leads"),
    );
    if (noticed && (noticed.type === "leads" || !played)) showNotice(eventText(noticed, room));
  }

  /**
   * Brings a returning viewer up to date, without replaying what they missed.
   *
   * @param {RoomEvent[]} events
   * @param {NonNullable<FoldResult["absence"]>} absence
   * @param {Room} room
   */
  recap(events, { missed, gap }, room) {
    const lastMove = events.findLastIndex((event) => event.type === "asked" || event.type === "started");
    if (lastMove >= 0) for (const step of events.slice(lastMove).flatMap(animationSteps)) this.addToCaption(step, room);
    const lead = missed.findLast((event) => event.type === "leads");
    const newHost = lead ? eventText(lead, room) : "";
    if (room.phase !== "playing" || !seatOf(room, room.you)) {
      if (newHost) showNotice(newHost);
      return this.announce([newHost]);
    }
    const lines = handHistory(missed, room);
    const partial = (gap || lines.length > MAX_MISSED_LINES.shown) && _("A lot happened. Here is the end of it.");
    const told = [newHost, partial || "", ...lines.slice(-MAX_MISSED_LINES.shown)].filter(Boolean);
    // Someone who can't read couldn't close the panel either, and would have it over their table.
    const aloud = isForNonReaders(room) && narrationIsOn();
    if (told.length && !aloud) this.missed.value = told;
    this.announce([told.length && _("While you were away"), ...told, yourTurn(room)], deckOf(room));
    const spoken = aloud ? handHistory(missed, room, true).slice(-MAX_MISSED_LINES.spoken) : [];
    speak(joined([...spoken, yourTurn(room)]), deckOf(room));
  }

  /**
   * Explains the house rule behind an event.
   *
   * @param {RoomEvent} event
   * @param {Room} room
   */
  #rule(event, room) {
    const rule = room.game ? ruleExplanation(event, room.game) : "";
    // These two are explained every time, since they would otherwise look like faults.
    if (event.seq === this.#heldBackAt) return joined([rule, HELD_BACK]);
    return event.type === "asked" && event.automatic === "clock" ? rule : this.#once(rule, event, room);
  }

  /**
   * Gives the words back only for the first event of a game that they apply to.
   *
   * @param {string} words
   * @param {RoomEvent} event
   * @param {Room} room
   */
  #once(words, { seq }, { game }) {
    const key = `${game?.seal} ${words}`;
    if (!this.#explained.has(key)) this.#explained.set(key, seq);
    return this.#explained.get(key) === seq ? words : "";
  }
}

/** @param {Room} room */
function replyAdvice(room) {
  const pond = hasPond(room.game);
  const reply = replyFor(deckOf(room), { caught: 0, pond })?.name;
  if (reply) return _("If you have any, tap them. If not, tap {reply}", { reply });
  return pond
    ? _("If you have any, tap them. If not, tap “Go Fish!”")
    : _("If you have it, tap it. If not, tap “No luck!”");
}

/** @param {Room} room */
function yourTurn(room) {
  return isOwnTurn(room) && _("Your turn!");
}

/** @param {unknown[]} sentences */
function joined(sentences) {
  return sentences.filter(Boolean).join(" ");
}
