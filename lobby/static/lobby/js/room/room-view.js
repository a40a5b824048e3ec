/**
 * The state from which a room's screens are drawn.
 *
 * The chat, the dialogs and the tab's title show `model`, which follows the server at once. The table and the waiting
 * room show `shown`, which follows the animation queue, and so may be a few moves behind.
 *
 * @import {Room, RoomEvent, Send} from "../net/protocol.js"
 * @import {AnimationStep, Cue} from "../table/animation-queue.js"
 * @import {FoldResult, Model} from "./room-model.js"
 *
 * @typedef {{room: Room, events: RoomEvent[], round: Model["round"]}} QueuedUpdate
 */

import { createContext, signal, useContext } from "#preact";
import { hasWords, wordsOf } from "../cards/rank-names.js";
import { ChatState } from "../chat/chat-state.js";
import { followRenames } from "../chat/mutes.js";
import { Narrator } from "../narration/narrator.js";
import { playSound } from "../narration/sound.js";
import { setNarrationDefault, speechInProgress } from "../narration/speech.js";
import { closeDialog } from "../shared/dialog.jsx";
import { preferences, stored } from "../shared/storage.js";
import { AnimationQueue, animationSteps } from "../table/animation-queue.js";
import { GameMedia } from "../table/game-media.js";
import { noteDeal } from "./deal-check.js";
import { rememberAvatars } from "./line-up.js";
import { EMPTY, dealtName, deckOf, hasCompany, isForNonReaders, seatOf } from "./room-model.js";

/** The code of the room that this tab has seen someone else in, or has invited someone to. */
export const sharedRoom = stored("sessionStorage", "shared", "");

/** @param {Room} room A game against the computer needs no chat and no code. */
export function isSolo({ game, code }) {
  return Boolean(game) && sharedRoom.get() !== code;
}

/** @param {Room} room Whether the viewer hands cards over, says “Go Fish!” and draws, by tapping. */
export function playsByHand(room) {
  return preferences.byHand.get() ?? (isForNonReaders(room) || hasWords(deckOf(room)));
}

/** @param {Room} room Whether its moves are spoken on a device whose owner hasn't chosen. */
function speaksByDefault(room) {
  const { game, tournament } = room;
  const madeToBeHeard = game && (game.word_deck?.sentences?.at(-1) || wordsOf(game).some(({ sound }) => sound));
  // A tournament's tables are often in one classroom, where every device would speak at once.
  return isForNonReaders(room) || Boolean(madeToBeHeard && !tournament);
}

export const RoomContext = createContext(/** @type {{view: RoomView, room: Room | null} | null} */ (null));

/** For a component that is drawn only while the viewer is in a room. */
export function useRoom() {
  const { view, room } = useContext(RoomContext) ?? {};
  if (!view || !room) throw new Error("The viewer is in no room");
  return { view, room, send: view.send };
}

export class RoomView {
  model = signal(EMPTY);
  shown = signal(/** @type {QueuedUpdate | null} */ (null));
  animating = signal(false);
  /** The part of a move that is being animated. */
  step = signal(/** @type {(AnimationStep & {room: Room, ms: number}) | null} */ (null));
  /** What the table is waiting for the viewer to do. */
  cue = signal(/** @type {(Cue & {done: () => void}) | null} */ (null));
  live = signal(false);
  /** Whose homework this is, until they have shown by answering that it is theirs. */
  unconfirmed = signal(/** @type {{name: string, avatar: string, deny: () => void} | null} */ (null));
  narrator = new Narrator();
  chat = new ChatState(this.narrator);
  #watchedGame = 0;
  #media = new GameMedia();

