/** @import {Game} from "../net/protocol.js" */

import { replyFor } from "../cards/terms.js";
import { hasPond } from "../room/room-model.js";
import { _ } from "../shared/i18n.js";

/** A longer reply, in the type of “Go Fish!”, would be wider than a phone. */
const MOST_LARGE_CHARACTERS = 12;

/** @param {{game: Game | null}} props What a player calls out who doesn't have the card. */
export function Miss({ game }) {
  const pond = hasPond(game);
  const reply = game && replyFor(game, { caught: 0, pond });
  if (!reply?.line) return <>{pond ? _("Go Fish!") : _("No luck!")}</>;
  const kind = reply.line.length > MOST_LARGE_CHARACTERS ? "long-reply" : undefined;
  return (
    <span class={kind} lang={reply.language || undefined} dir={reply.direction} translate={false}>
      {reply.line}
    </span>
  );
}
