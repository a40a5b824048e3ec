/**
 * The cells of a word deck's entries. A cell's text is a word or phrase, an emoji, or an emoji and then its label.
 *
 * @import {Cell, WordDeck} from "../net/protocol.js"
 */

const EMOJI = String.raw`(?:[\p{Extended_Pictographic}\p{Regional_Indicator}]|[\d#*]\ufe0f?\u20e3)(?:\p{Emoji_Modifier}|\u200d|\ufe0f|[\u{e0020}-\u{e007f}])*`;
const LEADING_EMOJI = new RegExp(`^(?:${EMOJI} ?)*${EMOJI}(?= |$)`, "u");
/** A letter with its marks, or one emoji. Firefox has `Intl.Segmenter` only from version 125. */
const GRAPHEME = /\p{Regional_Indicator}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d.)*/gu;
/** Japanese starts no line with a small kana, a long-vowel mark or a repetition mark. */
const NEVER_FIRST = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿｧ-ｰﾞﾟー々〻ゝゞヽヾ";
/** A letter of a script that has no spaces between its words. */
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰﾞﾟ]`;
const UNBREAKABLE = new RegExp(String.raw`.*?(?:[ -]|${UNSPACED}(?=\p{L})(?![${NEVER_FIRST}]))|.+`, "gu");

/**
 * @param {string} text
 * @returns {string[]}
 */
export function graphemes(text) {
  return text.match(GRAPHEME) ?? [];
}

/**
 * Splits text wherever a line may break: after a space or a hyphen, or between letters of a script that has no spaces.
 *
 * @param {string} text
 * @returns {string[]}
 */
export function unbreakablePieces(text) {
  return text.match(UNBREAKABLE) ?? [];
}

/**
 * @param {string} text Such as "dog", "🐶" or "🐶 Dog".
 * @returns {{emoji: string, label: string}} Either may be empty.
 */
export function splitCell(text) {
  const [emoji = ""] = text.match(LEADING_EMOJI) ?? [];
  return { emoji, label: text.slice(emoji.length).trim() };
}

/**
 * What a cell is called aloud, to a screen reader and in a question: its text, without an emoji that the rest names.
 *
 * @param {Cell} cell
 */
export function nameOf({ text }) {
  const { label } = splitCell(text);
  return /[\p{L}\p{N}]/u.test(label) ? label : text;
}

/**
 * The cells of each entry. A deck whose cells have only their text may come with no details.
 *
 * @param {{entries: string[][], details?: WordDeck["details"]}} deck
 * @returns {Cell[][]}
 */
export function typedEntries({ entries, details }) {
  return entries.map((texts, place) => details?.[place]?.cells ?? texts.map((text) => ({ text })));
}

/**
 * Whether an entry is a category and then a member for each suit.
 *
 * @param {unknown[]} entry
 */
export function isFamily(entry) {
  return entry.length > 2;
}

/** @param {unknown[]} [entry] */
export function hasTwoSides(entry) {
  return entry?.length === 2;
}

/**
 * @param {unknown[]} entry
 * @param {string[]} languages The deck's: a tag for each side, or "" for the page's language.
 * @param {number} column
 */
export function languageOf(entry, languages, column) {
  return languages[isFamily(entry) ? 0 : column] || undefined;
}
