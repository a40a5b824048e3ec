/**
 * A game keeps the names that it was dealt with, and its room has labels for the players who have been renamed since.
 * The screens know nothing of this: they are given a copy with labels for names, and their asks are mapped back.
 *
 * @import {CommandBody, Room} from "../net/protocol.js"
 */

/** The fields of a room, an event or a model that hold a player's name, or a list of names. */
const NAMES = /^(name|formerName|you|active|asker|target|targets|first|players|winners|leavers)$/;
/** Those that hold a deck, which has a name too. */
const DECKS = /^(settings|word_deck)$/;

/**
 * @template T
 * @param {T} value
 * @param {Room["labels"]} labels
 * @returns {T}
 */
export function labelled(value, labels) {
  const byName = new Map(Object.entries(labels));
  /** @type {(part: any, field: string) => any} */
  const copy = (part, field) => {
    if (Array.isArray(part)) return part.map((each) => copy(each, field));
    if (!part || typeof part !== "object" || DECKS.test(field)) return (NAMES.test(field) && byName.get(part)) || part;
    return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, copy(each, key)]));
  };
  return byName.size ? copy(value, "") : value;
}

/**
 * @param {CommandBody} command
 * @param {Room["labels"]} labels
 * @returns {CommandBody}
 */
export function unlabelled(command, labels) {
  const [kind, ask] = /** @type {[string, any]} */ (Object.entries(command)[0]);
  const name = Object.keys(labels).find((name) => labels[name] === ask?.target_name);
  return name ? { [kind]: { ...ask, target_name: name } } : command;
}
