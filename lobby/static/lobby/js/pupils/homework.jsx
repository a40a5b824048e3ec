/**
 * One pupil's homework, each with a bar and one button.
 *
 * @typedef {{id: string, name: string, due: string, percent: number, done: boolean}} Homework
 */

import { me, switchTo } from "../people/people.js";
import { _ } from "../shared/i18n.js";
import { Icon, Name } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { goTo, stored } from "../shared/storage.js";

/** The id of the pupil whose own button for homework was just tapped. */
export const tappedPupil = stored("sessionStorage", "tapped-pupil", "");

/**
 * The attributes of a link that opens a page as this pupil.
 *
 * @param {string} person
 * @param {string} path
 * @param {() => void} [before]
 */
export function linkAs(person, path, before) {
  /** @param {MouseEvent} click */
  function onClick(click) {
    click.preventDefault();
    if (me()?.id !== person) switchTo(person);
    before?.();
    goTo(path);
  }
  return { href: PREFIX + path, onClick };
}

/**
 * @param {string} person
 * @param {string} homework Its id.
 */
export function homeworkLink(person, homework) {
  return linkAs(person, `/homework/${homework}`, () => tappedPupil.set(person));
}

/** @param {string} due A day, which is the same in every time zone. */
function dueText(due) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" };
  return _("Homework for {day}", { day: new Date(due).toLocaleDateString(document.documentElement.lang, style) });
}

/** @param {{person: string, homework: Homework[]}} props */
export function HomeworkList({ person, homework }) {
  return (
    <ul class="own-homework" aria-label={_("Your homework")}>
      {homework.map(({ id, name, due, percent, done }, place) => (
        <li key={id}>
          <div id={`homework-${id}`}>
            <Name name={name} />
            <small>{done ? _("Finished. Well done!") : dueText(due)}</small>
            <progress max={100} value={percent} aria-label={_("How far you are")} />
          </div>
          {done ? (
            <Icon name="tick" />
          ) : (
            <a
              class={place ? "button plain" : "button primary"}
              aria-describedby={`homework-${id}`}
              {...homeworkLink(person, id)}
            >
              <Icon name="play" />
              {_("Play")}
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}
