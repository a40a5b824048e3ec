/**
 * Paces the game, so that moves which arrive together are shown one after another, slowly enough to be read.
 *
 * Each Update from the server is queued. Its events become timed steps (an ask, a catch, a draw), which are animated
 * over the previous snapshot of the room until it is time to show the new one. Steps change no state, so when the queue
 * grows they are shortened, or skipped altogether, and the table still ends up as the server described it.
 * A move doesn't begin until the one before it has been spoken.
 *
 * @import {EventOf, Room, RoomEvent} from "../net/protocol.js"
 */

export const MAX_MOVES_BEHIND = 8;
const STEP_MS = { deal: 1100, ask: 950, catch: 800, miss: 750, draw: 650, book: 1150, last_round: 1200 };
/** Time to look for the card that you are asked for. It is less if your own turn clock has already started. */
const LOOK_MS = { free: 2800, onTheClock: 1200 };
const FINAL_PAUSE_MS = 700;

/**
 * @typedef {{kind: keyof STEP_MS, event: RoomEvent}} AnimationStep
 * @typedef {{room: Room, events: RoomEvent[]}} QueuedUpdate
 */

/**
 * @template {QueuedUpdate} U
 * @typedef {object} View
 * @property {(ask: EventOf<"asked">, room: Room) => void} question Puts an ask to the viewer, and holds back its answer.
 * @property {(update: U, hurried: boolean, questioned: boolean) => void} begin Called once for every update, even one
 *   that is skipped. `hurried` means that there is no time to speak it, and `questioned` that its ask has been told.
 * @property {() => Promise<void> | null} speechInProgress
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
 * An ask of the viewer in the words of a card's other side, which they have to find in their hand.
 *
 * @param {QueuedUpdate} update
 */
function askToLookFor({ room, events }) {
  const ask = events.find((event) => event.type === "asked");
  return room.game?.word_deck?.entries[0].length === 2 && ask?.target === room.you ? ask : undefined;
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

  /** Forget what hasn't been shown yet. */
  clear() {
    this.#updates = [];
  }

  async #playNext() {
    const updates = this.#updates;
    const [update] = updates;
    const view = this.#view;
    try {
      const steps = update.events.flatMap(animationSteps);
      const speech = steps.length && !this.#hurried() && view.speechInProgress();
      if (speech) await speech;
      if (updates !== this.#updates) return;
      const question = this.#pace() && !this.#hurried() && askToLookFor(update);
      if (question) await this.#allowALook(question, update.room);
      if (updates !== this.#updates) return;
      view.begin(update, this.#hurried(), Boolean(question));
      for (const step of steps) {
        const ms = STEP_MS[step.kind] * this.#pace();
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
   * @param {EventOf<"asked">} ask
   * @param {Room} room
   */
  async #allowALook(ask, room) {
    const onTheClock = room.game?.deadline && room.game.active === room.you;
    this.#view.question(ask, room);
    await this.#view.speechInProgress();
    await this.#view.wait((onTheClock ? LOOK_MS.onTheClock : LOOK_MS.free) * this.#pace());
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
    const behind = waiting.filter((update) => update.events.some((event) => event.type === "asked")).length;
    return {
      behind,
      onTheClock: Boolean(behind > 0 && latest?.game?.deadline && latest.game.active === latest.you),
      skipping: behind > MAX_MOVES_BEHIND || current.room.game?.seal === this.#skipped,
    };
  }
}
