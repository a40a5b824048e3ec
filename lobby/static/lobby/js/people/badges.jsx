/**
 * A player's avatar, and the badges beside their name: computer, program, memory helper, away.
 *
 * @import {Seat, SetAvatar} from "../net/protocol.js"
 */

import { Countdown } from "../shared/countdown.jsx";
import { _ } from "../shared/i18n.js";
import { Tag } from "../shared/parts.jsx";
import { AVATARS, LEVELS } from "./animals.js";

/** @param {{of?: {avatar: string | null, colour?: number}}} props Nobody, for someone who has left the room. */
export function Avatar({ of }) {
  const emoji = AVATARS[/** @type {SetAvatar} */ (of?.avatar)]?.[0] ?? "🐟";
  return (
    <span class="avatar" data-colour={of?.colour} aria-hidden="true">
      {emoji}
    </span>
  );
}

/** @param {Seat} [seat] */
export function badgesOf(seat) {
  return [
    seat?.level && { icon: "bot", words: LEVELS[seat.level] },
    seat?.program && { icon: "program", words: _("Program") },
    seat?.stand_in && { icon: "bot", words: _("Computer standing in") },
    seat?.helper && { icon: "helper", words: _("Memory helper") },
  ].flatMap((badge) => badge || []);
}

/** @param {{seat?: Seat}} props */
export function Badges({ seat }) {
  return (
    <>
      {badgesOf(seat).map((badge) => (
        <Tag key={badge.words} {...badge} />
      ))}
      {seat?.present === false && (
        <span class="tag away">
          {_("Away")}
          {seat.away_until && <Countdown deadline={seat.away_until} />}
        </span>
      )}
    </>
  );
}
