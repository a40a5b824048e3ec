/**
 * The text that describes a deck: its size, its columns, its languages, and a copy's name.
 *
 * @import {Listed} from "./deck-api.js"
 * @import {Settings} from "../net/protocol.js"
 */

import { _, ngettext } from "../shared/i18n.js";
import { graphemes } from "../cards/cells.js";
import { quoted } from "../cards/rank-names.js";

/** The languages to offer besides those with a two-letter code, and the regions whose voices differ most. */
const LONGER_TAGS = "en-GB en-US es-ES es-MX fil fr-CA haw pt-BR pt-PT yue zh-CN zh-TW".split(" ");
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const LONGEST_NAME = 60;

/**
 * "Animals (copy)", then "Animals (copy 2)". A long name is shortened to make room.
 *
 * @param {string} name
 * @param {string[]} taken
 */
export function copyName(name, taken) {
  const word = _("copy");
  const letters = graphemes(name.replace(new RegExp(` \\(${word}( \\d+)?\\)$`), ""));
  for (let number = 1; ; number++) {
    const ending = number > 1 ? ` (${word} ${number})` : ` (${word})`;
    const room = LONGEST_NAME - ending.length;
    const copy = (letters.length > room ? [...letters.slice(0, room - 1), "…"] : letters).join("") + ending;
    if (copy !== name && !taken.includes(copy)) return copy;
  }
}

/** @param {Pick<Listed, "kind" | "size">} deck */
export function sizeText({ kind, size }) {
  if (kind === "families") return ngettext("{count} family", "{count} families", size);
  if (kind === "two_sided") return ngettext("{count} two-sided entry", "{count} two-sided entries", size);
  return ngettext("{count} word", "{count} words", size);
}

export const NO_MEDIA_WHEN_LISTED = _("A listed room shows no uploaded pictures and plays no recordings.");

/**
 * What a room says of its deck, among its rules.
 *
 * @param {Settings} settings
 * @param {number} ranks How many entries a game takes.
 */
export function deckLines({ faces, deck, flipped, quiz }, ranks) {
  if (faces !== "deck" || !deck) return [];
  const lines = [_("The deck is “{name}”: {size}.", { name: deck.name, size: sizeText(deck) })];
  if (ranks < deck.size)
    lines.push(
      ngettext(
        "Each game takes {count} of them, least recently played first.",
        "Each game takes {count} of them, least recently played first.",
        ranks,
      ),
    );
  if (deck.kind !== "two_sided") return lines;
  const [hand, asks] = (flipped ? [1, 0] : [0, 1]).map((side) => deck.languages[side]);
  if (hand && asks && hand !== asks)
    lines.push(_("Your hand: {hand}. Asks: {asks}.", { hand: languageName(hand), asks: languageName(asks) }));
  else if (flipped) lines.push(_("Your hand shows the second side, and asks show the first."));
  else lines.push(_("Your hand shows the first side, and asks show the second."));
  if (quiz === "pick") lines.push(_("To ask, pick the card's other side. A wrong answer costs nothing."));
  if (quiz === "type") lines.push(_("To ask, type the card's other side. A wrong answer costs nothing."));
  return lines;
}

/** @param {number} width The number of cells in an entry. */
export function columnNames(width) {
  if (width === 1) return [_("Word")];
  if (width === 2) return [_("First side"), _("Second side")];
  const members = Array.from({ length: width - 1 }, (_unused, place) => _("Member {number}", { number: place + 1 }));
  return [_("Family"), ...members];
}

/**
 * A two-sided deck's sides, each named with its language if that tells them apart, or else with an example.
 *
 * @param {string[]} languages
 * @param {string[]} [example] One of its entries.
 */
export function sideNames(languages, example = []) {
  const differ = languages[0] !== languages[1];
  return columnNames(2).map((name, side) => {
    const detail = differ && languages[side] ? languageName(languages[side]) : example[side] && quoted(example[side]);
    return detail ? _("{name}: {text}", { name, text: detail }) : name;
  });
}

/**
 * @param {string} tag
 * @returns {string} The tag itself, if the browser has no name for it.
 */
export function languageName(tag) {
  const { lang } = document.documentElement;
  try {
    const name = new Intl.DisplayNames(lang, { type: "language", languageDisplay: "standard" }).of(tag) ?? tag;
    return name === tag ? tag : name[0].toLocaleUpperCase(lang) + name.slice(1);
  } catch {
    return tag; // The server takes some tags that aren't well formed.
  }
}

/** @returns {[tag: string, name: string][]} The languages that the browser can name, in alphabetical order. */
export function languageChoices() {
  const { lang } = document.documentElement;
  const names = new Intl.DisplayNames(lang, { type: "language", fallback: "none" });
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const current = codes.filter((code) => names.of(code) && new Intl.Locale(code).baseName === code);
  /** @type {[string, string][]} */
  const choices = [...current, ...LONGER_TAGS].map((tag) => [tag, languageName(tag)]);
  return choices.sort((a, b) => a[1].localeCompare(b[1], lang));
}
