/**
 * Links to the replays of a guest's games, for the pages that list them.
 *
 * @import {PastGame} from "../state/guest-stats.js"
 */

import { h } from "../lib/dom.js";
import { _, list } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { fetchGuestStats } from "../state/guest-stats.js";

/** @param {PastGame} game */
export function outcome({ won, tied, rivals }) {
  const values = { names: list(rivals) };
  if (tied) return _("Tied for first against {names}", values);
  return won ? _("Won against {names}", values) : _("Played {names}", values);
}

/**
 * For someone who finds their room closed, and may have been away when its game ended.
 *
 * @param {Element} place
 * @param {string} code
 */
export async function drawLastGame(place, code) {
  const game = (await fetchGuestStats()).recent.find(({ room }) => room === code);
  if (!game) return;
  const link = h("a.button.plain", { href: `${PREFIX}/g/${game.replay}` }, _("Watch the replay"));
  const words = _("Your last game here: {outcome}", { outcome: outcome(game) });
  place.append(h("p", { translate: "no" }, words), link);
}
