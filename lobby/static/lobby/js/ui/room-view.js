/**
 * Decides which screen the room page shows, and hands each part of it to the module that draws that part.
 *
 * The chat, the menu, the settings and the tab's title show each Update at once. The table and the waiting room show it
 * when the animation queue reaches it, so they may be a few moves behind the server.
 *
 * @import {Room, RoomEvent, Send} from "../net/protocol.js"
 * @import {FoldResult, Model} from "../state/room-model.js"
 */

import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { keepAwake } from "../lib/wake-lock.js";
import { noteDeal } from "../state/deal-check.js";
import { followRenames } from "../state/mutes.js";
import { dealtName, isForNonReaders, isOwnTurn, seatOf } from "../state/room-model.js";
import { preferences } from "../state/storage.js";
import { AnimationQueue } from "./animation-queue.js";
import { announceEvents, announceQuestion, drawLatestAsks, showCaption, showRecap } from "./announcements.js";
import { animate } from "./card-animations.js";
import { Chat } from "./chat.js";
import { drawDeal } from "./deal-dialog.js";
import { closeDialogs } from "./dialogs.js";
import { drawResult, rememberAvatars } from "./game-result.js";
import { drawLinks } from "./invite-links.js";
import { drawMemberDialog } from "./member-dialog.js";
import { drawMenu, initMenu } from "./menu.js";
import { SettingsForm } from "./settings-form.js";
import { playSound } from "./sound.js";
import { setNarrationDefault, speechInProgress } from "./speech.js";
import { drawTableStatus } from "./table-status.js";
import { Table } from "./table.js";
import { holdsUpRematch } from "./waiting-room-actions.js";
import { drawWaitingRoom } from "./waiting-room.js";

const TITLE = document.title;

/** @typedef {{room: Room, events: RoomEvent[], round: Model["round"]}} QueuedUpdate */

/**
 * @param {"join-screen" | "connecting" | "waiting" | "table" | "gone" | "create" | "tournament"} name
 * @returns {boolean} Whether the screen changed.
 */
export function showScreen(name) {
  if (document.body.dataset.screen === name) return false;
  document.body.dataset.screen = name;
  for (const screen of document.querySelectorAll("main > [id]")) screen.toggleAttribute("hidden", screen.id !== name);
  if (name !== "waiting") closeDialogs();
  scrollTo(0, 0);
  return true;
}

export class RoomView {
  /** @type {QueuedUpdate | null} The update that the table or the waiting room shows. */
  #shown = null;
  /** @type {Room | null} */
  #latest = null;
  #animating = false;
  /** What the viewer has been asked for, while they have a moment to look for it. */
  #lookingFor = "";
  #live = false;
  #watchedGame = 0;
  #promptedTurn = "";
  #onTableDone;
  #table;
  #chat;
  #send;

  /** @type {AnimationQueue<QueuedUpdate>} */
  #queue = new AnimationQueue({
    question: (ask, room) => {
      [this.#animating, this.#lookingFor] = [true, ask.rank];
      this.#drawShown();
      announceQuestion(ask, room);
    },
    begin: ({ events, room }, hurried, questioned) => {
      this.#lookingFor = "";
      announceEvents(events, room, hurried, questioned);
    },
    speechInProgress,
    animate: (step, room, ms) => {
      this.#animating = true;
      if (step.kind === "ask") this.#drawShown();
      showCaption(step, room);
      if (!ms) return;
      animate(step, room, ms);
      playSound(step.kind);
    },
    show: (update, finished) => {
      [this.#shown, this.#animating] = [update, !finished];
      this.#drawShown();
      const ended = finished && update.events.find((event) => event.type === "ended");
      if (ended && ended.winners.includes(dealtName(update.room))) playSound("win");
    },
    pace: () => (document.hidden ? 0 : preferences.pace.get()),
    wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  });

