/**
 * The host's settings, or those of all a tournament's tables. Done sends all that was changed as one `Configure`.
 *
 * @import {Configure, Room, Rules, Send, Settings} from "../net/protocol.js"
 *
 * @typedef {Partial<Omit<Settings, "rules" | "deck"> & {rules: Rules}>} Changes
 */

import { useState } from "#preact";
import { CardFace } from "../cards/cards.jsx";
import { EntryCard } from "../cards/entry-card.jsx";
import { useRoom } from "../room/room-view.js";
import { FormDialog } from "../shared/dialog.jsx";
import { _ } from "../shared/i18n.js";
import { site } from "../shared/site.js";
import { DeckChoice } from "./deck-choice.js";
import { DeckChooser, EditorDialog } from "./deck-chooser.jsx";
import { RoomFields, confirmNotKept } from "./room-fields.jsx";
import { RuleFields, Tile } from "./rule-fields.jsx";

/** @param {{start?: Changes}} props */
export function RoomSettings({ start }) {
  const { room, send } = useRoom();
  return <SettingsDialog title={_("Room settings")} settings={room.settings} room={room} send={send} start={start} />;
}

/** @param {{title: string, settings: Settings, send: Send, room?: Room, start?: Changes}} props */
export function SettingsDialog({ title, settings, send, room, start = {} }) {
  const [changes, setChanges] = useState(start);
  const [deck] = useState(() => new DeckChoice(settings.deck));
  const change = (/** @type {Changes} */ more) => setChanges((before) => ({ ...before, ...more }));
  const [shown, playing] = [{ ...settings, ...changes }, room?.phase === "playing"];
  const usesDeck = !playing && shown.faces === "deck";
  const rules = () => changes.rules ?? rulesWith(settings, usesDeck && deck.id.value ? deck.kind : undefined);

  async function save() {
    if (usesDeck && !(await deck.confirm())) return false;
    const differing = Object.entries(changes).filter(
      ([name, value]) => value !== settings[/** @type {keyof Settings} */ (name)],
    );
    /** @type {Configure} A deck of families would bring its own rules, whatever the form shows, if they weren't sent. */
    const configure = {
      ...Object.fromEntries(differing),
      // Keeping a room makes it wait unless this is sent, and the form has already shown that.
      ...("kept" in changes && { on_leave: shown.on_leave }),
      ...(usesDeck && deck.id.value && { deck: deck.id.value, rules: rules() }),
    };
    if (configure.kept === false && !confirmNotKept()) return false;
    return !Object.keys(configure).length || !(await send({ Configure: configure }));
  }
  const faces = (/** @type {Settings["faces"]} */ value) => ({
    name: "faces",
    value,
    checked: shown.faces === value,
    onChoose: () => change({ faces: value }),
  });
  return (
    <>
      <FormDialog name="settings" title={title} save={save}>
        {playing && <p class="warning">{_("The cards, the rules and the seats can be changed between games.")}</p>}
        <fieldset disabled={playing}>
          <legend>{_("Which cards?")}</legend>
          <div class="tiles">
            <Tile {...faces("cards")}>
              <CardFace card="QH" />
              {_("Playing cards")}
            </Tile>
            <Tile {...faces("pictures")}>
              <CardFace card="3" deck={{ faces: "pictures" }} />
              {_("Pictures")}
            </Tile>
            <Tile {...faces("deck")}>
              <EntryCard entry={[{ text: "abc" }]} />
              {_("Our own words")}
            </Tile>
          </div>
          {shown.faces === "deck" && <DeckChooser deck={deck} values={shown} onChange={change} />}
        </fieldset>
        <RuleFields rules={rules()} disabled={playing} onChange={(rules) => change({ rules })} />
        {room && <RoomFields room={room} values={shown} onChange={change} />}
      </FormDialog>
      <EditorDialog deck={deck} />
    </>
  );
}

/**
 * The rules until the host changes them. As on the server, a deck of families brings its own, and takes them away again.
 *
 * @param {Settings} settings
 * @param {DeckChoice["kind"]} kind That of a newly chosen deck.
 * @returns {Rules}
 */
function rulesWith(settings, kind) {
  const rules = typeof settings.rules === "string" ? site.presets[settings.rules].rules : settings.rules;
  if (kind === "families") return rules.ask_for === "card" ? rules : site.presets.families.rules;
  const { ask_for, pond, after_miss } = site.presets.standard.rules;
  return kind && settings.deck?.kind === "families" && rules.ask_for === "card"
    ? { ...rules, ask_for, pond, after_miss }
    : rules;
}
