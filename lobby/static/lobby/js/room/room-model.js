/**
 * What this viewer knows of their room. `fold` is a reducer: from a model and a server frame it makes the next model.
 *
 * Every Update carries a snapshot of the whole room, which replaces the previous one, so the client never applies the
 * rules. Its events add only what a snapshot lacks: the chat, the latest asks, and what to announce. Events are
 * numbered by `seq`, so one that was seen before is ignored, and a skipped number makes the client reconnect.
 *
 * @import {Deck, EventOf, Game, Position, ResumableServerFrame, Room, RoomEvent, Rules, Update, Welcome} from "../net/protocol.js"
 */

export const MAX_CHAT_LINES = 200;
export const MAX_ROUND_ASKS = 24;

/**
 * @typedef {EventOf<"said"> & {formerName?: string}} ChatLine Once its speaker has left, a line has no `name`. Their
 *   `formerName`, which is never shown, is known only if this page saw the line before they left.
 *
 * @typedef {object} Model
 * @property {Room | null} room
 * @property {boolean} returning The next Update answers a Hello, so its events are past, and aren't animated.
 * @property {ChatLine[]} chat
 * @property {EventOf<"asked">[]} round The asks of each player's latest turn.
 * @property {string | null} gone Why the viewer is out of the room: a departure, a closure or "unknown".
 *
 * @typedef {object} FoldResult
 * @property {Model} model
 * @property {RoomEvent[]} events Those not seen before.
 * @property {{missed: RoomEvent[], gap: boolean} | null} absence After a reconnection or reload, what the viewer
 *   missed. `gap` means that the server no longer had the oldest of it.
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
 * @param {Room} room
 * @param {string} name
 */
export function seatOf(room, name) {
  return room.seats.find((seat) => seat.name === name);
}

/**
 * The viewer's name in the game, if they were dealt in. A newcomer may have the name of someone who was.
 *
 * @param {Room} room
 */
export function dealtName({ game }) {
  return game?.players[game.seat ?? -1]?.name ?? "";
}

/**
 * What the room's cards look like: as in its latest game, whatever has been chosen for the next.
 *
 * @param {Room} room
 * @returns {Deck}
 */
export function deckOf({ game, settings }) {
  return game ?? settings;
}

/**
 * Two players always have a pond, or each would know the other's hand.
 *
 * @param {{rules: Rules, players: unknown[]} | null} game
 */
export function hasPond(game) {
  return !game || game.rules.pond || game.players.length <= 2;
}

/**
 * Names one turn of one game in one room.
 *
 * @param {Room} room
 * @param {number} [turn]
 */
export function turnKey({ code, game }, turn = game?.turn) {
  return `${code} ${game?.number} ${turn}`;
}

/** @param {Room} room */
export function isOwnTurn({ game, you }) {
  return game?.active === you && !game.paused;
}

/** @param {Room} room Those whom the next game is waiting for. */
export function unready({ seats, leader }) {
  return seats.filter((seat) => seat.present && !seat.ready && seat.name !== leader).map((seat) => seat.name);
}

/** @param {Room} room */
export function holdsUpRematch(room) {
  return room.rematch && unready(room).includes(room.you);
}

/** @param {Room} room Whether anyone but the viewer and the computer is in it, or is expected. */
export function hasCompany({ you, seats, watchers, absent, settings, tournament }) {
  const others = seats.some((seat) => !seat.level && seat.name !== you) || watchers.length + absent.length > 0;
  return others || settings.listed || Boolean(tournament);
}

/**
 * Pairs with pictures is the game for a child who can't read, so its moves are spoken and its phrases are pictures.
 *
 * @param {Room} room
 */
export function isForNonReaders({ rules, settings }) {
  return rules.book_size === 2 && settings.faces === "pictures";
}

/**
 * Whether someone went without a draw in this move although the pond had cards, which it keeps for those yet to ask.
 *
 * @param {RoomEvent[]} events One move's.
 * @param {Game} game As the move left it.
 */
export function pondHeldBack(events, game) {
  const ask = events.find((event) => event.type === "asked");
  if (!ask || !game.active || game.rules.after_miss !== "left") return false;
  const draws = events.filter((event) => event.type === "drew");
  if (!game.deck_size && !draws.some(({ why, name }) => why === "refill" && name === game.active)) return false;
  const fished = draws.find(({ why }) => why !== "refill");
  if (!ask.caught && !fished) return true;
  const names = game.players.map(({ name }) => name);
  const again = ask.caught || fished?.why === "lucky";
  const next = again ? ask.asker : names[(names.indexOf(ask.asker) + 1) % names.length];
  return next !== game.active && !game.last_round;
}

/**
 * @param {Model} model Never modified.
 * @param {ResumableServerFrame} frame
 * @returns {FoldResult}
 */
export function fold(model, frame) {
  if (frame.Welcome) return withoutEvents(welcome(model, frame.Welcome));
  if (!frame.Update) return withoutEvents(model);
  const { room, events } = frame.Update;
  if (room) return applyUpdate(model, room, frame.Update);
  return withoutEvents(model.room ? { ...EMPTY, gone: exitReason(events, model.room.you) } : model);
}

/**
 * @param {Model} model
 * @returns {FoldResult}
 */
export function withoutEvents(model) {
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
 * @returns {FoldResult}
 */
function applyUpdate(model, room, { events, gap = false }) {
  // The Update that answers a Hello replaces what we knew even if it is older, as after a restore from a backup.
  const rewound = model.returning && room.seq < (model.room?.seq ?? 0);
  const known = model.room?.code === room.code && !rewound ? model : EMPTY;
  const seen = known.room?.seq ?? 0;
  // An Update with the same `seq` is still applied, since a deadline can move without an event.
  if (room.seq < seen) return withoutEvents(model);
  const fresh = events.filter((event) => event.seq > seen);
  const complete = fresh.length === room.seq - seen;
  // The Update that answers a Hello has every event that the server kept, so reconnecting would fetch no more.
  if (known.room && !complete && !model.returning) return { ...withoutEvents(model), resync: true };

  const next = {
    room,
    returning: false,
    chat: fresh.reduce(foldChat, known.chat).slice(-MAX_CHAT_LINES),
    round: fresh.reduce(foldRound, gap ? [] : known.round).slice(-MAX_ROUND_ASKS),
    gone: null,
  };
  const absence = model.returning ? absenceFrom(fresh, gap, known.room ? null : room.you) : null;
  return { model: next, events: fresh, absence, resync: false };
}

/**
 * @param {RoomEvent[]} events
 * @param {boolean} gap
 * @param {string | null} reloaded After a reload, the viewer's name: only events since they went away were missed.
 * @returns {FoldResult["absence"]}
 */
function absenceFrom(events, gap, reloaded) {
  if (reloaded === null) return { missed: events, gap };
  // Coming back can also make them the host, in which case a "leads" event follows their "back".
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
  if (event.type !== "left" && event.type !== "renamed") return chat;
  const change = event.type === "left" ? { name: null, colour: null, formerName: event.name } : { name: event.to };
  return chat.map((line) => (line.name === event.name ? { ...line, ...change } : line));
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
function exitReason(events, you) {
  for (const event of events) {
    if (event.type === "closed") return event.why;
    if (event.type === "left" && event.name === you) return event.why;
  }
  return "unknown";
}

/**
 * Whether the viewer leads, and has this power over someone.
 *
 * @param {Room} room
 * @param {Room["withheld"][string][number]} power
 * @param {string} name
 */
export function hasPower(room, power, name) {
  return room.you === room.leader && !new Map(Object.entries(room.withheld)).get(name)?.includes(power);
}
