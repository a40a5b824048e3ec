/** Says who this tab is, and asks if it can't tell. */

import { TextField } from "../shared/fields.jsx";
import { _ } from "../shared/i18n.js";
import { Button, Name } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { preferences } from "../shared/storage.js";
import { AVATARS } from "./animals.js";
import { Avatar } from "./badges.jsx";
import { SOMEONE_NEW, me, people, switchTo } from "./people.js";

/** @param {{name: string, avatar: string, realName?: string}} person With no name, they go by their animal's. */
export function shownName({ name, avatar, realName }) {
  return realName || name || AVATARS[/** @type {keyof AVATARS} */ (avatar)][1];
}

export function NotYou() {
  const person = me();
  if (!person) return null;
  return (
    <p id="who">
      <a href={`${PREFIX}/people/${person.id}`}>
        <Avatar of={person} />
        <Name name={shownName(person)} />
      </a>
      <Button kind="link" words={_("Not you?")} id="not-you" onClick={() => switchTo(SOMEONE_NEW)} />
    </p>
  );
}

export function Who() {
  if (me() || !people.value.length) return <NotYou />;
  return (
    <div id="who" class="buttons" role="group" aria-labelledby="who-title">
      <b id="who-title">{_("Who is playing?")}</b>
      {people.value.map((person) => (
        <button key={person.id} class="plain" onClick={() => switchTo(person.id)}>
          <Avatar of={person} />
          <Name name={shownName(person)} />
        </button>
      ))}
    </div>
  );
}

/** What is typed is kept in the browser until the server has stored it. */
export function NameField() {
  return (
    <TextField
      id="nickname"
      label={_("Your name")}
      placeholder={!me() && people.value.length ? _("Someone else") : _("What shall we call you?")}
      maxLength={200}
      autocomplete="nickname"
      autoCapitalize="words"
      spellcheck={false}
      value={preferences.nickname.get()}
      onChange={preferences.nickname.set}
    />
  );
}
