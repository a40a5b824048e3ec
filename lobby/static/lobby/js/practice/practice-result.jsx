/**
 * How a game of practice ended, how far that has brought the homework, and the one button that goes on.
 *
 * @import {PracticeEntry} from "./practice-entry.js"
 */

import { useState } from "#preact";
import { Result } from "../room/result.jsx";
import { useRoom } from "../room/room-view.js";
import { useLoaded } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Button, Icon, Link, Name } from "../shared/parts.jsx";
import { within } from "../shared/time-limit.js";
import { goBack } from "./seats.jsx";

/** The button waits this long to learn whether the homework is done. */
const PATIENCE_MS = 4000;

/** @param {{page: PracticeEntry}} props */
export function PracticeResult({ page }) {
  const { view, room, send } = useRoom();
  const homework = room.practice?.homework || page.homework?.id;
  const [before] = useState(page.percent);
  const progress = useLoaded(async () => {
    const loaded = (homework && (await within(PATIENCE_MS, page.progress(homework)))) || {};
    page.percent = loaded.percent ?? page.percent;
    return loaded;
  }, view.live.value);
  const result = room.game?.result;
  return (
    <section id="waiting" class="practice-result">
      <h1 class="visually-hidden">{homework ? _("Homework") : _("Practice")}</h1>
      {progress?.percent !== undefined && (
        <HomeworkBar name={progress.name ?? ""} from={before} to={progress.percent} done={progress.done} />
      )}
      {result && <Result result={result} />}
      {progress && (
        <div id="waiting-actions">
          {!homework ? (
            <Button kind="primary" id="back" words={_("Back to the game")} onClick={goBack} />
          ) : progress.done || progress.gone ? (
            <Link kind="primary" id="home" words={_("Back to the home page")} to="/" />
          ) : (
            <Button
              kind="primary"
              id="next-game"
              icon="play"
              words={_("Next game")}
              onClick={() => send({ PlayHomework: homework })}
            />
          )}
        </div>
      )}
    </section>
  );
}

/** @param {{name: string, from?: number, to: number, done?: boolean}} props */
function HomeworkBar({ name, to, from = to, done }) {
  return (
    <section id="homework-progress" class="panel">
      <h2>
        {done && <Icon name="tick" />}
        {done ? _("Your homework is finished. Well done!") : <Name name={name} />}
      </h2>
      <div role="progressbar" aria-label={_("How far you are")} aria-valuenow={to}>
        <span style={{ "--from": `${from}%`, "--to": `${to}%` }} />
      </div>
    </section>
  );
}
