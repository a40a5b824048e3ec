/**
 * The pond, and the buttons over it with which the viewer says “Go Fish!” and fishes.
 *
 * @import {Game} from "../net/protocol.js"
 * @import {Choice} from "./choice.js"
 */

import { CardBack } from "../cards/card-parts.jsx";
import { pondCount } from "../narration/event-text.js";
import { hasPond } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { _ } from "../shared/i18n.js";
import { Art } from "../shared/parts.jsx";
import { Miss } from "./miss.jsx";

const MOST_BACKS = 11;
const GOLDEN_ANGLE = 2.39996;

/** @param {{game: Game}} props */
export function Pond({ game }) {
  const [size, pond] = [game.deck_size, hasPond(game)];
  const backs = Array.from({ length: Math.min(size, MOST_BACKS) }, (_unused, place) => {
    // A golden-angle spiral looks scattered, and no card in it moves when another is drawn.
    const [x, y] = [Math.cos, Math.sin].map((axis) =>
      (Math.sqrt(place / MOST_BACKS) * axis(place * GOLDEN_ANGLE)).toFixed(2),
    );
    return (
      <span key={place} class="afloat" style={{ "--x": x, "--y": y, "--tilt": ((place * 47) % 90) - 45 }}>
        <CardBack />
      </span>
    );
  });
  return (
    <div id="pond" class="water">
      {pond && [<Art kind="lily one" symbol="lily-pad" />, <Art kind="lily two" symbol="lily-flower" />]}
      {pond && !size && <Art kind="swimmer" symbol="picture-fish" />}
      {backs.reverse()}
      {(pond || game.last_round) && (
        <p class="pond-count">
          {pond && (size ? pondCount(size) : _("The pond is empty"))}
          {game.last_round && <strong>{_("Last round")}</strong>}
        </p>
      )}
    </div>
  );
}

/** @param {{game: Game, choice: Choice}} props */
export function CueButton({ game, choice }) {
  const { view } = useRoom();
  const cue = view.cue.value;
  if (!cue || cue.kind === "look" || view.paused) return null;
  return (
    <div id="cue" key={cue.kind}>
      {cue.kind === "reply" ? (
        <button class="go-fish" {...choice.replies("")}>
          <Art symbol="picture-fish" />
          <Miss game={game} />
        </button>
      ) : (
        <button class="fishing" aria-label={_("Draw from the pond")} onClick={cue.done}>
          <span class="emoji">🎣</span>
        </button>
      )}
    </div>
  );
}
