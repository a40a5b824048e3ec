/**
 * The top of the home page, on a device that pupils use: their lesson and their homework, each one tap away.
 *
 * @import {Person} from "../people/people.js"
 * @import {Homework} from "./homework.jsx"
 */

import { useState } from "#preact";
import { Avatar } from "../people/badges.jsx";
import { tappedSeat } from "../people/door.js";
import { me, people } from "../people/people.js";
import { NotYou, shownName } from "../people/who.jsx";
import { useLoaded, usePolling, useVisits } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Link, Name } from "../shared/parts.jsx";
import { request } from "../shared/request.js";
import { HomeworkList, homeworkLink, linkAs } from "./homework.jsx";

const LESSON_POLL_MS = 4000;

export function Pupils() {
  const pupils = people.value.filter(({ realName }) => realName);
  return pupils.length ? <Work pupils={pupils} /> : null;
}

/** @param {{pupils: Person[]}} props Only the tab's own pupil has bars, so that nobody's is beside a classmate's. */
function Work({ pupils }) {
  /** @type {{homework?: Record<string, Homework[]>, error?: string} | undefined} */
  const answer = useLoaded(() => request("api/pupils/homework"), useVisits());
  const [lessons, setLessons] = useState(/** @type {Record<string, string>} */ ({}));
  usePolling(LESSON_POLL_MS, async (wanted) => {
    const latest = await request("api/lessons");
    if (wanted() && latest.lessons) setLessons(latest.lessons);
  });
  const own = pupils.find(({ id }) => id === me()?.id);
  const ownWork = own && answer?.homework?.[own.id];
  const lessonOf = (/** @type {Person} */ { id, name }) =>
    lessons[id] && linkAs(id, `/r/${lessons[id]}`, () => tappedSeat.set(name));
  const others = pupils.flatMap((pupil) => {
    const next = answer?.homework?.[pupil.id]?.find(({ done }) => !done);
    const ways = [
      { pupil, words: _("Join the lesson"), link: lessonOf(pupil) },
      { pupil, words: _("Homework"), link: next && homeworkLink(pupil.id, next.id) },
    ];
    return pupil === own ? [] : ways.filter(({ link }) => link);
  });
  if (!own && !others.length && !answer?.error) return null;
  return (
    <section id="own-work" class="panel" aria-busy={!answer}>
      {own && <NotYou />}
      {own && lessons[own.id] && (
        <a id="join-lesson" class="button primary sea" {...lessonOf(own)}>
          {_("Join the lesson")}
        </a>
      )}
      {answer?.error && <p class="warning">{answer.error}</p>}
      {ownWork && <HomeworkList person={own.id} homework={ownWork} />}
      {ownWork?.length === 0 && <p class="quiet">{_("You have no homework just now.")}</p>}
      {own && <Link kind="link" words={_("My words")} to={`/people/${own.id}`} />}
      <div id="other-pupils" class="buttons">
        {others.map(({ pupil, words, link }) => (
          <a key={pupil.id + words} class="button plain" {...link}>
            <Avatar of={pupil} />
            <span>
              <Name name={shownName(pupil)} />
              <small>{words}</small>
            </span>
          </a>
        ))}
      </div>
    </section>
  );
}
