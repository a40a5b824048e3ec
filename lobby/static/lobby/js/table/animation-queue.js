/**
 * Paces the game, so that moves which arrive together are shown one after another, slowly enough to be read.
 *
 * Each Update from the server is queued. Its events become timed steps (an ask, a catch, a draw), which are animated
 * over the previous snapshot of the room until it is time to show the new one. Steps change no state, so when the queue
 * grows they are shortened, or skipped altogether, and the table still ends up as the server described it.
 * A move doesn't begin until the one before it has been spoken, nor a deal until its pictures have come.
 *
 * A move may stop at a cue, for the viewer to reply to an ask or to draw. The server has decided both already, so a cue
 * goes on by itself after a moment if a person or a clock is waiting.
 *
 * @import {Room, RoomEvent} from "../net/protocol.js"
 */

import { hasTwoSides } from "../cards/cells.js";
import { dealtName } from "../room/room-model.js";

export const MAX_MOVES_BEHIND = 8;
const STEP_MS = { deal: 1100, ask: 950, catch: 800, miss: 950, draw: 650, book: 1700, last_round: 1200 };
const CUE_MS = { look: 2800, reply: 4500, fish: 2500 };
/** For any cue, once the viewer's own turn clock has started, or the others have gone on to a later ask. */
const SHORT_CUE_MS = 1200;
/** For an ask that is a whole sentence of the deck's, which its asker is meant to say. */
const QUESTION_MS = 2200;
const FINAL_PAUSE_MS = 700;

/**
 * @typedef {{kind: keyof STEP_MS, event: RoomEvent}} AnimationStep
 * @typedef {{kind: keyof CUE_MS, event: RoomEvent}} Cue To look is only to have a moment in which to find a card.
 * @typedef {{steps: AnimationStep[], last: boolean, hurried: boolean}} Part The steps of an update up to a cue, or its
 *   end. `hurried` means that there is no time to speak them.
 * @typedef {{room: Room, events: RoomEvent[]}} QueuedUpdate
 */

/**
 * @template {QueuedUpdate} U
 * @typedef {object} View
 * @property {(update: U, part: Part) => void} begin Called for every update, even one that is skipped.
 * @property {(room: Room) => boolean} byHand Whether the viewer replies and draws by tapping.
 * @property {(cue: Cue, room: Room) => Promise<void>} cue Resolves when the viewer has done it.
 * @property {() => Promise<void> | null} speechInProgress
 * @property {() => Promise<unknown> | null} picturesLoading
 * @property {(step: AnimationStep, room: Room, ms: number) => void} animate
 * @property {(update: U, finished: boolean) => void} show Draws the update's snapshot of the room.
 * @property {() => number} pace Scales every step; 0 skips them.
 * @property {(ms: number) => Promise<void>} wait
 */

/**
 * @param {RoomEvent} event
 * @returns {AnimationStep[]}
 */
export function animationSteps(event) {
  /** @type {Partial<Record<RoomEvent["type"], AnimationStep["kind"][]>>} */
  const kinds = {
    started: ["deal"],
    asked: ["ask", "caught" in event && event.caught ? "catch" : "miss"],
    drew: ["draw"],
    booked: ["book"],
    last_round: ["last_round"],
  };
  return (kinds[event.type] ?? []).map((kind) => ({ kind, event }));
}

/**
 * @param {AnimationStep} step
 * @param {Room} room
 * @param {boolean} byHand
 * @returns {Cue | undefined}
 */
function cueBefore({ kind, event }, room, byHand) {
  const you = dealtName(room);
  if (event.type === "drew" && event.name === you && event.why !== "refill" && byHand) return { kind: "fish", event };
  if (event.type !== "asked" || event.target !== you || kind === "ask") return undefined;
  // An ask in the words of a card's other side has to be found in the hand.
  if (byHand || hasTwoSides(room.game?.word_deck?.entries[0])) return { kind: byHand ? "reply" : "look", event };
}

/**
 * @param {AnimationStep} step
 * @param {AnimationStep} first That of its update.
 * @param {Room} room
 */
function stepMs({ kind }, first, { game }) {
  if (kind === "ask" && game?.word_deck?.sentences?.at(-1)) return QUESTION_MS;
  // A deal of pairs brings many books, which nobody earned.
  return STEP_MS[kind] * (kind === "book" && first.kind === "deal" ? 0.6 : 1);
}

/** @param {Room} room Whether another person or a clock would be kept waiting. */
function othersWait({ you, seats, settings, tournament }) {
  return Boolean(
    tournament || settings.turn_seconds || seats.some((seat) => seat.kind === "human" && seat.name !== you),
  );
}

