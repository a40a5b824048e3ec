/**
 * The host's settings dialog. Done sends all that was changed in it as one `Configure`.
 *
 * @import {Room, Rules, Send, Settings} from "../net/protocol.js"
 *
 * @typedef {Pick<Room, "settings" | "phase" | "host">} Configurable A room, or all of a tournament's tables.
 */

import { byId, draw } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { cardFace } from "./cards.js";
import { DeckChooser } from "./deck-chooser.js";
import { DialogForm, dotted, nested } from "./dialog-form.js";
import { entryCard } from "./entry-card.js";

export class SettingsForm {
  #form = new DialogForm("settings", { onChange: (name) => this.#changed(name), save: () => this.#save() });
  #chooser = new DeckChooser(() => this.#deckChosen());
  /** The same setting as in the form, on the waiting room's screen, where it is sent at once. */
  #quickKept = byId("quick-kept", HTMLInputElement);
  /** @type {Record<string, Rules>} */
  #presets = JSON.parse(byId("presets").textContent ?? "");
  /** @type {Configurable | null} */
  #room = null;
  #rulesAreTheDecks = false;
  #keptUnanswered = 0;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#quickKept.onchange = () => this.#setKept(this.#quickKept.checked);
    byId("quick-words").onclick = () => byId("own-words").click();
    for (const opener of document.querySelectorAll('[data-opens="settings-dialog"]'))
      opener.addEventListener("click", () => this.#chooser.list());
    draw(byId("sample-cards"), cardFace("QH"));
    draw(byId("sample-pictures"), cardFace("3", { faces: "pictures" }));
    draw(byId("sample-words"), entryCard(["abc"], []));
  }

  /** @param {Configurable} room */
  draw(room) {
    this.#room = room;
    const { settings } = room;
    const rules = this.#rules(settings);
    const preset = Object.keys(this.#presets).find((name) => sameRules(this.#presets[name], rules));
    const faces = this.#faces(settings);
    const shown = { ...settings, ...this.#form.changes, ...dotted("rules", rules), rules: preset, faces };
    this.#form.show(shown);
    this.#chooser.draw(settings, faces === "deck");
    if (!this.#keptUnanswered) this.#quickKept.checked = settings.kept;

    const playing = room.phase === "playing";
    for (const fields of document.querySelectorAll("[data-between-games]")) fields.toggleAttribute("disabled", playing);
    byId("settings-wait").hidden = !playing;
    // In mid-game the host can choose between a stand-in and waiting, but not whether leaving ends the game.
    for (const option of byId("on-leave", HTMLSelectElement).options) {
      option.disabled = playing && (option.value === '"end"') !== (settings.on_leave === "end");
    }
    for (const box of document.querySelectorAll('[name="kept"]'))
      box.toggleAttribute("disabled", settings.kept && !room.host);
    byId("listed-but-locked").hidden = !(shown.listed && shown.locked);
    byId("newly-listed").hidden = !shown.listed || settings.listed;
  }

  /**
   * The rules as the form shows them: a preset, and the options that were changed after it was chosen.
   *
   * @param {Settings} settings
   * @returns {Rules}
   */
  #rules(settings) {
    const { rules: chosen, ...others } = this.#form.changes;
    const preset = typeof chosen === "string" ? chosen : settings.rules;
    const rules = typeof preset === "string" ? this.#presets[preset] : preset;
    // As on the server, the rules that came with the room's deck of families go with it.
    const leavesFamilies =
      settings.deck?.kind === "families" && this.#faces(settings) === "deck" && this.#chooser.kind !== "families";
    const { ask_for, pond, after_miss } =
      !chosen && leavesFamilies && rules.ask_for === "card" ? this.#presets.standard : rules;
    return { ...rules, ask_for, pond, after_miss, ...nested(others).rules };
  }

  /** @param {Settings} settings */
  #faces(settings) {
    return this.#form.changes.faces ?? settings.faces;
  }

  /** @param {string} [name] */
  #changed(name) {
    const { changes } = this.#form;
    if (!name) this.#chooser.reset();
    if (!name || name.startsWith("rules")) this.#rulesAreTheDecks = false;
    if (name === "rules") for (const each in changes) if (each.startsWith("rules.")) delete changes[each];
    if (this.#room) this.draw(this.#room);
  }

  /** A deck of families brings its rules, and takes them away again if the host moves on to another deck. */
  #deckChosen() {
    if (!this.#room) return;
    const { changes } = this.#form;
    if (this.#rulesAreTheDecks) delete changes.rules;
    const brings = this.#chooser.kind === "families" && this.#rules(this.#room.settings).ask_for !== "card";
    if (brings) changes.rules = "families";
    this.#changed(brings ? "rules" : "deck");
    this.#rulesAreTheDecks = brings;
  }

  /** @returns {Promise<boolean>} */
  async #save() {
    if (!this.#room) return true;
    const { settings } = this.#room;
    const usesDeck = this.#room.phase !== "playing" && this.#faces(settings) === "deck";
    if (usesDeck && !(await this.#chooser.confirm())) return false;
    const chosen = { ...this.#form.changes, ...(usesDeck && this.#chooser.setting) };
    const saved = /** @type {Record<string, unknown>} */ ({ ...settings });
    const changed = Object.entries(chosen).filter(([name, value]) => value !== saved[name]);
    if (!changed.length) return true;
    /** @type {Record<string, unknown>} */
    const change = Object.fromEntries(changed.filter(([name]) => !name.startsWith("rules")));
    // A deck of families would otherwise bring its own rules, whatever the form shows.
    if (changed.some(([name]) => name.startsWith("rules") || name === "deck")) change.rules = this.#rules(settings);
    if (change.kept === false && !confirmNotKept()) return false;
    return !(await this.#send({ Configure: change }));
  }

  /** @param {boolean} kept */
  async #setKept(kept) {
    this.#keptUnanswered++;
    if (kept || confirmNotKept()) await this.#send({ Configure: { kept } });
    this.#keptUnanswered--;
    if (this.#room) this.draw(this.#room);
  }
}

function confirmNotKept() {
  return confirm(_("Stop keeping this room? Its link and score will be gone once everyone has left."));
}

/**
 * @param {Rules} these
 * @param {Rules} those
 */
function sameRules(these, those) {
  return Object.entries(these).every(([option, value]) => those[/** @type {keyof Rules} */ (option)] === value);
}
