/**
 * The choices that more than one screen offers.
 *
 * @import {Settings} from "../net/protocol.js"
 * @import {SoloGame} from "../shared/storage.js"
 */

import { Select, numbers } from "../shared/fields.jsx";
import { sideNames } from "../decks/deck-text.js";
import { _, ngettext } from "../shared/i18n.js";
import { site } from "../shared/site.js";
import { allowedChat } from "./restrictions.js";

export const FOR_A_CHILD = /** @type {const} */ ({ rules: "little", faces: "pictures" });

/**
 * The computer's level for these rules, until someone chooses one.
 *
 * @type {(rules: unknown) => SoloGame["level"]}
 */
export function levelFor(rules) {
  return rules === "little" ? "easy" : "medium";
}

/** @param {{label: string, value: SoloGame["level"], onChange: (level: SoloGame["level"]) => void, id?: string}} props */
export function LevelField(props) {
  return <Select name="level" {...props} options={{ easy: _("Easy"), medium: _("Medium"), hard: _("Hard") }} />;
}

/** @param {Omit<SoloGame, "rules"> & {onChange: (change: Partial<SoloGame>) => void}} props */
export function OpponentFields({ level, bots, onChange }) {
  return (
    <>
      <LevelField label={_("Level")} value={level} onChange={(level) => onChange({ level })} />
      <Select
        name="bots"
        label={_("Opponents")}
        value={bots}
        options={numbers([1, 2, 3, 4, 5])}
        onChange={(bots) => onChange({ bots })}
      />
    </>
  );
}

/**
 * Gives the attributes that bind a control to one field of some values.
 *
 * @template {object} T
 * @param {T} values
 * @param {(change: Partial<T>) => unknown} onChange
 * @param {string} [prefix] Of the controls' names.
 */
export function binder(values, onChange, prefix = "") {
  /** @type {<K extends keyof T & string>(name: K) => {name: string, value: T[K], onChange: (value: T[K]) => unknown}} */
  const bind = (name) => ({
    name: prefix + name,
    value: values[name],
    onChange: (value) => onChange(/** @type {object} */ ({ [name]: value })),
  });
  return bind;
}

/** @param {{values: Pick<Settings, "flipped" | "quiz">, onChange: (change: object) => void, languages: string[], example?: string[]}} props */
export function TwoSidedFields({ values, onChange, languages, example }) {
  const [bind, [first, second]] = [binder(values, onChange), sideNames(languages, example)];
  return (
    <>
      <Select
        id="flipped"
        label={_("Which side is in your hand?")}
        {...bind("flipped")}
        options={{ false: first, true: second }}
      />
      <Select
        label={_("How do you ask?")}
        {...bind("quiz")}
        options={{ off: _("Just tap the card"), pick: _("Pick the other side"), type: _("Type the other side") }}
      />
    </>
  );
}

/**
 * @param {{values: Pick<Settings, "turn_seconds" | "chat">, onChange: (change: object) => void, phrasesAtMost?: boolean}}
 *   props
 */
export function ClockAndChatFields({ values, onChange, phrasesAtMost }) {
  const bind = binder(values, onChange);
  const clocks = numbers([15, 30, 60, 120], (seconds) => ngettext("{count} second", "{count} seconds", seconds));
  /** @type {[Settings["chat"], string][]} */
  const modes = [
    ["free", _("Anything")],
    ["phrases", _("Ready-made phrases only")],
    ["off", _("Nothing: no chat")],
  ];
  return (
    <>
      <Select
        label={_("How long for each ask?")}
        {...bind("turn_seconds")}
        options={[[null, _("As long as you like")], ...clocks]}
      />
      {site.chat !== "off" && (
        <Select
          label={_("What can people say?")}
          {...bind("chat")}
          options={modes.filter(([mode]) => allowedChat(mode) === mode && !(phrasesAtMost && mode === "free"))}
        />
      )}
    </>
  );
}
