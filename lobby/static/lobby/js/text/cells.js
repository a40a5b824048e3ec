/** The cells of a word deck's entries: a word or phrase, an emoji, or an emoji and then its label. */

const EMOJI = String.raw`(?:[\p{Extended_Pictographic}\p{Regional_Indicator}]|[\d#*]\ufe0f?\u20e3)(?:\p{Emoji_Modifier}|\u200d|\ufe0f|[\u{e0020}-\u{e007f}])*`;
const LEADING_EMOJI = new RegExp(`^(?:${EMOJI} ?)*${EMOJI}(?= |$)`, "u");

/**
 * @param {string} cell Such as "dog", "🐶" or "🐶 Dog".
 * @returns {{emoji: string, label: string}} Either may be empty.
 */
export function splitCell(cell) {
  const [emoji = ""] = cell.match(LEADING_EMOJI) ?? [];
  return { emoji, label: cell.slice(emoji.length).trim() };
}

/**
 * Whether an entry is a category and then a member for each suit.
 *
 * @param {string[]} entry
 */
export function isFamily(entry) {
  return entry.length > 2;
}
