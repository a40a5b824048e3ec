/** The protocol's types: those that `npm run types` generates from docs/protocol.schema.json, and a few more. */

import type { CommandBody, Game, Settings, Update } from "#generated/protocol";

export type * from "#generated/protocol";
export type RoomEvent = Update["events"][number];
export type EventOf<T extends RoomEvent["type"]> = Extract<RoomEvent, { type: T }>;
/** What decides how cards look and what they are called. A game is one, and so are a room's settings. */
export type Deck = Pick<Game, "faces"> & Partial<Pick<Game, "word_deck"> & Pick<Settings, "rules">>;
/** Resolves to null once the command is stored, or to the code of its refusal, which is shown unless `quiet`. */
export type Send = (command: CommandBody, options?: { quiet?: boolean }) => Promise<string | null>;
