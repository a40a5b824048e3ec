/**
 * Steps or plays through a finished game.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Playback} from "./replay-steps.js"
 */

import { useMemo, useRef, useState } from "#preact";
import { loadPictures } from "../cards/media.js";
import { wordsOf } from "../cards/rank-names.js";
import { Sentence } from "../cards/sentence.jsx";
import { pondCount, winnerText } from "../narration/event-text.js";
import { hasPond } from "../room/room-model.js";
import { Select } from "../shared/fields.jsx";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { LocalTime } from "../shared/locale.jsx";
import { Button, IconButton, Name, Tag } from "../shared/parts.jsx";
import { ReplayHand } from "./replay-hand.jsx";
import { unpack } from "./replay-steps.js";
import { asRoom, missedCatchText, moveText, positionText, reviewText } from "./replay-text.js";
import { ScoreChart } from "./score-chart.jsx";

const STEP_MS = 2500;
const EVERYONE = -1;

/** @param {{playback: Omit<Playback, "steps">, steps: string, rules: string, played: string | null}} props */
export function ReplayPage({ playback, steps, rules, played }) {
  const game = useMemo(
    () => ({
      ...playback,
      steps: unpack(
        JSON.parse(steps),
        playback.players.map(({ name }) => name),
      ),
    }),
    [playback, steps],
  );
  const [[at, setAt], [playing, setPlaying], [viewpoint, setViewpoint]] = [
    useState(0),
    useState(false),
    useState(EVERYONE),
  ];
  const [player, slider] = [
    useRef(/** @type {HTMLElement | null} */ (null)),
    useRef(/** @type {HTMLInputElement | null} */ (null)),
  ];
  const [last, room, remark] = [game.steps.length - 1, asRoom(game), reviewText(game, at)];
  useChange(game, () => loadPictures(wordsOf(game.deck)));
  const running = playing && at < last;
  useChange(running, () => {
    const timer = running ? setInterval(() => setAt((step) => Math.min(step + 1, last)), STEP_MS) : 0;
    return () => clearInterval(timer);
  });
  /** @param {number} step The number of asks made so far. */
  function goTo(step, play = false) {
    setAt(Math.max(0, Math.min(last, step)));
    setPlaying(play);
    if (play && (player.current?.getBoundingClientRect().bottom ?? 0) > innerHeight) player.current?.scrollIntoView();
  }
  const jumpTo = (/** @type {number} */ step) => [goTo(step), scrollTo(0, 0), slider.current?.focus()];
  const missed = game.steps.flatMap(({ missed }, step) => (missed?.length ? [step] : []));
  const winners = game.players.filter(({ won }) => won).map(({ name }) => name);
  const seats = game.players.map(
    ({ name }, seat) => /** @type {[number, string]} */ ([seat, _("As {name} saw it", { name })]),
  );
  return (
    <>
      <div class="replay-heading">
        <div>
          <h1 id="verdict">
            <Sentence text={winnerText(winners, "")} room={room} />
          </h1>
          <p class="quiet">
            {played && [<LocalTime at={played} />, " · "]}
            {rules}
          </p>
        </div>
        <Select
          label={_("Show")}
          translate={false}
          value={viewpoint}
          onChange={setViewpoint}
          options={[[EVERYONE, _("All cards face up")], ...seats]}
        />
      </div>
      <section ref={player} id="replay-player" aria-label={_("Replay")}>
        <div class="panel">
          <div class="transport">
            <IconButton id="back" icon="back" label={_("Previous ask")} data-repeatable onClick={() => goTo(at - 1)} />
            <Button
              kind="primary sea"
              words={running ? _("Pause") : _("Play back")}
              onClick={() => (running ? goTo(at) : goTo(at === last ? 0 : at + 1, true))}
            />
            <IconButton
              id="forward"
              icon="forward"
              label={_("Next ask")}
              data-repeatable
              onClick={() => goTo(at + 1)}
            />
            <input
              ref={slider}
              id="position"
              type="range"
              data-repeatable
              min={0}
              max={last}
              value={at}
              aria-label={_("Place in the game")}
              aria-valuetext={positionText(game, at)}
              onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
            />
          </div>
          <div id="replay-caption" aria-live="polite" aria-atomic="true">
            <p class="quiet">
              {positionText(game, at)}
              {hasPond(room.game) && ` · ${pondCount(game.steps[at].pond)}`}
            </p>
            <p class="move-text">
              <Sentence text={moveText(game, at)} room={room} />
            </p>
            {remark && (
              <p class={game.steps[at].reason ? "reason" : "warning"}>
                <span>
                  <Sentence text={remark} room={room} />
                </span>
              </p>
            )}
          </div>
        </div>
        <ol id="hands" class="felt" tabIndex={0}>
          {game.players.map((_player, seat) => (
            <ReplayHand game={game} seat={seat} at={at} faceUp={[EVERYONE, seat].includes(viewpoint)} />
          ))}
        </ol>
      </section>
      <div class="columns">
        <section class="panel">
          <h2>{_("Books over time")}</h2>
          <ScoreChart
            scores={game.players.map((_player, seat) => game.steps.map(({ books }) => books[seat].length))}
            at={at}
          />
          <ul id="legend">
            {game.players.map(({ name, left }, seat) => (
              <li data-colour={seat}>
                <span class="swatch" />
                <Name name={name} />
                {game.steps[last].books[seat].length}
                {left && <Tag words={_("Left")} />}
              </li>
            ))}
          </ul>
        </section>
        <section class="panel">
          <h2>{_("Sure catches that got away")}</h2>
          <ul id="missed-catches">
            {missed.map((step) => (
              <li>
                <button class="link" onClick={() => jumpTo(step)}>
                  <span>
                    <Sentence text={missedCatchText(game, step)} room={room} />
                  </span>
                </button>
              </li>
            ))}
            {!missed.length && <li class="quiet">{_("Nobody missed one.")}</li>}
          </ul>
        </section>
      </div>
    </>
  );
}
