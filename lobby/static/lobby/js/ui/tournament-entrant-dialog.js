/**
 * The organiser's dialog for one entrant: rename, remove or ban.
 *
 * @import {CommandBody, Send, Standing} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { nameLabel } from "./untranslated.js";

/**
 * @param {Standing} entrant
 * @param {Send} send
 */
export function openEntrantDialog({ name, withdrawn }, send) {
  const dialog = byId("entrant-dialog", HTMLDialogElement);
  const field = byId("entrant-name", HTMLInputElement);
  const run = async (/** @type {CommandBody} */ command) => (await send(command)) ?? dialog.close();
  const remove = () =>
    confirm(_("Remove {name}? They get no points for a game that they are in, but can join again.", { name })) &&
    run({ Kick: name });
  const ban = () =>
    confirm(_("Ban {name}? They can't join or watch until you let them back in.", { name })) && run({ Ban: name });
  field.value = name;
  byId("rename-entrant").onsubmit = (submit) => {
    submit.preventDefault();
    run({ Rename: { name, to: field.value } });
  };
  draw(byId("entrant-title"), nameLabel(name));
  draw(
    byId("entrant-actions"),
    !withdrawn && h("button.danger", { onclick: remove }, _("Remove {name}", { name }), icon("close")),
    h("button.danger", { onclick: ban }, _("Ban {name}", { name }), icon("ban")),
  );
  dialog.showModal();
}
