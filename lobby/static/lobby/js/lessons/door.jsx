/**
 * A lesson's door. It lets in the class's pupils whom this device knows. Anyone else uses their card, or asks the teacher.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Entrance, Joining} from "../room/outside.jsx"
 */

import { useState } from "#preact";
import { Avatar } from "../people/badges.jsx";
import { door, tappedSeat } from "../people/door.js";
import { me, switchTo } from "../people/people.js";
import { shownName } from "../people/who.jsx";
import { CodeForm, Hello, become } from "../pupils/card.jsx";
import { usePolling } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Languages } from "../shared/locale.jsx";
import { Art, Button, More, PrivacyLink, Problem } from "../shared/parts.jsx";
import { request } from "../shared/request.js";

const POLL_MS = 1500;

/** The page has no token yet for a pupil who is new to the device. */
function comeIn() {
  tappedSeat.set(me()?.name ?? "");
  location.reload();
}

/** @param {Joining & {entrance: Entrance, pupils: string[], heading: ComponentChildren}} props */
export function LessonDoor({ entrance, pupils, heading, problem, shut }) {
  const [answer, setAnswer] = useState(/** @type {any} */ ({}));

  /** @param {Record<string, string>} fields */
  async function wait(fields, wanted = () => true) {
    const latest = await request("api/lessons/wait", new URLSearchParams({ code: entrance.code, ...fields }));
    if (latest.person) {
      become(latest);
      comeIn();
    } else if (wanted()) {
      const unanswered =
        answer.number && latest.number === null && _("The teacher didn't let this device in. You can ask again.");
      // A lost connection mustn't take the number off the screen.
      setAnswer({ ...(latest.error && !latest.gone && answer), error: unanswered, ...latest });
    }
  }
  usePolling(POLL_MS, async (wanted) => answer.number && wait({}, wanted), answer.number);
  if (answer.realName) {
    return (
      <section id="lesson-door" class="panel message">
        <Hello greeting={answer} onYes={() => wait({ log_out: "" })} />
      </section>
    );
  }
  const over = shut === "for_good";
  const ways = door.value.people.filter(({ id, seat }) => pupils.includes(id) && (seat || !over));
  const unknown = answer.number ? (
    <div role="status">
      <p>{_("Show this number to your teacher.")}</p>
      <p class="big-code">{answer.number}</p>
    </div>
  ) : (
    <>
      <CodeForm cardsOnly onPupil={comeIn} />
      <Button id="ask-teacher" kind="primary sea" words={_("I have no card")} onClick={() => wait({ ask: "" })} />
    </>
  );
  return (
    <section id="lesson-door" class="panel message">
      <Art kind="mascot" symbol="picture-whale" />
      {heading}
      <Problem id="join-error" text={over ? _("The lesson is over.") : answer.error || problem} />
      <div class="rows">
        {ways.map((way) => (
          <button
            key={way.id}
            class="primary"
            translate={false}
            onClick={() => {
              switchTo(way.id);
              entrance.join(way);
            }}
          >
            <Avatar of={way} />
            {_("Join as {name}", { name: shownName(way) })}
          </button>
        ))}
      </div>
      {!over && !ways.length && !answer.number && <p>{_("This lesson is only for its class.")}</p>}
      {!over && (ways.length ? <More label={_("Someone else")}>{unknown}</More> : unknown)}
      <Languages />
      <PrivacyLink />
    </section>
  );
}
