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
import { stored } from "../state/storage.js";
import { PHRASES, chatText, eventText } from "../text/event-text.js";
import { announce } from "./announcements.js";
import { playSound } from "./sound.js";

const MAX_MUTED = 60;
/** Who is muted: "CODE Name" for one person in a room, or "CODE*" for everyone in it. */
const muted = stored("sessionStorage", "muted", /** @type {string[]} */ ([]));

export class Chat {
  #unread = 0;
  #redraw = () => {};

  /** @param {Send} send */
  constructor(send) {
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
    const phrases = /** @type {[Say["phrase"], string][]} */ (Object.entries(PHRASES));
    draw(
      byId("phrases"),
      phrases.map(([phrase, words]) => h("button.chip", { onclick: () => send({ Say: { phrase } }) }, words)),
    );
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
      if (event.type !== "said" || event.name === room.you || !isUnmuted(event, room)) continue;
      announce([eventText(event, room)]);
      playSound("chat");
      if (!byId("chat-log").offsetParent) this.#unread++;
    }
  }

  /**
   * @param {Model["chat"]} chat
   * @param {Room} room
   */
  draw(chat, room) {
    this.#redraw = () => this.draw(chat, room);
    const mode = room.settings.chat;
    byId("chat-form").hidden = mode !== "free";
    byId("phrases").hidden = mode === "off";
    byId("chat-off").hidden = mode !== "off";
    byId("unread").textContent = this.#unread ? String(this.#unread) : "";
    const label = this.#unread ? ngettext("Chat, {count} unread", "Chat, {count} unread", this.#unread) : _("Chat");
    byId("chat-toggle").setAttribute("aria-label", label);

    const log = byId("chat-log");
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    draw(log, chat.filter((line) => isUnmuted(line, room)).map(chatLine));
    if (following) log.scrollTop = log.scrollHeight;
    const others = [...room.seats.filter((seat) => !seat.level), ...room.watchers].filter(
      ({ name }) => name !== room.you,
    );
    const switches = others.map(({ name }) => this.#muteSwitch(`${room.code} ${name}`, name));
    draw(byId("mutes"), this.#muteSwitch(`${room.code}*`, _("Everyone")), switches);
  }

  /**
   * @param {string} key
   * @param {string} name
   */
  #muteSwitch(key, name) {
    const on = muted.get().includes(key);
    const flip = () => {
      muted.set(on ? muted.get().filter((each) => each !== key) : [...muted.get(), key].slice(-MAX_MUTED));
      this.#redraw();
    };
    const label = _("Mute {name}", { name });
    return h("button.chip", { "data-key": key, "aria-label": label, "aria-pressed": String(on), onclick: flip }, name);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    byId("sidebar").classList.toggle("open", open);
    byId("chat-toggle").setAttribute("aria-expanded", String(open));
    this.#unread = 0;
    this.#redraw();
    byId("chat-log").scrollTop = byId("chat-log").scrollHeight;
    byId(open ? "chat-close" : "chat-toggle").focus();
  }
}

/**
 * @param {EventOf<"said">} line
 * @param {Room} room
 */
function isUnmuted({ name }, { code, you }) {
  return name === you || !muted.get().some((key) => key === `${code}*` || key === `${code} ${name}`);
}

/** @param {EventOf<"said">} line */
function chatLine(line) {
  const speaker = h("bdi.speaker", {}, line.name ?? _("Someone"));
  return h("li", { "data-key": line.seq, "data-colour": line.colour }, speaker, " ", h("bdi", {}, chatText(line)));
}
