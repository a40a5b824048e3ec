/**
 * The sealed deal: its seal during a game, and afterwards whether the revealed deck matches what this tab saw.
 *
 * @import {Verdict} from "./deal-check.js"
 */

import { Dialog } from "../shared/dialog.jsx";
import { _ } from "../shared/i18n.js";
import { Icon } from "../shared/parts.jsx";
import { checkDeal, sightingOf } from "./deal-check.js";
import { useRoom } from "./room-view.js";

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

export function DealDialog() {
  const { room } = useRoom();
  const [{ game }, seen] = [room, sightingOf(room)];
  const result = game?.result;
  const [outcome, words] = result ? VERDICTS[checkDeal(seen, game, result)] : [];
  const parts = [
    ["seal", _("Seal"), (seen ?? game)?.seal],
    ["salt", _("Salt"), result?.salt],
    ["deck", _("Deck"), result?.deck],
  ];
  return (
    <Dialog name="seal" title={_("Sealed deal")}>
      {result && (
        <p id="deal-verdict" class="warning" data-outcome={outcome}>
          <Icon name={outcome === "passed" ? "tick" : "warning"} />
          {words}
        </p>
      )}
      <p>
        {_(
          "Everyone gets this seal when the cards are dealt, and the salt and the deck when the game ends. If they match, the deck wasn't changed during the game.",
        )}
      </p>
      <dl>
        {parts.map(
          ([id, name, text]) =>
            text && [
              <dt>{name}</dt>,
              <dd>
                <code id={id} translate={false}>
                  {text}
                </code>
              </dd>,
            ],
        )}
      </dl>
      {result && <p class="quiet">{_("The seal is the SHA-256 of the salt, a space, and the deck.")}</p>}
    </Dialog>
  );
}
