/**
 * The foot of the waiting room: the button that moves things on, or whom the viewer is waiting for.
 *
 * @import {CommandBody, Room} from "../net/protocol.js"
 *
 * @typedef {object} NextStep
 * @property {[words: string, command: CommandBody | null]} [button] Without a command it can't be pressed yet.
 * @property {boolean} [ready] The viewer has pressed it.
 * @property {string | false} [callout]
 * @property {string} [note]
 */

import { _, list, ngettext } from "../shared/i18n.js";
import { Button, Icon } from "../shared/parts.jsx";
import { seatOf, unready } from "./room-model.js";
import { useRoom } from "./room-view.js";

export function WaitingActions() {
  const { room, send } = useRoom();
  const hosting = room.you === room.leader;
  const { button, ready, callout, note } = (!seatOf(room, room.you) ? forWatcher : hosting ? forHost : forGuest)(room);
  const [words, command] = button ?? [_("You're ready"), null];
  const waiting = room.watchers.find((watcher) => watcher.queued && watcher.present)?.name;
  const computer = room.seats.findLast((seat) => seat.level)?.name;
  return (
    <div id="waiting-actions">
      {hosting && waiting && computer && (
        <div class="callout">
          <p>{_("{name} is waiting for a seat.", { name: waiting })}</p>
          <Button
            words={_("Give {name} the computer's seat", { name: waiting })}
            onClick={() => send({ Kick: computer })}
          />
        </div>
      )}
      {callout && <p class="callout">{callout}</p>}
      {note && <p class="quiet">{note}</p>}
      {(button || ready) && (
        <button
          class={ready ? "primary done" : "primary"}
          aria-disabled={!command}
          onClick={() => command && send(command)}
        >
          <Icon name={ready ? "tick" : "play"} />
          {words}
        </button>
      )}
    </div>
  );
}

/** @type {(room: Room) => NextStep} */
function forWatcher(room) {
  // A newcomer may take the seat of someone who has been away for longer than their seat is held.
  const taken = room.seats.filter((seat) => seat.present || seat.away_until).length;
  if (taken < room.settings.max_players)
    return { button: [_("Take a seat"), { JoinLobby: room.code }], note: _("You're watching.") };
  const queue = room.watchers.filter((watcher) => watcher.queued).map((watcher) => watcher.name);
  const place = queue.indexOf(room.you);
  if (place < 0) return { button: [_("Ask for a seat"), { AskForSeat: room.code }], note: _("Every seat is taken.") };
  const behind = _("Every seat is taken. You're in line after {names}.", { names: list(queue.slice(0, place)) });
  return { callout: place ? behind : _("Every seat is taken. You're next when one frees.") };
}

/** @type {(room: Room) => NextStep} */
function forGuest(room) {
  const others = [...unready(room), ...away(room)].filter((name) => name !== room.you);
  const host = { name: room.leader };
  if (seatOf(room, room.you)?.ready)
    return {
      ready: true,
      note: room.rematch && others.length ? waitingFor(others) : _("{name} will start the game.", host),
    };
  const words = others.length ? _("{name} is waiting for you!", host) : _("Everyone is waiting for you!");
  return {
    button: [room.game ? _("Play again") : _("I'm ready"), "PlayAgain"],
    callout: (room.rematch || !room.game) && words,
  };
}

/** @type {(room: Room) => NextStep} */
function forHost(room) {
  const [absent, awaited, start] = [away(room), unready(room), _("Start the game")];
  if (room.seats.length - absent.length < 2)
    return { button: [start, null], note: _("It takes two to play. Invite someone, or add a computer player.") };
  if (absent.length && !awaited.length) {
    const note = ngettext("Starting now frees their seat.", "Starting now frees their seats.", absent.length);
    return { button: [_("Start without {names}", { names: list(absent) }), "StartGame"], note };
  }
  if (room.rematch && awaited.length) return { ready: true, note: waitingFor(awaited) };
  if (room.game) return { button: [_("Play again"), "PlayAgain"] };
  return awaited.length ? { button: [start, null], note: waitingFor(awaited) } : { button: [start, "StartGame"] };
}

/** @param {Room} room */
function away({ seats }) {
  return seats.filter((seat) => !seat.present).map((seat) => seat.name);
}

/** @param {string[]} names */
function waitingFor(names) {
  return _("Waiting for {names}…", { names: list(names) });
}
