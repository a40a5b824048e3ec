/**
 * The room's dialogs, and the menu that leads to them.
 *
 * @import {AddBot, Room, Send} from "../net/protocol.js"
 */

import { byId, draw } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { seatOf } from "../state/room-model.js";
import { preferences } from "../state/storage.js";
import { initDialogs } from "./dialogs.js";
import { chooseMember } from "./member-dialog.js";
import { memberRows, scoreAndBans } from "./member-list.js";
import { playSound } from "./sound.js";
import { narrationIsOn, setNarration, speak } from "./speech.js";
import { drawAvatars, ruleLines } from "./waiting-room.js";

/** @param {Send} send */
export function initMenu(send) {
  initDialogs((opener) => {
    const member = opener.closest("[data-member]")?.getAttribute("data-member");
    if (member) chooseMember(member);
    byId("narration", HTMLInputElement).checked = narrationIsOn();
  });
  byId("move-seat").onclick = byId("new-handover").onclick = () => send("OfferSeat");
  byId("pause").onclick = () => send("Pause");
  byId("resume").onclick = () => send("Resume");
  byId("last-round").onclick = () =>
    confirm(_("Give everyone one more turn, then count the books?")) && send("LastRound");
  byId("add-bot").onsubmit = (event) => {
    event.preventDefault();
    const level = /** @type {AddBot["level"]} */ (byId("bot-level", HTMLSelectElement).value);
    send({ AddBot: { bot_type: "SimpleBot", level } });
  };
  byId("missed-close").onclick = () => (byId("missed").hidden = true);

  const [sound, narration] = ["sound", "narration"].map((id) => byId(id, HTMLInputElement));
  sound.checked = preferences.sound.get();
  sound.onchange = () => {
    preferences.sound.set(sound.checked);
    playSound("turn");
  };
  narration.onchange = () => {
    setNarration(narration.checked);
    speak(_("Go Fish!"));
  };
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
  byId("pause").hidden = !hosting || !playing || Boolean(room.game?.paused);
  byId("resume").hidden = !hosting || !room.game?.paused;
  byId("narration", HTMLInputElement).checked = narrationIsOn();
  byId("move-seat").hidden = !seatOf(room, room.you);
  byId("show-seal").hidden = !room.game;
  draw(byId("players"), memberRows(room, send));
  draw(byId("players-score-and-bans"), scoreAndBans(room, send));
  draw(byId("rules-in-play"), ruleLines(room));
  drawAvatars(room, send);
}
