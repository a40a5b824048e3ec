/**
 * The organiser's form for tables and rounds, and the line that sums the set-up up. As in a room's settings, a control
 * is named for its option and holds its value as JSON, and each change is sent at once.
 *
 * @import {Rules, Send, Tournament} from "../net/protocol.js"
 * @import {SettingsForm} from "./settings-form.js"
 */

import { byId } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { roundCount } from "../text/tournament-text.js";
import { isControl, showValue } from "./settings-form.js";

export class OptionsForm {
  #form = byId("options", HTMLFormElement);
  #name = byId("options-name", HTMLInputElement);
  /** @type {Record<string, Rules>} */
  #presets = JSON.parse(byId("presets").textContent ?? "");
  /** @type {Tournament | null} */
  #tournament = null;
  #unanswered = 0;
  #cardsAndRules;
  #send;

  /**
   * @param {Send} send
   * @param {SettingsForm} cardsAndRules The room page's form, which here sets the tables' cards and rules.
   */
  constructor(send, cardsAndRules) {
    this.#send = send;
    this.#cardsAndRules = cardsAndRules;
    this.#form.onchange = ({ target }) => isControl(target) && this.#change(target);
    this.#form.onsubmit = (submit) => {
      submit.preventDefault();
      byId("options-dialog", HTMLDialogElement).close();
    };
  }

  /** @param {Tournament} tournament */
  draw(tournament) {
    this.#tournament = tournament;
    const { options, round, phase } = tournament;
    const { settings } = options;
    const rules = typeof settings.rules === "string" ? this.#presets[settings.rules] : settings.rules;
    this.#cardsAndRules.draw({ settings, rules, phase: "waiting", host: true });
    byId("set-up-summary").textContent = summary(tournament);
    if (this.#unanswered) return;

    const nested = Object.entries(settings).map(([name, value]) => [`settings.${name}`, value]);
    const values = { ...options, ...Object.fromEntries(nested) };
    for (const control of [...this.#form.elements].filter(isControl)) {
      if (control !== this.#name) showValue(control, values[control.name]);
    }
    if (document.activeElement !== this.#name) this.#name.value = options.name;
    for (const option of byId("rounds", HTMLSelectElement).options) option.disabled = Number(option.value) < round;
    byId("options-wait").hidden = phase !== "playing";
  }

  /** @param {HTMLInputElement | HTMLSelectElement} control */
  async #change(control) {
    const typed = control === this.#name ? JSON.stringify(control.value) : control.value;
    const value = control.type === "checkbox" ? control.matches(":checked") : JSON.parse(typed);
    const [option, setting] = control.name.split(".");
    const losesNames = option === "animal_names" && value && this.#tournament?.entrants;
    if (losesNames && !confirm(_("Replace everyone's name with an animal's? Their own names won't come back.")))
      return showValue(control, false);
    this.#unanswered++;
    await this.#send({ ConfigureTournament: { [option]: setting ? { [setting]: value } : value } });
    this.#unanswered--;
    if (this.#tournament) this.draw(this.#tournament);
  }
}

/** @param {Tournament} tournament */
function summary({ options }) {
  const { settings, round_seconds: seconds } = options;
  const decks = { cards: _("Playing cards"), pictures: _("Pictures"), words: _("Our own words") };
  const parts = [
    _("Tables of {count}", { count: options.table_size }),
    roundCount(options.rounds),
    seconds && ngettext("{count} minute a round", "{count} minutes a round", Math.ceil(seconds / 60)),
    decks[settings.faces],
    settings.locked && _("Locked"),
  ];
  return parts.filter(Boolean).join(" · ");
}
