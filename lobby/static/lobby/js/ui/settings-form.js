/**
 * The host's settings form. A control is named for its setting, "rules.refill" for an option of the rules, and holds
 * its value as JSON. Each change is sent at once, and the form then shows what the server has.
 *
 * @import {Room, Send} from "../net/protocol.js"
 *
 * @typedef {Pick<Room, "settings" | "rules" | "phase" | "host">} Configurable A room, or all of a tournament's tables.
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { preferences } from "../state/storage.js";
import { refusalText } from "../text/error-text.js";
import { RANKS } from "../text/rank-names.js";
import { cardFace } from "./cards.js";

export class SettingsForm {
  #dialog = byId("settings-dialog", HTMLDialogElement);
  #form = byId("settings", HTMLFormElement);
  #words = byId("words", HTMLTextAreaElement);
  /** The same setting as in the form, on the waiting room's screen. */
  #quickKept = byId("quick-kept", HTMLInputElement);
  /** @type {Configurable | null} */
  #room = null;
  /** "Our own words" is selected but no words are saved. The server would refuse that, so it isn't sent yet. */
  #awaitingWords = false;
  #unanswered = 0;
  #savedWords = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#form.onchange = ({ target }) => isControl(target) && this.#change(target);
    this.#quickKept.onchange = () => this.#change(this.#quickKept);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#useWords();
    };
    this.#words.oninput = () => {
      byId("words-remembered").hidden = true;
      this.#showProblem("");
    };
    this.#dialog.oncancel = (event) => this.#beforeClosing(event);
    this.#dialog.onclick = (event) => {
      const { target } = event;
      if (target === this.#dialog || (target instanceof Element && target.closest("[data-closes]")))
        this.#beforeClosing(event);
    };
    byId("quick-words").onclick = () => byId("own-words").click();
    draw(byId("sample-cards"), cardFace("QH"));
    draw(byId("sample-pictures"), cardFace("3", { faces: "pictures", words: [] }));
    draw(byId("sample-words"), cardFace("2", { faces: "words", words: ["abc"] }));
  }

  /** @param {Configurable} room */
  draw(room) {
    this.#room = room;
    if (this.#unanswered) return;
    const { settings } = room;
    if (settings.faces === "words") this.#awaitingWords = false;
    const faces = this.#awaitingWords ? "words" : settings.faces;
    const options = Object.entries(room.rules).map(([name, value]) => [`rules.${name}`, value]);
    const values = { ...settings, ...Object.fromEntries(options), faces };
    for (const control of [...this.#form.elements, this.#quickKept].filter(isControl))
      showValue(control, values[control.name]);

    for (const fields of this.#form.querySelectorAll("fieldset[data-between-games]")) {
      fields.toggleAttribute("disabled", room.phase === "playing");
    }
    const playing = room.phase === "playing";
    byId("settings-wait").hidden = !playing;
    // In mid-game the host can choose between a stand-in and waiting, but not whether leaving ends the game.
    for (const option of byId("on-leave", HTMLSelectElement).options) {
      option.disabled = playing && (option.value === '"end"') !== (settings.on_leave === "end");
    }
    for (const box of document.querySelectorAll('[name="kept"]'))
      box.toggleAttribute("disabled", settings.kept && !room.host);
    byId("listed-but-locked").hidden = !(settings.listed && settings.locked);
    byId("words-editor").hidden = faces !== "words";
    byId("deck-size").hidden = faces === "words";
    const saved = settings.words.join("\n");
    if (saved !== this.#savedWords) this.#words.value = this.#savedWords = saved;
    const deck = { ...settings, faces: /** @type {const} */ ("words") };
    const previews = settings.words.map((word, place) => h("li", { "aria-label": word }, cardFace(RANKS[place], deck)));
    draw(byId("words-preview"), previews);
  }

  /** @param {HTMLInputElement | HTMLSelectElement} control */
  #change(control) {
    const value = control.type === "checkbox" ? control.matches(":checked") : JSON.parse(control.value);
    const [setting, option] = control.name.split(".");
    const question = _("Stop keeping this room? Its link and score will be gone once everyone has left.");
    if (setting === "kept" && !value && !confirm(question)) return showValue(control, true);
    if (setting === "faces") this.#awaitingWords = value === "words" && !this.#savedWords;
    if (setting === "faces" && this.#awaitingWords) this.#askForWords();
    else this.#configure({ [setting]: option ? { [option]: value } : value });
  }

  #askForWords() {
    if (this.#room) this.draw(this.#room);
    if (this.#words.value) return;
    this.#words.value = preferences.words.get();
    byId("words-remembered").hidden = !this.#words.value;
  }

  /**
   * Saves any words left in the text box before the dialog closes, and keeps it open if the server refuses them.
   *
   * @param {Event} event
   */
  async #beforeClosing(event) {
    const typed = this.#words.value.trim();
    const editing = !byId("words-editor").hidden && this.#words.matches(":enabled");
    if (editing && typed && typed !== this.#savedWords) {
      event.preventDefault();
      event.stopPropagation();
      if (await this.#useWords()) this.#dialog.close();
    } else {
      this.#awaitingWords = false;
      this.#words.value = this.#savedWords;
      this.#showProblem("");
      if (this.#room) this.draw(this.#room);
    }
  }

  /** @returns {Promise<boolean>} Whether the server accepted the words. */
  async #useWords() {
    const words = this.#words.value;
    const refused = await this.#configure({ words, faces: "words" }, { quiet: true });
    this.#showProblem(refused ? refusalText(refused) : "");
    if (refused) {
      this.#words.focus();
      byId("words-problem").scrollIntoView({ block: "nearest" });
    } else {
      preferences.words.set(words);
    }
    return !refused;
  }

  /** @param {string} problem */
  #showProblem(problem) {
    byId("words-problem").textContent = problem;
    this.#words.ariaInvalid = String(Boolean(problem));
  }

  /**
   * @param {Record<string, unknown>} change
   * @param {{quiet?: boolean}} [options]
   */
  async #configure(change, options) {
    this.#unanswered++;
    const refused = await this.#send({ Configure: change }, options);
    this.#unanswered--;
    if (this.#room) this.draw(this.#room);
    return refused;
  }
}

/** @param {unknown} element */
export function isControl(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {unknown} value
 */
export function showValue(control, value) {
  const json = JSON.stringify(value);
  if (control instanceof HTMLInputElement) {
    control.checked = control.type === "checkbox" ? value === true : control.value === json;
    return;
  }
  // Another client may have chosen a number that the list doesn't offer.
  if (![...control.options].some((option) => option.value === json)) control.add(new Option(json, json));
  control.value = json;
}
