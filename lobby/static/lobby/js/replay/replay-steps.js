/**
 * Expands a replay's steps from the compact form in which the server sends them.
 *
 * @import {Deck, RoomEvent, Rules} from "../net/protocol.js"
 */

/**
 * @typedef {{kind: "shown", move: number, how: "asked" | "caught" | "lucky_draw"}} Shown
 * @typedef {Shown | {kind: "same_family", move: number} | {kind: "counted" | "sure_miss" | "guess"}} Reason
 * @typedef {object} Step
 * @property {RoomEvent[]} events
 * @property {string[][]} hands
 * @property {string[][]} books
 * @property {number} pond
 * @property {Reason} [reason] Why the computer made this ask.
 * @property {{target: number, rank: string, fact: Reason}[]} [missed] Sure catches that a person passed over.
 * @typedef {object} Playback
 * @property {{name: string, level: "" | "easy" | "medium" | "hard", won: boolean, left: boolean}[]} players
 * @property {Deck & {rules: Rules}} deck
 * @property {string} ending
 * @property {Step[]} steps
 *
 * @typedef {["asked", number, number, string, number] | ["drew", number, number, string] | ["booked", number, string]} PackedEvent
 * @typedef {[kind: string, move?: number]} PackedReason With a move, the kind is how the rank or card was shown at that move.
 * @typedef {object} PackedStep The hands, the books and the pond are left out when they are as in the step before.
 * @property {PackedEvent[]} events
 * @property {string[]} [hands]
 * @property {string[][]} [books]
 * @property {number} [pond]
 * @property {PackedReason} [reason]
 * @property {number[]} [missed] Indexes into `catches`.
 */

/**
 * @param {{steps: PackedStep[], catches: [target: number, rank: string, ...fact: PackedReason][]}} packed
 * @param {string[]} names By seat.
 * @returns {Step[]}
 */
export function unpack(packed, names) {
  const catches = packed.catches.map(([target, rank, ...fact]) => ({ target, rank, fact: reason(fact) }));
  /** @type {Pick<Step, "hands" | "books" | "pond">} */
  let table = { hands: [], books: [], pond: 0 };
  return packed.steps.map((step) => {
    const hands = step.hands?.map((hand) => (hand ? hand.split(" ") : []));
    table = { hands: hands ?? table.hands, books: step.books ?? table.books, pond: step.pond ?? table.pond };
    return {
      ...table,
      events: step.events.map((each) => /** @type {RoomEvent} */ (event(each, names))),
      reason: step.reason && reason(step.reason),
      missed: step.missed?.map((place) => catches[place]),
    };
  });
}

/**
 * Gives an event the protocol's shape, so that the replay can describe it in the same words as a live game.
 *
 * @param {PackedEvent} packed
 * @param {string[]} names
 */
function event(packed, names) {
  const [type, name] = [packed[0], names[packed[1]]];
  switch (packed[0]) {
    case "asked":
      return { type, asker: name, target: names[packed[2]], rank: packed[3], caught: packed[4] };
    case "drew":
      return { type, name, count: packed[2], why: packed[3] };
    case "booked":
      return { type, name, rank: packed[2] };
  }
}

/** @param {PackedReason} packed */
function reason([kind, move]) {
  if (kind === "same_family") return /** @type {Reason} */ ({ kind, move });
  return /** @type {Reason} */ (move === undefined ? { kind } : { kind: "shown", how: kind, move });
}