/** @template {QueuedUpdate} U */
export class AnimationQueue {
  /** @type {U[]} The first is the one being animated. */
  #updates = [];
  /** The seal of a game whose remaining moves aren't to be animated. */
  #skipped = "";
  #view;

  /** @param {View<U>} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {U} update */
  add(update) {
    if (update.room.game?.skipping) this.skip(update.room.game.seal);
    if (this.#updates.push(update) === 1) this.#playNext();
  }

  /** @param {string} seal */
  skip(seal) {
    this.#skipped = seal;
  }

  /** Forgets what hasn't been shown in full, and returns its events. */
  clear() {
    const events = this.#updates.flatMap((update) => update.events);
    this.#updates = [];
    return events;
  }

  async #playNext() {
    const updates = this.#updates;
    const [update] = updates;
    const view = this.#view;
    try {
      const steps = update.events.flatMap(animationSteps);
      const speech = steps.length && !this.#hurried() && view.speechInProgress();
      if (speech) await speech;
      const pictures = steps[0]?.kind === "deal" && view.picturesLoading();
      if (pictures) await pictures;
      if (updates !== this.#updates) return;
      const hasTime = this.#pace() && !this.#hurried();
      const cues = steps.map((step) => hasTime && cueBefore(step, update.room, view.byHand(update.room)));
      const begin = (/** @type {number} */ from) => {
        const next = cues.findIndex((cue, place) => cue && place > from);
        view.begin(update, {
          steps: steps.slice(from, next < 0 ? undefined : next),
          last: next < 0,
          hurried: this.#hurried(),
        });
      };
      begin(0);
      for (const [place, step] of steps.entries()) {
        const cue = cues[place];
        if (cue) await this.#waitAt(cue, update.room);
        if (updates !== this.#updates) return;
        if (cue) begin(place);
        // An ask of the viewer stays on the screen for as long as its cue does.
        const ms = step.kind === "ask" && cues[place + 1] ? 0 : stepMs(step, steps[0], update.room) * this.#pace();
        if (step.kind === "deal") view.show(update, false);
        view.animate(step, update.room, ms);
        if (ms) await view.wait(ms);
        if (updates !== this.#updates) return;
        // The new snapshot is shown only after the cards have moved, or it would give away the answer to the ask.
        if (step.kind === "catch" || step.kind === "draw") view.show(update, false);
      }
      const ending = update.events.some((event) => event.type === "ended");
      if (ending && this.#pace()) await view.wait(FINAL_PAUSE_MS * this.#pace());
    } finally {
      if (updates === this.#updates) {
        updates.shift();
        if (updates.length) queueMicrotask(() => updates === this.#updates && this.#playNext());
        view.show(update, true);
      }
    }
  }

  /**
   * @param {Cue} cue
   * @param {Room} room
   */
  async #waitAt(cue, room) {
    const [[update], view] = [this.#updates, this.#view];
    const onTheClock = room.game?.deadline && room.game.active === room.you;
    const done = view.cue(cue, room).then(() => true);
    const stillOn = () => this.#updates[0] === update && this.#pace() > 0;
    const moment = async () => {
      if (!onTheClock) await view.speechInProgress();
      // In short waits, so that a later ask which arrives meanwhile cuts it short.
      let left = CUE_MS[cue.kind];
      while (left > 0 && stillOn()) {
        await view.wait(Math.min(left, SHORT_CUE_MS) * this.#pace());
        left = onTheClock || (stillOn() && this.#backlog().behind) ? 0 : left - SHORT_CUE_MS;
      }
    };
    while (!(await Promise.race([done, moment()])) && stillOn() && this.#unhurried());
  }

  /** Whether the game waits for the viewer. The computer plays on meanwhile, but that is no reason to hurry. */
  #unhurried() {
    const { room } = this.#updates[this.#updates.length - 1];
    return this.#view.byHand(room) && Boolean(dealtName(room)) && !othersWait(room);
  }

  /** Scales a step's time: the more asks are queued, the shorter, above all while the viewer's turn clock runs. */
  #pace() {
    const { behind, onTheClock, skipping } = this.#backlog();
    return skipping ? 0 : this.#view.pace() / (1 + behind * (onTheClock ? 2 : 0.35));
  }

  #hurried() {
    const { onTheClock, skipping } = this.#backlog();
    return onTheClock || skipping;
  }

  #backlog() {
    const [current, ...waiting] = this.#updates;
    const latest = waiting.at(-1)?.room;
    const asks = waiting.filter((update) => update.events.some((event) => event.type === "asked"));
    const behind = this.#unhurried() ? 0 : asks.length;
    return {
      behind,
      onTheClock: Boolean(behind > 0 && latest?.game?.deadline && latest.game.active === latest.you),
      skipping: behind > MAX_MOVES_BEHIND || current.room.game?.seal === this.#skipped,
    };
  }
}
