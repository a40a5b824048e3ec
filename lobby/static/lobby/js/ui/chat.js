/**
 * The chat: beside the table on a wide screen, and behind a button with an unread count on a narrow one.
 *
 * The text field is never redrawn, so that a character being composed with an input method isn't disturbed.
 *
 * @import {EventOf, Room, RoomEvent, Say, Send} from "../net/protocol.js"
 * @import {Model} from "../state/room-model.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { isHidden, isMuted, mutedNames, setMuted } from "../state/mutes.js";
import { isForNonReaders } from "../state/room-model.js";
import { PHRASES, PHRASE_PICTURES, chatText, eventText } from "../text/event-text.js";
import { announce } from "./announcements.js";
import { avatar } from "./player-badges.js";
import { playSound } from "./sound.js";
import { speak, speechInProgress } from "./speech.js";
import { nameLabel } from "./untranslated.js";

const REACTION_MS = 3000;

export class Chat {
  #unread = 0;
  #redraw = () => {};
  #send;
  #onClosed;

  /**
   * @param {Send} send
   * @param {() => void} onClosed
   */
  constructor(send, onClosed) {
    this.#send = send;
    this.#onClosed = onClosed;
    const field = byId("chat-text", HTMLInputElement);
    byId("chat-form").onsubmit = async (event) => {
      event.preventDefault();
      const text = field.value;
      if (!text.trim()) return;
      field.value = "";
      if (await send({ Say: { text } })) field.value ||= text;
    };
    // In Safari, the Enter that confirms an input method's text has `isComposing` false, and only code 229 marks it.
    field.onkeydown = (key) => {
      if (key.key === "Enter" && !key.isComposing && key.keyCode === 229) key.preventDefault();
    };
    byId("chat-toggle").onclick = () => this.#setOpen(!byId("sidebar").classList.contains("open"));
    byId("chat-close").onclick = () => this.#setOpen(false);
    byId("sidebar").onkeydown = (key) => void (key.key === "Escape" && !key.isComposing && this.#setOpen(false));
  }

  /**
   * @param {RoomEvent[]} events Those that have just happened.
   * @param {Room} room
   */
  notify(events, room) {
    for (const event of events) {
      if (event.type !== "said" || isHidden(event, room)) continue;
      const asPicture = event.phrase && isForNonReaders(room);
      if (asPicture) showReaction(event, room);
      if (event.name === room.you) continue;
      announce([eventText(event, room)]);
      playSound("chat");
      if (!asPicture && !byId("chat-log").offsetParent) this.#unread++;
    }
  }

  /**
   * @param {Model["chat"]} chat
   * @param {Room} room
   */
  draw(chat, room) {
    this.#redraw = () => this.draw(chat, room);
    const mode = room.settings.chat;
    const pictures = isForNonReaders(room);
    this.#drawPhrases(pictures);
    byId("chat-toggle").classList.toggle("pictures", pictures && mode !== "off");
    byId("chat-form").hidden = mode !== "free";
    byId("phrases").hidden = mode === "off";
    byId("chat-off").hidden = mode !== "off";
    byId("unread").textContent = this.#unread ? String(this.#unread) : "";
    const label = this.#unread ? ngettext("Chat, {count} unread", "Chat, {count} unread", this.#unread) : _("Chat");
    byId("chat-toggle").setAttribute("aria-label", label);

    const log = byId("chat-log");
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    draw(
      log,
      chat.filter((line) => !isHidden(line, room)).map((line) => chatLine(line, pictures)),
    );
    if (following) log.scrollTop = log.scrollHeight;
    const others = [...room.seats.filter((seat) => !seat.level), ...room.watchers].filter(
      ({ name }) => name !== room.you,
    );
    const names = new Set([...others.map(({ name }) => name), ...mutedNames(room)]);
    draw(
      byId("mutes"),
      [null, ...names].map((name) => this.#muteSwitch(room, name)),
    );
  }

  /** Folds the chat away, where it is a sheet over the table. */
  close() {
    if (byId("sidebar").classList.contains("open")) this.#setOpen(false);
  }

  /** @param {boolean} pictures */
  #drawPhrases(pictures) {
    const phrases = /** @type {[NonNullable<Say["phrase"]>, string][]} */ (Object.entries(PHRASES));
    const buttons = phrases.map(([phrase, words]) => {
      const onclick = () => {
        this.#send({ Say: { phrase } });
        if (pictures) this.close();
      };
      return pictures
        ? h("button.reaction", { "aria-label": words, title: words, onclick }, PHRASE_PICTURES[phrase])
        : h("button.chip", { "data-repeatable": true, onclick }, words);
    });
    draw(byId("phrases"), buttons);
  }

  /**
   * @param {Room} room
   * @param {string | null} name Null for everyone.
   */
  #muteSwitch(room, name) {
    const on = isMuted(room, name);
    const onclick = () => {
      setMuted(room, name, !on);
      this.#redraw();
    };
    const label = _("Mute {name}", { name: name ?? _("Everyone") });
    const attributes = { "data-key": name, "aria-label": label, "aria-pressed": String(on), onclick };
    return h("button.chip", attributes, name === null ? _("Everyone") : nameLabel(name));
  }

  /** @param {boolean} open */
  #setOpen(open) {
    byId("sidebar").classList.toggle("open", open);
    byId("chat-toggle").setAttribute("aria-expanded", String(open));
    this.#unread = 0;
    this.#redraw();
    byId("chat-log").scrollTop = byId("chat-log").scrollHeight;
    byId(open ? "chat-close" : "chat-toggle").focus();
    if (!open) this.#onClosed();
  }
}

/**
 * Shows a phrase as a large picture beside its speaker's animal, and says it unless a move is being spoken.
 *
 * @param {EventOf<"said">} line
 * @param {Room} room
 */
function showReaction(line, room) {
  const speaker = [...room.seats, ...room.watchers].find(({ name }) => name === line.name);
  const bubble = h("div.reaction-bubble", {}, avatar(speaker), PHRASE_PICTURES[line.phrase ?? ""]);
  byId("reactions").replaceChildren(bubble);
  setTimeout(() => bubble.remove(), REACTION_MS);
  if (!speechInProgress()) speak(eventText(line, room));
}

/**
 * @param {EventOf<"said">} line
 * @param {boolean} pictures
 */
function chatLine(line, pictures) {
  const speaker = h("bdi.speaker", { translate: line.name && "no" }, line.name ?? _("Someone"));
  const picture = pictures && line.phrase && h("span.emoji", { "aria-hidden": "true" }, PHRASE_PICTURES[line.phrase]);
  const attributes = { "data-key": line.seq, "data-colour": line.colour };
  return h("li", attributes, picture, speaker, " ", h("bdi", {}, chatText(line)));
}
