/** What depends on the reader's language and time zone. */

import { _ } from "./i18n.js";
import { Icon } from "./parts.jsx";
import { request } from "./request.js";
import { PREFIX, site } from "./site.js";

export function Languages() {
  const { lang } = document.documentElement;
  return (
    <details class="languages">
      <summary class="chip">
        <Icon name="globe" />
        <span class="visually-hidden">{_("Language")}</span>
        <span translate={false}>{new Map(site.languages).get(lang)}</span>
      </summary>
      <form class="buttons" method="post" action={`${PREFIX}/language`} onSubmit={keepHistoryEntry} translate={false}>
        <input type="hidden" name="csrfmiddlewaretoken" />
        {site.languages.map(([code, name]) => (
          <button key={code} class="chip" name="language" value={code} lang={code} aria-pressed={code === lang}>
            {name}
          </button>
        ))}
      </form>
      {lang !== "en" && <small>{_("This language is model-translated.")}</small>}
    </details>
  );
}

/** @param {SubmitEvent} submit With storage blocked the tab's seat is in its history entry, which only a reload keeps. */
async function keepHistoryEntry(submit) {
  if (!history.state) return;
  submit.preventDefault();
  await request("language", new URLSearchParams({ language: submit.submitter?.lang ?? "" }));
  location.reload();
}

/** Tells the server, with a form, where the reader's days begin and end. */
export function TimeZoneField() {
  return <input type="hidden" name="time_zone" value={Intl.DateTimeFormat().resolvedOptions().timeZone} />;
}

/** @param {{at: string | number, short?: boolean}} props */
export function LocalTime({ at, short }) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = short ? { month: "short", day: "numeric" } : { dateStyle: "long", timeStyle: "short" };
  const date = new Date(at);
  return <time dateTime={date.toISOString()}>{date.toLocaleString(document.documentElement.lang, style)}</time>;
}
