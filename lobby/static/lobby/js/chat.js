/**
 * The chat: beside the table on a wide screen, and folded behind an unread count on a narrow one.
 *
 * The text field is part of the page and is never redrawn, so a character being composed in it isn't disturbed.
 *
 * @import {Model} from "./model.js"
 * @import {EventOf, Room, RoomEvent, Send} from "./protocol.js"
 */

import { announce } from "./commentary.js";
import { byId, draw, h } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { play } from "./sound.js";
import { stored } from "./storage.js";
import { PHRASES, chatText, sentence } from "./story.js";

const MAX_MUTED = 60;
/** Each is a room's code, then a space and a name, or a star for everyone in it. */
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
    // Safari ends the composition before the Enter that ended it, and marks that key with 229 alone.
    field.onkeydown = (key) => {
      if (key.key === "Enter" && !key.isComposing && key.keyCode === 229) key.preventDefault();
    };
    const phrases = Object.entries(PHRASES);
    draw(
      byId("phrases"),
      phrases.map(([phrase, words]) => h("button.chip", { onclick: () => send({ Say: { phrase } }) }, words)),
    );
    byId("chat-toggle").onclick = () => this.#unfold(!byId("side").classList.contains("open"));
    byId("chat-close").onclick = () => this.#unfold(false);
    byId("side").onkeydown = (key) => void (key.key === "Escape" && !key.isComposing && this.#unfold(false));
  }

  /**
   * @param {RoomEvent[]} events Those that have just happened.
   * @param {Room} room
   */
  hear(events, room) {
    for (const event of events) {
      if (event.type !== "said" || event.name === room.you || !audible(event, room)) continue;
      announce([sentence(event, room)]);
      play("chat");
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
    draw(log, chat.filter((line) => audible(line, room)).map(chatLine));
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
  #unfold(open) {
    byId("side").classList.toggle("open", open);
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
function audible({ name }, { code, you }) {
  return name === you || !muted.get().some((key) => key === `${code}*` || key === `${code} ${name}`);
}

/** @param {EventOf<"said">} line */
function chatLine(line) {
  const speaker = h("bdi.speaker", {}, line.name ?? _("Someone"));
  return h("li", { "data-key": line.seq, "data-colour": line.colour }, speaker, " ", h("bdi", {}, chatText(line)));
}
