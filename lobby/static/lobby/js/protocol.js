/** The resumable dialect's types, as far as this client reads them. `lobby/protocol` defines them. */

/**
 * @typedef {"easy" | "medium" | "hard"} Level
 * @typedef {{book_size: number, ranks: number, lucky_draw: boolean, refill: number, after_miss: "left" | "asked",
 *   ends: "all_books" | "first_out", opener: string}} Rules
 * @typedef {{faces: "cards" | "pictures" | "words", words: string[]}} Deck
 * @typedef {Deck & {rules: string | Rules, max_players: number, listed: boolean, auto_start: boolean,
 *   on_leave: "end" | "bot", turn_seconds: number | null, chat: "free" | "phrases" | "off", locked: boolean}} Settings
 * @typedef {{name: string, present: boolean, avatar: string, colour: number}} Member
 * @typedef {Member & {kind: "human" | "bot", ready: boolean, wins: number, level: Level | null, program: boolean,
 *   helper: boolean, stand_in: boolean, away_until: number | null}} Seat
 * @typedef {Member & {queued: boolean}} Watcher
 * @typedef {{name: string, card_count: number, books: string[]}} Player
 * @typedef {{name: string, holds: string[], lacks: string[]}} Hint
 * @typedef {{winners: string[], reason: string, leavers: string[], salt: string, deck: string, replay: string}} Result
 * @typedef {{number: number, turn: number, active: string | null, deadline: number | null, deck_size: number,
 *   rules: Rules, last_round: boolean, seal: string, players: Player[], result: Result | null, hand: string[],
 *   legal: {targets: string[], ranks: string[]}, hints: Hint[], restored: boolean}} Game
 * @typedef {{code: string, seq: number, you: string, leader: string, phase: "waiting" | "playing", settings: Settings,
 *   rules: Rules, rematch: boolean, seats: Seat[], watchers: Watcher[], game: Game | null,
 *   handover: {secret: string, until: number} | null}} Room
 */

/**
 * @typedef {object} Events Each event's fields, by its type.
 * @property {{name: string, role: "player" | "bot" | "watcher"}} joined
 * @property {{name: string}} seated
 * @property {{name: string, why: string, stand_in: boolean}} left
 * @property {{name: string}} away
 * @property {{name: string, stand_in: boolean}} lapsed
 * @property {{name: string}} back
 * @property {{name: string}} moved
 * @property {{name: string}} leads
 * @property {{name: string, ready: boolean}} ready
 * @property {{name: string, avatar: string}} avatar
 * @property {{name: string, on: boolean}} helper
 * @property {{changed: string[]}} configured
 * @property {{}} rematch
 * @property {{game: number, players: string[], first: string}} started
 * @property {{asker: string, target: string, rank: string, caught: number, automatic: string | null}} asked
 * @property {{name: string, count: number, why: "go_fish" | "lucky" | "refill", cards: string[]}} drew
 * @property {{name: string, rank: string}} booked
 * @property {{}} last_round
 * @property {{winners: string[], reason: string}} ended
 * @property {{name: string | null, colour: number | null, text: string, phrase: string | null}} said
 * @property {{why: string}} closed
 */

/**
 * @template {keyof Events} T
 * @typedef {{seq: number, type: T} & Events[T]} EventOf
 */

/**
 * @typedef {{[T in keyof Events]: EventOf<T>}[keyof Events]} RoomEvent
 * @typedef {{token: string, room: string | null, now: number}} Welcome
 * @typedef {{events: RoomEvent[], room: Room | null, gap?: boolean}} Update
 * @typedef {{Welcome?: Welcome, Update?: Update, Ack?: {id: string}, Rejected?: {id: string, code: string},
 *   Pong?: {echo: number, now: number}}} Frame
 * @typedef {{room: string, seq: number}} Position
 * @typedef {string | Record<string, unknown>} Command
 * @typedef {(command: Command, options?: {quiet?: boolean}) => Promise<string | null>} Send Resolves to the refusal's
 *   code, or null once stored. A refusal is shown as a notice, unless `quiet`.
 */

export {};
