/** Ana's frames from one short game with Ben, as the server sent them, and variations on them. */

import { readFileSync } from "node:fs";

/** Frozen, so that code which changes a frame or an earlier model's events fails at once. */
export const frames = JSON.parse(readFileSync(new URL("frames.json", import.meta.url)), (_key, value) =>
  Object.freeze(value),
);
export const CODE = frames.created.Update.room.code;

/** An Update of the game in progress, with these events numbered from `first`. */
export function update(first, events, { room = {}, ...rest } = {}) {
  const numbered = events.map((event, place) => ({ seq: first + place, ...event }));
  const snapshot = room && { ...frames.started.Update.room, seq: first + events.length - 1, ...room };
  return { Update: { events: numbered, room: snapshot, ...rest } };
}

export function ask(asker, rank, caught = 0) {
  return { type: "asked", asker, target: asker === "Ana" ? "Ben" : "Ana", rank, caught, automatic: null };
}

export function say(name, text) {
  return { type: "said", name, colour: 1, text, phrase: null };
}
