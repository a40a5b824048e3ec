/**
 * The lists of people: who is in the room, a kept room's running score, and who is banned.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Room, Seat} from "../net/protocol.js"
 */

import { winCount } from "../narration/event-text.js";
import { Avatar, Badges } from "../people/badges.jsx";
import { showDialog } from "../shared/dialog.jsx";
import { _ } from "../shared/i18n.js";
import { Button, Icon, IconButton, Name, Tag } from "../shared/parts.jsx";
import { AvatarDialog, MemberButton } from "./member-dialog.jsx";
import { hasPower, seatOf } from "./room-model.js";
import { useRoom } from "./room-view.js";

/** @param {{id: string, children?: ComponentChildren}} props The children go under those who are here. */
export function Members({ id, children }) {
  const { room, send } = useRoom();
  return (
    <>
      <ul id={id}>
        {room.seats.map((seat) => (
          <SeatRow key={seat.name} seat={seat} />
        ))}
        {room.watchers.map((watcher) => (
          <Row
            key={watcher.name}
            name={watcher.name}
            picture={<Avatar of={watcher} />}
            tags={<Tag icon="eye" words={watcher.queued ? _("Waiting for a seat") : _("Watching")} />}
          >
            <MemberButton name={watcher.name} />
            <KickButton name={watcher.name} />
          </Row>
        ))}
      </ul>
      {children}
      {room.you === room.leader && (
        <p class="quiet">{_("The light bulb gives a player the memory helper. Everyone sees who has it.")}</p>
      )}
      {room.settings.kept && (room.absent.length > 0 || scorers(room).some(({ wins }) => wins)) && <RunningScore />}
      {room.banned.length > 0 && (
        <section class="bans">
          <h3>{_("Banned")}</h3>
          <ul>
            {room.banned.map((name) => (
              <Row key={name} name={name}>
                <Button
                  words={_("Let back in")}
                  aria-label={_("Let back in: {name}", { name })}
                  onClick={() => send({ Unban: name })}
                />
              </Row>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

/** @param {{name: string} & Partial<Record<"picture" | "tags" | "children", ComponentChildren>>} props */
function Row({ name, picture, tags, children }) {
  return (
    <li class="member" data-key={name}>
      {picture}
      <span class="about">
        <Name name={name} />
        <span class="tags">{tags}</span>
      </span>
      {children}
    </li>
  );
}

/** @param {{seat: Seat}} props */
function SeatRow({ seat }) {
  const { room, send } = useRoom();
  const { name, helper } = seat;
  const [own, human, waiting] = [name === room.you, seat.kind === "human", room.phase === "waiting"];
  const guest = waiting && human && seat.present && name !== room.leader;
  const ownAvatar = (
    <button class="own-avatar" aria-label={_("Choose your animal")} onClick={() => showDialog(<AvatarDialog />)}>
      <Avatar of={seat} />
      <Icon name="pencil" />
    </button>
  );
  const tags = (
    <>
      {own && <Tag kind="you" words={_("You")} />}
      {name === room.leader && <Tag icon="crown" words={_("Host")} />}
      <Badges seat={seat} />
      {seat.wins > 0 && <Tag icon="trophy" words={winCount(seat.wins)} />}
      {guest && (seat.ready ? <Tag kind="ready" icon="tick" words={_("Ready")} /> : <Tag words={_("Not ready")} />)}
      {seat.reclaimable && <Tag words={_("Left, and may return")} />}
    </>
  );
  return (
    <Row name={name} picture={own ? ownAvatar : <Avatar of={seat} />} tags={tags}>
      {human && hasPower(room, "manage", name) && (
        <IconButton
          icon="helper"
          label={_("Memory helper for {name}", { name })}
          aria-pressed={helper}
          onClick={() => send({ SetHelper: { name, on: !helper } })}
        />
      )}
      <MemberButton name={name} />
      {(human || seat.reclaimable || waiting) && <KickButton name={name} />}
    </Row>
  );
}

/** @param {{name: string}} props */
function KickButton({ name }) {
  const { room, send } = useRoom();
  if (name === room.you || !hasPower(room, "manage", name)) return null;
  const seat = seatOf(room, name);
  const question = seat?.reclaimable
    ? _("Stop {name} from taking their cards back?", { name })
    : _("Remove {name} from the room?", { name });
  return (
    <IconButton
      icon="close"
      label={_("Remove {name}", { name })}
      onClick={() => (seat?.level || confirm(question)) && send({ Kick: name })}
    />
  );
}

/** @param {Room} room */
function scorers({ seats, watchers, absent }) {
  return [...seats, ...watchers.filter(({ wins, queued }) => wins || queued), ...absent].sort(
    (a, b) => b.wins - a.wins,
  );
}

export function RunningScore() {
  const { room, send } = useRoom();
  const question = _("Set everyone's wins to 0, and forget those who aren't here? This can't be undone.");
  return (
    <section class="running-score">
      <h3>{_("Running score")}</h3>
      <ol>
        {scorers(room).map((player) => (
          <Row
            key={player.name}
            name={player.name}
            picture={<Avatar of={player} />}
            tags={!("present" in player && player.present) && <Tag words={_("Not here")} />}
          >
            {room.absent.includes(player) && <MemberButton name={player.name} />}
            <b class="score">{winCount(player.wins)}</b>
          </Row>
        ))}
      </ol>
      {room.host && room.you === room.leader && (
        <Button kind="link" words={_("Reset the score")} onClick={() => confirm(question) && send("ResetScore")} />
      )}
    </section>
  );
}
