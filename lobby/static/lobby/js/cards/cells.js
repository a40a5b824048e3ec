/** The cells of a word deck's entries: a word or phrase, an emoji, or an emoji and then its label. */

const EMOJI = String.raw`(?:[\p{Extended_Pictographic}\p{Regional_Indicator}]|[\d#*]\ufe0f?\u20e3)(?:\p{Emoji_Modifier}|\u200d|\ufe0f|[\u{e0020}-\u{e007f}])*`;
const LEADING_EMOJI = new RegExp(`^(?:${EMOJI} ?)*${EMOJI}(?= |$)`, "u");
/** A letter with its marks, or one emoji. Firefox has `Intl.Segmenter` only from version 125. */
const GRAPHEME = /\p{Regional_Indicator}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d.)*/gu;
/** Japanese starts no line with a small kana, a long-vowel mark or a repetition mark. */
const NEVER_FIRST = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿｧ-ｰﾞﾟー々〻ゝゞヽヾ";
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰﾞﾟ]`;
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
