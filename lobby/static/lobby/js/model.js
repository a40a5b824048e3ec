/**
 * What this viewer knows, folded from the server's frames.
 *
 * Every Update carries the whole room, so the picture is replaced and never worked out. Events add only what the
 * picture lacks: the chat, the last round of asks, and the news to tell. Each is taken once, in order.
 *
 * @import {EventOf, Frame, Position, Room, RoomEvent, Update, Welcome} from "./protocol.js"
 */

export const MAX_CHAT_LINES = 200;
export const MAX_ROUND_ASKS = 24;

/**
 * @typedef {object} Model
 * @property {Room | null} room
 * @property {boolean} returning The next Update answers a Hello, so its events are history.
 * @property {EventOf<"said">[]} chat
 * @property {EventOf<"asked">[]} round Each player's latest turn.
 * @property {string | null} gone Why the viewer is out of the room: a departure, a closure, "moved" or "unknown".
 *
 * @typedef {object} Step
 * @property {Model} model
 * @property {RoomEvent[]} events Those not seen before.
 * @property {{missed: RoomEvent[], gap: boolean} | null} absence On a return, what happened meanwhile.
 * @property {boolean} resync Events were skipped, and a new Hello must fetch them.
 */

/** @type {Model} */
export const EMPTY = { room: null, returning: false, chat: [], round: [], gone: null };

/**
 * @param {Model} model
 * @returns {Position | null}
 */
export function position({ room }) {
  return room && { room: room.code, seq: room.seq };
}

/**
 * @param {Model} model It is left as it was.
 * @param {Frame} frame
 * @returns {Step}
 */
export function fold(model, frame) {
  if (frame.Welcome) return quiet(welcome(model, frame.Welcome));
  if (!frame.Update) return quiet(model);
  const { room, events } = frame.Update;
  if (room) return advance(model, room, frame.Update);
  return quiet(model.room ? { ...EMPTY, gone: whyGone(events, model.room.you) } : model);
}

/**
 * @param {Model} model
 * @returns {Step}
 */
function quiet(model) {
  return { model, events: [], absence: null, resync: false };
}

/**
 * @param {Model} model
 * @param {Welcome} welcome
 * @returns {Model}
 */
function welcome(model, { room }) {
  if (model.room && room === null) return { ...EMPTY, gone: "unknown" };
  return { ...model, returning: room !== null };
}

/**
 * @param {Model} model
 * @param {Room} room
 * @param {Update} update
 * @returns {Step}
 */
function advance(model, room, { events, gap = false }) {
  // The answer to a Hello is the truth, even if it is from a backup that is older than what we knew.
  const rewound = model.returning && room.seq < (model.room?.seq ?? 0);
  const known = model.room?.code === room.code && !rewound ? model : EMPTY;
  const seen = known.room?.seq ?? 0;
  // An equal number is no repeat: a deadline can move without an event.
  if (room.seq < seen) return quiet(model);
  const fresh = events.filter((event) => event.seq > seen);
  const whole = fresh.length === room.seq - seen;
  // The answer to a Hello is all that the server has, so asking again would get no more.
  if (known.room && !whole && !model.returning) return { ...quiet(model), resync: true };

  const next = {
    room,
    returning: false,
    chat: fresh.reduce(foldChat, known.chat).slice(-MAX_CHAT_LINES),
    round: fresh.reduce(foldRound, gap ? [] : known.round).slice(-MAX_ROUND_ASKS),
    gone: null,
  };
  // A seat that has moved here comes with its whole history, as it does after a reload.
  const past = model.returning || (!known.room && fresh.some((event) => event.type === "moved"));
  const absence = past ? absenceFrom(fresh, gap, known.room ? null : room.you) : null;
  return { model: next, events: fresh, absence, resync: false };
}

/**
 * @param {RoomEvent[]} events
 * @param {boolean} gap
 * @param {string | null} reloaded The viewer's name if this page is new, and so was sent what they had already seen.
 * @returns {Step["absence"]}
 */
function absenceFrom(events, gap, reloaded) {
  if (reloaded === null) return { missed: events, gap };
  // Coming back can make them the leader, in the same change.
  const last = events.findLast((event) => event.type !== "leads");
  if (last?.type !== "back" || last.name !== reloaded) return { missed: [], gap: false };
  const left = events.findLastIndex((event) => event.type === "away" && event.name === reloaded);
  return { missed: events.slice(left + 1), gap: left < 0 };
}

/**
 * @param {Model["chat"]} chat
 * @param {RoomEvent} event
 */
function foldChat(chat, event) {
  if (event.type === "said") return [...chat, event];
  if (event.type !== "left") return chat;
  return chat.map((line) => (line.name === event.name ? { ...line, name: null, colour: null } : line));
}

/**
 * @param {Model["round"]} round
 * @param {RoomEvent} event
 */
function foldRound(round, event) {
  if (event.type === "started") return [];
  if (event.type !== "asked") return round;
  if (round.at(-1)?.asker === event.asker) return [...round, event];
  return [...round.slice(round.findLastIndex((ask) => ask.asker === event.asker) + 1), event];
}

/**
 * @param {RoomEvent[]} events
 * @param {string} you
 */
function whyGone(events, you) {
  for (const event of events) {
    if (event.type === "closed") return event.why;
    if (event.type === "left" && event.name === you) return event.why;
    if (event.type === "moved" && event.name === you) return "moved";
  }
  return "unknown";
}