  /**
   * @param {Send} send
   * @param {() => void} [onTableDone] A tournament's table has no waiting room, so its page then shows its own screen.
   */
  constructor(send, onTableDone) {
    this.#onTableDone = onTableDone;
    this.#send = send;
    this.#table = new Table(send);
    const returnFocus = () => this.#table.focusHand({ fromBar: true });
    document.addEventListener("close", returnFocus, { capture: true });
    this.#chat = new Chat(send, returnFocus);
    this.settings = new SettingsForm(send);
    initMenu(send);
  }

  /**
   * @param {Room} room
   * @param {FoldResult} step
   */
  update(room, { model: { chat, round }, events, absence }) {
    this.#latest = room;
    keepAwake(true);
    rememberAvatars(room);
    noteDeal(room, !absence && events.some((event) => event.type === "started"));
    followRenames(events, room);
    setNarrationDefault(isForNonReaders(room));
    const prompt = isOwnTurn(room) ? _("Your turn!") : holdsUpRematch(room) && _("Play again?");
    document.title = [prompt ? `🔔 ${prompt}` : (room.tournament ?? room.code).toUpperCase(), TITLE].join(" · ");
    if (absence) {
      this.#queue.clear();
      showRecap(events, absence, room);
    }
    this.#chat.notify(absence?.missed ?? events, room);
    if (!absence && events.some((event) => event.type === "asked" && event.asker === room.you))
      byId("missed").hidden = true;
    this.#table.quiz.update(room);
    this.#queue.add({ room, round, events: absence ? [] : events });
    this.#chat.draw(chat, room);
    drawMenu(room, this.#send);
    drawMemberDialog(room, this.#send);
    if (!room.tournament) {
      this.settings.draw(room);
      drawLinks(room);
    }
    this.#drawStatus();
    if (room.game) drawDeal(room, room.game);
  }

  /** @param {boolean} live */
  setLive(live) {
    this.#live = live;
    this.#drawShown();
  }

  /** Forgets the room, once the viewer is out of it. */
  clear() {
    this.#queue.clear();
    this.#shown = this.#latest = null;
    this.#promptedTurn = "";
    document.title = TITLE;
    keepAwake(false);
  }

  #drawShown() {
    if (!this.#shown) return;
    const { room, round } = this.#shown;
    const { game } = room;
    if (!game || (room.phase === "waiting" && !this.#animating)) return this.#drawBetweenGames(room);

    if (showScreen("table")) this.#chat.close();
    this.#drawStatus();
    this.#watchedGame = game.number;
    const latest = this.#latest?.game;
    const upToDate = latest?.number === game.number && latest.turn === game.turn;
    const current = this.#live && !this.#animating && upToDate && !latest.paused;
    this.#table.draw(room, game, current, this.#lookingFor);
    drawLatestAsks(round, room);
    const turn = `${game.number} ${game.turn}`;
    if (current && game.active === room.you && turn !== this.#promptedTurn) {
      this.#promptedTurn = turn;
      playSound("turn");
      this.#table.focusHand();
      this.#table.quiz.resume();
    }
  }

  #drawStatus() {
    const shown = this.#shown?.room;
    if (!this.#latest || !shown?.game) return;
    const { seal } = shown.game;
    drawTableStatus(this.#latest, shown, this.#send, () => {
      this.#queue.skip(seal);
      // The server may have finished the game already, while its last moves are still being shown here.
      if (this.#latest?.game?.skippable) this.#send("SkipToEnd", { quiet: true });
    });
  }

  /** @param {Room} room */
  #drawBetweenGames(room) {
    const { game } = room;
    const played = dealtName(room);
    // Someone who sat down after the last game has no use for its result.
    const result = played || game?.number === this.#watchedGame || !seatOf(room, room.you) ? game?.result : null;
    byId("result").hidden = byId("result-links").hidden = !result;
    byId("waiting").classList.toggle("after-game", Boolean(result));
    byId("missed").hidden = true;
    if (game && result) drawResult(room, game, result);
    if (room.tournament) return this.#onTableDone?.();
    drawWaitingRoom(room, this.#send, Boolean(result));
    if (showScreen("waiting")) byId(result ? "verdict" : "room-heading").focus({ preventScroll: true });
  }
}
