/**
 * Paces the table, so that moves which arrive together can each be read.
 *
 * Each Update is a scene: a few beats, and the picture that the server sent. Beats only decorate, so a scene that is
 * hurried or skipped leaves the table just as right.
 *
 * @import {Room, RoomEvent} from "./protocol.js"
 */

export const MAX_SCENES_BEHIND = 8;
const BEAT_MS = { deal: 1100, ask: 950, catch: 800, miss: 750, draw: 650, book: 1150, last_round: 1200 };
const FINAL_PAUSE_MS = 700;

/**
 * @typedef {{kind: keyof BEAT_MS, event: RoomEvent}} Beat
 * @typedef {{room: Room, events: RoomEvent[]}} Scene
 */

/**
 * @template {Scene} S
 * @typedef {object} Stage
 * @property {(scene: S) => void} begin Called once for every scene, even one that is skipped.
 * @property {(beat: Beat, room: Room, ms: number) => void} perform
 * @property {(scene: S, finished: boolean) => void} show
 * @property {() => number} pace Scales every beat; 0 skips them.
 * @property {(ms: number) => Promise<void>} wait
 */

/**
 * @param {RoomEvent} event
 * @returns {Beat[]}
 */
export function beatsOf(event) {
  /** @type {Partial<Record<RoomEvent["type"], Beat["kind"][]>>} */
  const kinds = {
    started: ["deal"],
    asked: ["ask", "caught" in event && event.caught ? "catch" : "miss"],
    drew: ["draw"],
    booked: ["book"],
    last_round: ["last_round"],
  };
  return (kinds[event.type] ?? []).map((kind) => ({ kind, event }));
}

/** @template {Scene} S */
export class Director {
  /** @type {S[]} The first is being played. */
  #scenes = [];
  #stage;

  /** @param {Stage<S>} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {S} scene */
  add(scene) {
    if (this.#scenes.push(scene) === 1) this.#playNext();
  }

  /** Forget what hasn't been shown yet. */
  cut() {
    this.#scenes = [];
  }

  async #playNext() {
    const scenes = this.#scenes;
    const [scene] = scenes;
    const stage = this.#stage;
    try {
      stage.begin(scene);
      for (const beat of scene.events.flatMap(beatsOf)) {
        const ms = BEAT_MS[beat.kind] * this.#pace();
        if (beat.kind === "deal") stage.show(scene, false);
        stage.perform(beat, scene.room, ms);
        if (ms) await stage.wait(ms);
        if (scenes !== this.#scenes) return;
        // The new picture waits until cards have moved, or it would give the answer away.
        if (beat.kind === "catch" || beat.kind === "draw") stage.show(scene, false);
      }
      const ending = scene.events.some((event) => event.type === "ended");
      if (ending && this.#pace()) await stage.wait(FINAL_PAUSE_MS * this.#pace());
    } finally {
      if (scenes === this.#scenes) {
        scenes.shift();
        if (scenes.length) queueMicrotask(() => scenes === this.#scenes && this.#playNext());
        stage.show(scene, true);
      }
    }
  }

  /** Quicker the further behind the table is, and more so if the viewer's turn clock is running meanwhile. */
  #pace() {
    const waiting = this.#scenes.slice(1);
    const latest = waiting.at(-1)?.room;
    const behind = waiting.filter((scene) => scene.events.some((event) => event.type === "asked")).length;
    const onTheClock = behind > 0 && latest?.game?.deadline && latest.game.active === latest.you;
    return behind > MAX_SCENES_BEHIND ? 0 : this.#stage.pace() / (1 + behind * (onTheClock ? 2 : 0.35));
  }
}
