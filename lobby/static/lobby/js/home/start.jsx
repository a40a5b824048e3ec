/** The home page's ways to start a game. */

import { useState } from "#preact";
import { me } from "../people/people.js";
import { NameField, Who } from "../people/who.jsx";
import { CodeForm } from "../pupils/card.jsx";
import { FOR_A_CHILD, OpponentFields, levelFor } from "../settings/choices.jsx";
import { allowedChat, canCreate } from "../settings/restrictions.js";
import { Checkbox, Select } from "../shared/fields.jsx";
import { _ } from "../shared/i18n.js";
import { Button, More } from "../shared/parts.jsx";
import { PRESETS, site } from "../shared/site.js";
import { openRoom, preferences } from "../shared/storage.js";

export function Start() {
  const [saved, child] = [preferences.computer.get(), preferences.child.get()];
  const rules = child ? FOR_A_CHILD.rules : saved.rules;
  // The level follows the rules only until the player has chosen one.
  const [levelChosen, setLevelChosen] = useState(saved.level !== levelFor(saved.rules));
  const level = levelChosen ? saved.level : levelFor(rules);
  const save = (/** @type {Partial<typeof saved>} */ change) => preferences.computer.set({ ...saved, ...change });

  /** @param {import("../net/protocol.js").CommandBody} command */
  function open(command) {
    // Such a room says its moves aloud, unless this browser has turned that off.
    if (child && !preferences.narration.get()) preferences.narration.set(null);
    const setup = { ...(command === "CreateLobby" && FOR_A_CHILD), chat: allowedChat("phrases") };
    openRoom(command, child ? { Configure: setup } : null);
  }
  const cards = child ? FOR_A_CHILD : rules === "families" && { deck: site.familiesDeck };
  return (
    <>
      {!me()?.realName && <Who />}
      {!me()?.name && <NameField />}
      <Button
        kind="primary sea"
        words={_("Play the computer")}
        id="play-computer"
        onClick={() => open({ PlayComputer: { level, bots: saved.bots, rules, ...cards } })}
      />
      {canCreate() && <Button kind="primary" words={_("New room")} id="new-room" onClick={() => open("CreateLobby")} />}
      <CodeForm />
      <div class="start-options">
        <Checkbox
          id="child"
          label={_("For a child who can't read yet")}
          about={_("Pairs of pictures, and every move said aloud.")}
          checked={child}
          onChange={preferences.child.set}
        />
        <More id="computer" label={_("The computer's level and rules")}>
          <div class="inline wrap">
            <OpponentFields
              level={level}
              bots={saved.bots}
              onChange={(change) => {
                setLevelChosen(levelChosen || "level" in change);
                save(change);
              }}
            />
          </div>
          <Select
            name="rules"
            label={_("Rules")}
            value={rules}
            disabled={child}
            options={PRESETS.map((preset) => [preset, site.presets[preset].title])}
            onChange={(rules) => save({ rules, ...(!levelChosen && { level: levelFor(rules) }) })}
          />
          <p class="quiet">{site.presets[rules].about}</p>
        </More>
      </div>
    </>
  );
}
