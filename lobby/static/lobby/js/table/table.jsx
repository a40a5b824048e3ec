/**
 * The game table: the opponents, the pond and the viewer's hand.
 *
 * @import {Game} from "../net/protocol.js"
 */

import { useRef } from "#preact";
import { asksForCards, hasWords } from "../cards/rank-names.js";
import { RESTORED, WONT_WAIT } from "../narration/event-text.js";
import { playSound } from "../narration/sound.js";
import { hasPond, turnKey } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { afterDrawing, classes, useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { openDialogs } from "../shared/notices.jsx";
import { Flights, Splash } from "./animations.jsx";
import { Caption, Missed } from "./caption.jsx";
import { useChoice } from "./choice.js";
import { Family, Hand, Prompt } from "./hand.jsx";
import { focusRow, moveWithArrows } from "./keyboard.js";
import { CueButton, Pond } from "./pond.jsx";
import { LaidBooks, Opponent, OwnSeat } from "./seats.jsx";
import { TableStatus } from "./table-status.jsx";

/** More than these would leave a seat too narrow for its books' words, or push the caption off the screen. */
const [MOST_SEATS_WITH_BOOKS, MOST_BOOKS_AT_A_SEAT] = [3, 4];

export function Table() {
  const { view, room } = useRoom();
  const game = /** @type {Game} */ (room.game);
  const table = useRef(/** @type {HTMLElement | null} */ (null));
  const choice = useChoice(game, table);
  const [place, cue] = [game.seat ?? -1, view.cue.value];
  // Clockwise from the viewer's left, so that the turn travels across the screen in order.
  const others = [...game.players.slice(place + 1), ...game.players.slice(0, Math.max(place, 0))];

  /** @param {string} busy Where the focus is left alone. */
  const offerFocus = (busy) =>
    afterDrawing(() => {
      // On a touch screen the focus ring would look like a card already chosen.
      if (
        document.activeElement?.closest(`${busy}, #sidebar, #missed, dialog`) ||
        matchMedia("(pointer: coarse)").matches
      )
        return;
      focusRow(table.current, cue && cue.kind !== "look" ? "cue" : "hand");
    });
  const prompted = useRef("");
  useChange(choice.open, () => {
    if (!choice.open || prompted.current === turnKey(room)) return;
    prompted.current = turnKey(room);
    playSound("turn");
    offerFocus("#hand, #family, .bar");
  });
  useChange(cue, () => offerFocus(cue ? ".bar" : "#hand, .bar"));
  // The focus is lost with a card that is handed over.
  useChange(game.hand?.length, () => offerFocus("body *"));
  const covered = openDialogs.value.length > 0 || view.chat.open.value;
  useChange(covered, () => covered || offerFocus("#hand, #family"));

  const kinds = classes({
    felt: true,
    watching: place < 0,
    paused: view.paused,
    full: others.length > 3,
    "no-pond": !hasPond(game),
    "with-words": hasWords(game),
    "card-asks": asksForCards(game),
    "books-at-seats":
      others.length <= MOST_SEATS_WITH_BOOKS && others.every(({ books }) => books.length <= MOST_BOOKS_AT_A_SEAT),
  });
  const step = !choice.open ? "wait" : choice.rank ? "player" : "card";
  return (
    <section
      ref={table}
      id="table"
      class={kinds}
      data-turn={game.turn}
      data-step={step}
      data-cue={cue?.kind}
      data-chosen={choice.wanted || null}
      onKeyDown={(key) => (key.key === "Escape" ? choice.closeFamily() : moveWithArrows(key))}
    >
      <h1 class="visually-hidden">{_("The table")}</h1>
      <div class="far-side">
        <div id="opponents" role="group" aria-label={_("Players")}>
          {others.map((player) => (
            <Opponent key={player.name} game={game} player={player} choice={choice} />
          ))}
        </div>
        <LaidBooks game={game} />
      </div>
      <div class="middle">
        <Pond game={game} />
        <Splash />
        <TableStatus />
        <CueButton game={game} choice={choice} />
      </div>
      <Family game={game} choice={choice} />
      <Caption />
      <Missed />
      <div class="own-area">
        <p id="game-warning" class="warning" role="status">
          {game.restored ? RESTORED : !game.waits && WONT_WAIT}
        </p>
        <Prompt game={game} choice={choice} />
        <Hand game={game} choice={choice} />
        <OwnSeat game={game} />
      </div>
      <Flights />
    </section>
  );
}
