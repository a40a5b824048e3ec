/** The strip over the pond that says what is holding the game up, or asks whose it is, with the one tap that changes it. */

import { Sentence } from "../cards/sentence.jsx";
import { Avatar } from "../people/badges.jsx";
import { dealtName } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { _, list, ngettext } from "../shared/i18n.js";
import { Button, Icon } from "../shared/parts.jsx";

export function TableStatus() {
  const { view, room: shown, send } = useRoom();
  // As the server has it, so that a pause shows at once.
  const room = view.model.value.room ?? shown;
  const [paused, hosting] = [room.game?.paused, room.you === room.leader];
  const unconfirmed = view.unconfirmed.value;

  /** @returns {{words?: string, button?: false | [icon: string, words: string, run: () => unknown]}} */
  function status() {
    if (unconfirmed)
      return {
        words: _("Is this {name}?", { name: unconfirmed.name }),
        button: ["", _("No, someone else"), unconfirmed.deny],
      };
    if (paused && room.tournament) return { words: _("The organiser has paused the game.") };
    if (paused && hosting)
      return { words: _("The game is paused."), button: ["play", _("Resume"), () => send("Resume")] };
    if (paused) return { words: _("Paused. {name} can resume the game.", { name: room.leader }) };
    if (shown.game?.skippable && dealtName(shown))
      return { button: ["skip", _("Skip to the end"), () => view.skipToEnd()] };
    const away = room.seats.filter((seat) => !seat.present).map(({ name }) => name);
    const [names, onLeave] = [list(away), room.settings.on_leave];
    if (room.phase !== "playing" || !away.length || onLeave === "end") return {};
    const change = () => send({ Configure: { on_leave: onLeave === "wait" ? "bot" : "wait" } });
    if (onLeave === "wait")
      return {
        words: _("Waiting for {names}…", { names }),
        button: hosting && ["bot", _("Let the computer play"), change],
      };
    const words = ngettext("{names} is away.", "{names} are away.", away.length, { names });
    return hosting ? { words, button: ["pause", _("Wait for them"), change] } : {};
  }
  const { words, button } = status();
  if (!words && !button) return null;
  return (
    <div id="table-status">
      {unconfirmed && <Avatar of={unconfirmed} />}
      {paused && <Icon name="pause" />}
      {words && (
        <p>
          <Sentence text={words} room={room} />
        </p>
      )}
      {button && <Button icon={button[0]} words={button[1]} onClick={button[2]} />}
    </div>
  );
}
