/**
 * The dialog for one person: a new name, and for the host, passing on the lead or a ban. The button that opens it
 * names the person in `data-member`.
 *
 * @import {CommandBody, Room, Send} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { seatOf } from "../state/room-model.js";
import { nameLabel } from "./untranslated.js";

let chosen = "";
let redraw = () => {};

/**
 * @param {Room} room
 * @param {string} name
 */
export function hasMemberActions(room, name) {
  return Object.values(actionsFor(room, name)).some(Boolean);
}

/** @param {string} name */
export function chooseMember(name) {
  chosen = byId("new-name", HTMLInputElement).value = name;
  redraw();
}

/**
 * @param {Room} room
 * @param {Send} send
 */
export function drawMemberDialog(room, send) {
  redraw = () => drawMemberDialog(room, send);
  const name = chosen;
  const dialog = byId("member-dialog", HTMLDialogElement);
  const run = async (/** @type {CommandBody} */ command) => (await send(command)) ?? dialog.close();
  const can = actionsFor(room, name);
  // The dialog stays open if its person leaves, since the host may still want to ban them.
  if (!hasMemberActions(room, name)) dialog.close();
  draw(byId("member-title"), nameLabel(name));
  byId("rename").hidden = !can.rename;
  byId("rename").onsubmit = (event) => {
    event.preventDefault();
    run({ Rename: { name, to: byId("new-name", HTMLInputElement).value } });
  };
  const passLead = () => confirm(_("Make {name} the host instead of you?", { name })) && run({ PassLead: name });
  const ban = () =>
    confirm(_("Ban {name}? They can't join or watch until you let them back in.", { name })) && run({ Ban: name });
  draw(
    byId("member-actions"),
    can.passLead &&
      h("button", { "data-key": "host", onclick: passLead }, _("Make {name} the host", { name }), icon("crown")),
    can.ban && h("button.danger", { "data-key": "ban", onclick: ban }, _("Ban {name}", { name }), icon("ban")),
  );
}

/**
 * @param {Room} room
 * @param {string} name
 */
function actionsFor(room, name) {
  const seat = seatOf(room, name);
  const inRoom = Boolean(seat) || room.watchers.some((watcher) => watcher.name === name);
  const manages = room.you === room.leader && name !== room.you;
  return {
    rename: inRoom && !room.tournament && room.phase === "waiting" && (manages || name === room.you),
    passLead: manages && seat?.kind === "human" && seat.present,
    ban: manages && !seat?.level,
  };
}
