/**
 * The room's dialogs, and the menu that leads to them.
 *
 * @import {Room, Send} from "./protocol.js"
 */

import { byId, draw } from "./dom.js";
import { _ } from "./i18n.js";
import { seatOf } from "./people.js";
import { play, speak } from "./sound.js";
import { preferences } from "./storage.js";
import { drawAvatars, memberRows, ruleLines } from "./waiting.js";

/** @param {Send} send */
export function wireMenu(send) {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    // A dialog itself is hit only through its backdrop.
    if (target instanceof HTMLDialogElement || target.closest("[data-closes], [data-opens]")) closeDialogs();
    const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (!opens) return;
    byId(opens, HTMLDialogElement).showModal();
    byId(opens).scrollTop = 0;
  });
  byId("move-seat").onclick = byId("new-handover").onclick = () => send("OfferSeat");
  byId("last-round").onclick = () =>
    confirm(_("Give everyone one more turn, then count the books?")) && send("LastRound");
  byId("add-bot").onsubmit = (event) => {
    event.preventDefault();
    send({ AddBot: { bot_type: "SimpleBot", level: byId("bot-level", HTMLSelectElement).value } });
  };
  byId("missed-close").onclick = () => (byId("missed").hidden = true);

  wireSwitch("sound", () => play("turn"));
  wireSwitch("narration", () => speak(_("Go Fish!")));
  const pace = byId("pace", HTMLSelectElement);
  pace.value = String(preferences.pace.get());
  pace.onchange = () => preferences.pace.set(Number(pace.value));
}

/**
 * @param {Room} room
 * @param {Send} send
 */
export function drawMenu(room, send) {
  const playing = room.phase === "playing";
  const hosting = room.you === room.leader;
  for (const element of document.querySelectorAll("[data-host-only]")) element.toggleAttribute("hidden", !hosting);
  byId("last-round").hidden = !hosting || !playing || Boolean(room.game?.last_round);
  byId("move-seat").hidden = !seatOf(room, room.you);
  byId("show-seal").hidden = !room.game;
  draw(byId("players"), memberRows(room, send));
  draw(byId("rules-in-play"), ruleLines(room, room.rules));
  drawAvatars(room, send);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {"sound" | "narration"} name
 * @param {() => void} demonstrate
 */
function wireSwitch(name, demonstrate) {
  const box = byId(name, HTMLInputElement);
  box.checked = preferences[name].get();
  box.onchange = () => {
    preferences[name].set(box.checked);
    demonstrate();
  };
}
