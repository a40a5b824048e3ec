/**
 * The dialogs for one person: their animal, a new name, and for the host, passing on the lead or a ban.
 *
 * @import {Room, Send, SetAvatar} from "../net/protocol.js"
 */

import { useState } from "#preact";
import { AVATARS } from "../people/animals.js";
import { Dialog, closeDialog, showDialog } from "../shared/dialog.jsx";
import { Form, TextField } from "../shared/fields.jsx";
import { _ } from "../shared/i18n.js";
import { IconButton, Name } from "../shared/parts.jsx";
import { MenuItem } from "./menu.jsx";
import { hasPower, seatOf } from "./room-model.js";
import { useRoom } from "./room-view.js";

/**
 * @param {Room} room
 * @param {string} name
 */
function actionsFor(room, name) {
  const seat = seatOf(room, name);
  const inRoom = Boolean(seat) || room.watchers.some((watcher) => watcher.name === name);
  const own = name === room.you;
  return {
    rename: inRoom && !room.tournament && room.phase === "waiting" && (own || hasPower(room, "manage", name)),
    passLead: !own && room.you === room.leader && seat?.kind === "human" && seat.present,
    ban: !own && !seat?.level && hasPower(room, "ban", name),
  };
}

/** @param {{name: string}} props */
export function MemberButton({ name }) {
  const { room } = useRoom();
  if (!Object.values(actionsFor(room, name)).some(Boolean)) return null;
  const [icon, label] =
    name === room.you ? ["pencil", _("Change your name")] : ["more", _("More for {name}", { name })];
  return <IconButton icon={icon} label={label} onClick={() => showDialog(<MemberDialog name={name} />)} />;
}

/** @param {{name: string}} props It stays open if its person leaves, since the host may still want to ban them. */
function MemberDialog({ name }) {
  const { room, send } = useRoom();
  const can = actionsFor(room, name);
  return (
    <Dialog name="member" title={<Name name={name} />}>
      {can.rename && <RenameForm name={name} send={send} />}
      <div class="menu">
        {can.passLead && (
          <MenuItem
            icon="crown"
            words={_("Make {name} the host", { name })}
            question={_("Make {name} the host instead of you?", { name })}
            run={() => send({ PassLead: name })}
          />
        )}
        {can.ban && <BanItem name={name} send={send} />}
      </div>
    </Dialog>
  );
}

/** @param {{name: string, send: Send}} props */
export function RenameForm({ name, send }) {
  const [to, setTo] = useState(name);
  return (
    <Form kind="inline" onSubmit={async () => (await send({ Rename: { name, to } })) ?? closeDialog()}>
      <TextField id="new-name" label={_("New name")} maxLength={100} enterKeyHint="done" value={to} onChange={setTo} />
      <button class="plain">{_("Rename")}</button>
    </Form>
  );
}

/** @param {{name: string, send: Send}} props */
export function BanItem({ name, send }) {
  const question = _("Ban {name}? They can't join or watch until you let them back in.", { name });
  return (
    <MenuItem danger icon="ban" words={_("Ban {name}", { name })} question={question} run={() => send({ Ban: name })} />
  );
}

export function AvatarDialog() {
  const { room, send } = useRoom();
  const animals = /** @type {[SetAvatar, string[]][]} */ (Object.entries(AVATARS));
  return (
    <Dialog name="avatar" title={_("Choose your animal")}>
      <div id="animals">
        {animals.map(([animal, [emoji, name]]) => {
          const owner = room.seats.find((seat) => seat.avatar === animal)?.name;
          const choose = async () => (await send({ SetAvatar: animal })) ?? closeDialog();
          return (
            <button
              class="animal"
              aria-label={name}
              aria-pressed={owner === room.you}
              disabled={Boolean(owner) && owner !== room.you}
              onClick={choose}
            >
              {emoji}
            </button>
          );
        })}
      </div>
    </Dialog>
  );
}