  /** @type {AnimationQueue<QueuedUpdate>} */
  #queue = new AnimationQueue({
    begin: ({ events, room }, part) => {
      this.cue.value = null;
      this.narrator.tell(events, room, part);
    },
    cue: (cue, room) => {
      this.step.value = null;
      this.narrator.explainCue(cue, room);
      return new Promise((done) => (this.cue.value = { ...cue, done }));
    },
    animate: (step, room, ms) => {
      this.animating.value = true;
      this.step.value = ms ? { ...step, room, ms } : null;
      this.narrator.addToCaption(step, room);
      if (ms) playSound(step.kind);
    },
    show: (update, finished) => {
      const { room, events } = update;
      [this.shown.value, this.animating.value] = [update, !finished];
      if (room.game && room.phase === "playing") this.#watchedGame = room.game.number;
      if (!finished) return;
      this.step.value = null;
      if (events.some((event) => event.type === "ended" && event.winners.includes(dealtName(room)))) playSound("win");
    },
    speechInProgress,
    picturesLoading: () => this.#media.loading,
    byHand: playsByHand,
    pace: () => (document.hidden ? 0 : preferences.pace.get()),
    wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  });

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  get screen() {
    const room = this.shown.value?.room;
    return room && (room.game && (room.phase === "playing" || this.animating.value) ? "table" : "waiting");
  }

  /** The result to show between games. Someone who sat down after the last game has no use for it. */
  get result() {
    const room = this.shown.value?.room;
    const concerned = room && (dealtName(room) || room.game?.number === this.#watchedGame || !seatOf(room, room.you));
    return concerned ? room.game?.result : null;
  }

  /** A pause takes effect at once, however many moves are still to be shown. */
  get paused() {
    return Boolean(this.model.value.room?.game?.paused);
  }

  /** Whether the table shows the server's latest snapshot, so that an ask can be made from it. */
  get current() {
    const [shown, latest] = [this.shown.value?.room.game, this.model.value.room?.game];
    const upToDate = latest?.number === shown?.number && latest?.turn === shown?.turn;
    return this.live.value && !this.animating.value && upToDate && !this.paused;
  }

  /**
   * @param {Room} room
   * @param {FoldResult} step
   */
  update(room, { model, events, absence }) {
    this.#media.load(deckOf(room), Boolean(absence));
    this.model.value = model;
    if (hasCompany(room) && sharedRoom.get() !== room.code) sharedRoom.set(room.code);
    rememberAvatars(room);
    noteDeal(room, !absence && events.some((event) => event.type === "started"));
    setNarrationDefault(speaksByDefault(room));
    this.chat.follow(events, absence?.missed ?? events, room);
    // Someone who left the table waiting for their tap, and has missed no move, goes on from there.
    if (absence && (!this.cue.value || absence.gap || events.flatMap(animationSteps).length)) {
      const unshown = this.#queue.clear();
      this.cue.value = null;
      this.narrator.recap([...unshown, ...events], { ...absence, missed: [...unshown, ...absence.missed] }, room);
    } else if (room.phase === "waiting" || events.some((event) => event.type === "asked" && event.asker === room.you)) {
      this.narrator.missed.value = [];
    }
    this.#queue.add({ room, round: model.round, events: absence ? [] : events });
  }

  /**
   * Drops whatever was made from players' old names, and is still on show or waiting to be.
   *
   * @param {Room} room
   * @param {string[][]} renamed Each old name, with the new.
   */
  forgetNames(room, renamed) {
    const events = renamed.map(([name, to]) => /** @type {const} */ ({ type: "renamed", seq: room.seq, name, to }));
    followRenames(events, room);
    this.#queue.clear();
    this.narrator.clear();
    this.step.value = this.cue.value = null;
  }

  /** @param {boolean} live */
  setLive(live) {
    this.live.value = live;
  }

  skipToEnd() {
    this.#queue.skip(this.shown.value?.room.game?.seal ?? "");
    // The server may have finished the game already, while its last moves are still being shown here.
    if (this.model.value.room?.game?.skippable) this.send("SkipToEnd", { quiet: true });
  }

  /** Forgets the room, once the viewer is out of it. */
  clear() {
    closeDialog();
    this.#queue.clear();
    this.narrator.clear();
    this.model.value = EMPTY;
    this.shown.value = this.step.value = this.cue.value = null;
  }
}
