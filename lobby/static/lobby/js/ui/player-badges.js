/**
 * A player's avatar, and the badges beside their name: computer, program, memory helper, away.
 *
 * @import {Seat} from "../net/protocol.js"
 */

import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { countdown } from "./countdown.js";

/** @type {Record<string, [emoji: string, name: string]>} */
export const AVATARS = {
  fox: ["🦊", _("Fox")],
  panda: ["🐼", _("Panda")],
  frog: ["🐸", _("Frog")],
  owl: ["🦉", _("Owl")],
  cat: ["🐱", _("Cat")],
  dog: ["🐶", _("Dog")],
  rabbit: ["🐰", _("Rabbit")],
  lion: ["🦁", _("Lion")],
  penguin: ["🐧", _("Penguin")],
  koala: ["🐨", _("Koala")],
  monkey: ["🐵", _("Monkey")],
  unicorn: ["🦄", _("Unicorn")],
};

export const LEVELS = { easy: _("Easy computer"), medium: _("Medium computer"), hard: _("Hard computer") };

/**
 * The computer's level for these rules, until someone chooses one.
 *
 * @param {unknown} rules
 */
export function levelFor(rules) {
  return rules === "little" ? "easy" : "medium";
}

/** @param {{avatar: string, colour?: number} | undefined} member Undefined for someone who has left the room. */
export function avatar(member) {
  const emoji = AVATARS[member?.avatar ?? ""]?.[0] ?? "🐟";
  return h("span.avatar", { "data-colour": member?.colour, "aria-hidden": "true" }, emoji);
}

/**
 * The badges that say who or what is playing a seat.
 *
 * @param {Seat} seat
 * @returns {[icon: string, words: string][]}
 */
export function badgesOf(seat) {
  /** @type {[unknown, string, string][]} */
  const badges = [
    [seat.level, "bot", seat.level ? LEVELS[seat.level] : ""],
    [seat.program, "program", _("Program")],
    [seat.stand_in, "bot", _("Computer standing in")],
    [seat.helper, "helper", _("Memory helper")],
  ];
  return badges.filter(([applies]) => applies).map(([, symbol, words]) => [symbol, words]);
}

/** @param {Seat} seat */
export function awayTag(seat) {
  return !seat.present && h("span.tag.away", {}, _("Away"), seat.away_until && countdown(seat.away_until));
}

/** @param {[icon: string, words: string]} mark */
export function tag([symbol, words]) {
  return h("span.tag", { title: words }, icon(symbol), h("span", {}, words));
}
