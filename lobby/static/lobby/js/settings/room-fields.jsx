/**
 * The settings that a room has, and a tournament's table doesn't.
 *
 * @import {Room, Settings} from "../net/protocol.js"
 */

import { NO_MEDIA_WHEN_LISTED } from "../decks/deck-text.js";
import { Checkbox, Select, numbers } from "../shared/fields.jsx";
import { _ } from "../shared/i18n.js";
import { site } from "../shared/site.js";
import { ClockAndChatFields, binder } from "./choices.jsx";

export function confirmNotKept() {
  return confirm(_("Stop keeping this room? Its link and score will be gone once everyone has left."));
}

/** @param {{room: Room, checked: boolean, onChange: (kept: boolean) => unknown, id?: string}} props */
export function KeptBox({ room, ...box }) {
  return (
    <Checkbox
      name="kept"
      label={_("Keep this room")}
      about={_("The same link and a running score, next time too")}
      disabled={room.settings.kept && !room.host}
      {...box}
    />
  );
}

/** @param {{room: Room, values: Settings, onChange: (change: object) => void}} props */
export function RoomFields({ room, values, onChange }) {
  const [bind, playing] = [binder(values, onChange), room.phase === "playing"];
  const box = (/** @type {"auto_start" | "locked" | "listed"} */ name) => ({
    name,
    checked: values[name],
    onChange: bind(name).onChange,
  });
  // In mid-game the host can choose between a stand-in and waiting, but not whether leaving ends the game.
  const [ending, goingOn] = [true, false].map((ends) => ({
    disabled: playing && ends !== (room.settings.on_leave === "end"),
  }));
  return (
    <>
      <fieldset disabled={playing}>
        <legend>{_("The seats")}</legend>
        <Select label={_("How many seats?")} {...bind("max_players")} options={numbers([2, 3, 4, 5, 6])} />
        <Checkbox label={_("Start as soon as the seats are full")} {...box("auto_start")} />
      </fieldset>
      <fieldset>
        <legend>{_("The room")}</legend>
        <KeptBox
          room={room}
          checked={values.kept}
          onChange={(kept) => onChange({ kept, ...(kept && values.on_leave === "bot" && { on_leave: "wait" }) })}
        />
        <Select
          label={_("What if someone is away during a game?")}
          {...bind("on_leave")}
          options={[
            ["bot", _("The computer stands in"), goingOn],
            ["wait", _("Wait for them"), goingOn],
            ["end", _("The game ends"), ending],
          ]}
        />
        <ClockAndChatFields values={values} onChange={onChange} />
        <Checkbox label={_("Lock the room against newcomers")} {...box("locked")} />
        {site.listedRooms && <Checkbox label={_("List it on the home page for anyone to join")} {...box("listed")} />}
        {values.listed && !room.settings.listed && (
          <p class="quiet">
            {_(
              "For strangers' sake, listing also turns on a clock and ready-made phrases. You can change both afterwards.",
            )}
          </p>
        )}
        {values.listed && values.faces === "deck" && <p class="quiet">{NO_MEDIA_WHEN_LISTED}</p>}
        {values.listed && values.locked && (
          <p class="quiet">{_("While the room is locked, it isn't on the home page.")}</p>
        )}
      </fieldset>
    </>
  );
}
