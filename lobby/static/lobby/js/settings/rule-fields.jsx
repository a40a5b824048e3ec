/**
 * The choice of a set of rules, with each house rule one tap further.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Rules} from "../net/protocol.js"
 */

import { Select, numbers } from "../shared/fields.jsx";
import { _ } from "../shared/i18n.js";
import { More } from "../shared/parts.jsx";
import { PRESETS, site } from "../shared/site.js";
import { binder } from "./choices.jsx";

/** @param {{name: string, value: string, checked: boolean, onChoose: () => void, children: ComponentChildren}} props */
export function Tile({ onChoose, children, ...attributes }) {
  return (
    <label>
      <input type="radio" {...attributes} onChange={onChoose} />
      {children}
    </label>
  );
}

/** @param {{rules: Rules, disabled: boolean, onChange: (rules: Rules) => void}} props */
export function RuleFields({ rules, disabled, onChange }) {
  const bind = binder(rules, (change) => onChange({ ...rules, ...change }), "rules.");
  const isShown = (/** @type {Rules} */ preset) =>
    Object.entries(preset).every(([rule, value]) => rules[/** @type {keyof Rules} */ (rule)] === value);
  return (
    <fieldset disabled={disabled}>
      <legend>{_("Which rules?")}</legend>
      <div class="tiles presets">
        {PRESETS.map((name) => {
          const preset = site.presets[name];
          return (
            <Tile name="rules" value={name} checked={isShown(preset.rules)} onChoose={() => onChange(preset.rules)}>
              {preset.title} <small>{preset.about}</small>
            </Tile>
          );
        })}
      </div>
      <More id="house-rules" label={_("More: house rules")}>
        <Select
          label={_("What do you ask for?")}
          {...bind("ask_for")}
          options={{ rank: _("All their cards of a kind"), card: _("One card that you lack") }}
        />
        <Select
          label={_("Is there a pond? Two players always have one.")}
          {...bind("pond")}
          options={{ true: _("Yes"), false: _("No: deal every card") }}
        />
        <Select
          label={_("Pairs or sets of four?")}
          {...bind("book_size")}
          options={[
            [4, _("Sets of four")],
            [2, _("Pairs")],
          ]}
        />
        <Select
          label={_("How many kinds of card? Fewer is quicker.")}
          {...bind("ranks")}
          options={numbers([6, 7, 8, 9, 10, 11, 12, 13])}
        />
        <Select
          label={_("What if you fish the card you asked for?")}
          {...bind("lucky_draw")}
          options={{ true: _("Show it and go again"), false: _("Your turn still ends") }}
        />
        <Select
          label={_("How many cards does an empty hand draw?")}
          {...bind("refill")}
          options={numbers([1, 2, 3, 4, 5, 6, 7])}
        />
        <Select
          label={_("Who goes after “Go Fish”?")}
          {...bind("after_miss")}
          options={{ left: _("The next player"), asked: _("Whoever said it") }}
        />
        <Select
          label={_("When does the game end?")}
          {...bind("ends")}
          options={{ all_books: _("When every book is made"), first_out: _("When a hand or the pond is empty") }}
        />
        <Select
          label={_("Who starts?")}
          {...bind("opener")}
          options={{ rotating: _("Someone different each game"), first_seat: _("Always the first seat") }}
        />
      </More>
    </fieldset>
  );
}
