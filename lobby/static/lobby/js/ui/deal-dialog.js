/**
 * The sealed deal: its seal during a game, and afterwards whether the revealed deck matches what this tab saw.
 *
 * @import {Game, Room} from "../net/protocol.js"
 * @import {Verdict} from "../state/deal-check.js"
 */

import { byId, draw, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { checkDeal, sightingOf } from "../state/deal-check.js";

/** @type {Record<Verdict, [outcome: "passed" | "failed" | "unknown", words: string]>} */
const VERDICTS = {
  seal_and_hand: [
    "passed",
    _("The deck matches the seal that this page saw at the deal, and gives the hand that you were dealt."),
  ],
  seal: ["passed", _("The deck matches the seal that this page saw at the deal.")],
  seal_seen_late: [
    "passed",
    _("The deck matches the seal that this page saw during the game. It didn't see the deal itself."),
  ],
  seal_unseen: [
    "unknown",
    _("The deck matches this seal, but this page didn't see the game. Compare the seal with a player's."),
  ],
  seal_differs: ["failed", _("The check failed: the deck doesn't match the seal.")],
  hand_differs: ["failed", _("The check failed: the deck doesn't give the hand that you were dealt.")],
};

/**
 * @param {Room} room
 * @param {Game} game
 */
export function drawDeal(room, game) {
  const { result } = game;
  const seen = sightingOf(room);
  const { seal } = seen ?? game;
  byId("seal-start").textContent = seal.slice(0, 8);
  byId("seal").textContent = seal;
  byId("unsealed").hidden = byId("deal-verdict").hidden = !result;
  byId("salt").textContent = result?.salt ?? "";
  byId("deck").textContent = result?.deck ?? "";
  if (!result) return;
  const [outcome, words] = VERDICTS[checkDeal(seen, game, result)];
  byId("deal-verdict").dataset.outcome = outcome;
  draw(byId("deal-verdict"), icon(outcome === "passed" ? "tick" : "warning"), words);
}
