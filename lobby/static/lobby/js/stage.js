/**
 * Decides what the room's page shows, and hands each part to the module that draws it.
 *
 * The chat, the settings and the tab's title follow the model at once. The table follows the director.
 *
 * @import {Model, Step} from "./model.js"
 * @import {Room, RoomEvent, Send} from "./protocol.js"
 */

import { keepAwake } from "./awake.js";
import { Chat } from "./chat.js";
import { caption, drawRound, recap, tell } from "./commentary.js";
import { Director } from "./director.js";
import { byId } from "./dom.js";
import { _ } from "./i18n.js";
import { drawLinks } from "./invite.js";
import { closeDialogs, drawMenu, wireMenu } from "./menu.js";
import { animate } from "./motion.js";
import { holdsUpRematch } from "./next-step.js";
import { seatOf } from "./people.js";
import { drawResult, drawSeal, noteLineUp } from "./result.js";
import { SettingsForm } from "./settings.js";
import { play } from "./sound.js";
import { preferences } from "./storage.js";
import { Table } from "./table.js";
import { drawWaiting } from "./waiting.js";

const TITLE = document.title;

/** @typedef {{room: Room, events: RoomEvent[], round: Model["round"]}} Scene */

/**
 * @param {"door" | "connecting" | "waiting" | "table" | "gone"} name
 * @returns {boolean} Whether it wasn't already on show.
 */
export function showScreen(name) {
  if (document.body.dataset.screen === name) return false;
  document.body.dataset.screen = name;
  for (const screen of document.querySelectorAll("main > [id]")) screen.toggleAttribute("hidden", screen.id !== name);
  if (name !== "waiting") closeDialogs();
  scrollTo(0, 0);
  return true;
}

export class Stage {
  /** @type {Scene | null} The one on the screen. */
  #scene = null;
  /** @type {Room | null} */
  #latest = null;
  #performing = false;
  #live = false;
  #watchedGame = 0;
  #promptedTurn = "";
  #settings;
  #table;
  #chat;
  #send;

  /** @type {Director<Scene>} */
  #director = new Director({
    begin: ({ events, room }) => tell(events, room),
    perform: (beat, room, ms) => {
      this.#performing = true;
      if (beat.kind === "ask") this.#drawScene();
      caption(beat, room);
      if (!ms) return;
      animate(beat, room, ms);
      play(beat.kind);
    },
    show: (scene, finished) => {
      [this.#scene, this.#performing] = [scene, !finished];
      this.#drawScene();
      if (finished && scene.events.some((event) => event.type === "ended")) play("win");
    },
    pace: () => (document.hidden ? 0 : preferences.pace.get()),
    wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  });

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#table = new Table(send);
    this.#chat = new Chat(send);
    this.#settings = new SettingsForm(send);
    wireMenu(send);
  }

  /**
   * @param {Room} room
   * @param {Step} step
   */
  update(room, { model: { chat, round }, events, absence }) {
    this.#latest = room;
    keepAwake(true);
    noteLineUp(room);
    const call = room.game?.active === room.you ? _("Your turn!") : holdsUpRematch(room) && _("Play again?");
    document.title = [call ? `🔔 ${call}` : room.code.toUpperCase(), TITLE].join(" · ");
    if (absence) {
      this.#director.cut();
      recap(events, absence, room);
    }
    this.#chat.hear(absence?.missed ?? events, room);
    if (!absence && events.some((event) => event.type === "asked" && event.asker === room.you))
      byId("missed").hidden = true;
    this.#director.add({ room, round, events: absence ? [] : events });
    this.#chat.draw(chat, room);
    this.#settings.draw(room);
    drawMenu(room, this.#send);
    drawLinks(room);
    if (room.game) drawSeal(room.game);
  }

  /** @param {boolean} live */
  setLive(live) {
    this.#live = live;
    this.#drawScene();
  }

  /** The viewer is out of the room. */
  clear() {
    this.#director.cut();
    this.#scene = this.#latest = null;
    document.title = TITLE;
    keepAwake(false);
  }

  #drawScene() {
    if (!this.#scene) return;
    const { room, round } = this.#scene;
    const { game } = room;
    if (!game || (room.phase === "waiting" && !this.#performing)) return this.#drawBetweenGames(room);

    showScreen("table");
    this.#watchedGame = game.number;
    const latest = this.#latest?.game;
    const current = this.#live && !this.#performing && latest?.number === game.number && latest.turn === game.turn;
    this.#table.draw(room, game, current);
    drawRound(round, room);
    const turn = `${game.number} ${game.turn}`;
    if (current && game.active === room.you && turn !== this.#promptedTurn) {
      this.#promptedTurn = turn;
      play("turn");
      this.#table.offerFocus();
    }
  }

  /** @param {Room} room */
  #drawBetweenGames(room) {
    const { game } = room;
    const played = game?.players.some((player) => player.name === room.you);
    // Someone who sat down after the last game has no use for its result.
    const result = played || game?.number === this.#watchedGame || !seatOf(room, room.you) ? game?.result : null;
    byId("result").hidden = byId("result-links").hidden = !result;
    byId("waiting").classList.toggle("after-game", Boolean(result));
    byId("missed").hidden = true;
    if (game && result) drawResult(room, game, result);
    drawWaiting(room, this.#send, Boolean(result));
    if (showScreen("waiting")) byId(result ? "verdict" : "room-heading").focus({ preventScroll: true });
  }
}
