/**
 * Whose chat this tab hides. A mute follows its person through a new name, and outlasts their leaving.
 *
 * @import {Room, RoomEvent} from "../net/protocol.js"
 * @import {ChatLine} from "../room/room-model.js"
 */

import { stored } from "../shared/storage.js";

const MAX_MUTED = 60;
/** "CODE Name" for one person in a room, or "CODE*" for everyone in it. */
const keys = stored("sessionStorage", "muted", /** @type {string[]} */ ([]));

/**
 * @param {Room} room
 * @param {string | null} name Null for everyone.
 */
function keyOf({ code }, name) {
  return name === null ? `${code}*` : `${code} ${name}`;
}

/**
 * @param {Room} room
 * @param {string | null} name Null for everyone.
 */
export function isMuted(room, name) {
  return keys.get().includes(keyOf(room, name));
}

/**
 * @param {Room} room
 * @param {string | null} name Null for everyone.
 * @param {boolean} muted
 */
export function setMuted(room, name, muted) {
  const others = keys.get().filter((key) => key !== keyOf(room, name));
  keys.set(muted ? [...others, keyOf(room, name)].slice(-MAX_MUTED) : others);
}

/** @param {Room} room */
export function mutedNames(room) {
  const prefix = keyOf(room, "");
  return keys.get().flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
}

/**
 * @param {RoomEvent[]} events
 * @param {Room} room
 */
export function followRenames(events, room) {
  for (const event of events) {
    if (event.type !== "renamed" || !isMuted(room, event.name)) continue;
    setMuted(room, event.to, true);
    // A reload brings old events again, and the old name may be someone else's by now.
    const inUse = [...room.seats, ...room.watchers].some(({ name }) => name === event.name);
    setMuted(room, event.name, inUse);
  }
}

/**
 * @param {ChatLine} line
 * @param {Room} room
 */
export function isHidden({ name, formerName }, room) {
  if (name === room.you) return false;
  const speaker = name ?? formerName;
  // The server doesn't say who wrote a leaver's line, so it could be by anyone who is muted.
  return isMuted(room, null) || (speaker ? isMuted(room, speaker) : mutedNames(room).length > 0);
}
