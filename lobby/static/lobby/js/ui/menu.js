/**
 * The room's dialogs, and the menu that leads to them.
 *
 * @import {AddBot, Room, Send} from "../net/protocol.js"
 */

import { byId, draw } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { seatOf } from "../state/room-model.js";
import { preferences } from "../state/storage.js";
import { playSound, speak } from "./sound.js";
import { drawAvatars, memberRows, ruleLines } from "./waiting-room.js";

/** @param {Send} send */
export function initMenu(send) {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    // A click's target is the dialog element itself only when the click is on its backdrop.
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
    const level = /** @type {AddBot["level"]} */ (byId("bot-level", HTMLSelectElement).value);
    send({ AddBot: { bot_type: "SimpleBot", level } });
  };
  byId("missed-close").onclick = () => (byId("missed").hidden = true);

  initSwitch("sound", () => playSound("turn"));
  initSwitch("narration", () => speak(_("Go Fish!")));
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
  draw(byId("rules-in-play"), ruleLines(room));
  drawAvatars(room, send);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {"sound" | "narration"} name
 * @param {() => void} demonstrate
 */
function initSwitch(name, demonstrate) {
  const box = byId(name, HTMLInputElement);
  box.checked = preferences[name].get();
  box.onchange = () => {
    preferences[name].set(box.checked);
    demonstrate();
  };
}
