/**
 * The organiser's dialog for tables and rounds, and the line that sums the set-up up.
 *
 * @import {Send, Tournament} from "../net/protocol.js"
 * @import {SettingsForm} from "./settings-form.js"
 */

import { byId } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { roundCount } from "../text/tournament-text.js";
import { DialogForm, dotted, nested } from "./dialog-form.js";

export class OptionsForm {
  #form = new DialogForm("options", {
    onChange: () => this.#tournament && this.draw(this.#tournament),
    save: () => this.#save(),
  });
  /** @type {Tournament | null} */
  #tournament = null;
  #cardsAndRules;
  #send;

  /**
   * @param {Send} send
   * @param {SettingsForm} cardsAndRules The room page's form, which here sets the tables' cards and rules.
   */
  constructor(send, cardsAndRules) {
    this.#send = send;
    this.#cardsAndRules = cardsAndRules;
  }

  /** @param {Tournament} tournament */
  draw(tournament) {
    this.#tournament = tournament;
    const { options, round, phase } = tournament;
    this.#cardsAndRules.draw({ settings: options.settings, phase: "waiting", host: true });
    byId("set-up-summary").textContent = summary(tournament);
    this.#form.show({ ...options, ...dotted("settings", options.settings), ...this.#form.changes });
    for (const option of byId("rounds", HTMLSelectElement).options) option.disabled = Number(option.value) < round;
    byId("options-wait").hidden = phase !== "playing";
  }

  /** @returns {Promise<boolean>} */
  async #save() {
    const { changes } = this.#form;
    if (!this.#tournament || !Object.keys(changes).length) return true;
    const losesNames = changes.animal_names && !this.#tournament.options.animal_names && this.#tournament.entrants;
    if (losesNames && !confirm(_("Replace everyone's name with an animal's? Their own names won't come back.")))
      return false;
    return !(await this.#send({ ConfigureTournament: nested(changes) }));
  }
}

/** @param {Tournament} tournament */
function summary({ options }) {
  const { settings, round_seconds: seconds } = options;
  const decks = { cards: _("Playing cards"), pictures: _("Pictures"), words: _("Our own words") };
  const quizzes = { off: "", pick: _("Pick the other side"), type: _("Type the other side") };
  const parts = [
    _("Tables of {count}", { count: options.table_size }),
    roundCount(options.rounds),
    seconds && ngettext("{count} minute a round", "{count} minutes a round", Math.ceil(seconds / 60)),
    settings.faces === "deck" ? _("“{word}”", { word: settings.deck?.name ?? "" }) : decks[settings.faces],
    settings.faces === "deck" && settings.deck?.kind === "two_sided" && quizzes[settings.quiz],
    settings.locked && _("Locked"),
  ];
  return parts.filter(Boolean).join(" · ");
}
