/**
 * Asks who is about to do the homework, since a tablet may have changed hands.
 *
 * @import {Player} from "./practice-entry.js"
 */

import { useState } from "#preact";
import { Avatar } from "../people/badges.jsx";
import { SOMEONE_NEW, me, switchTo } from "../people/people.js";
import { shownName } from "../people/who.jsx";
import { useFocused } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Button, Name, PrivacyLink } from "../shared/parts.jsx";
import { goTo } from "../shared/storage.js";

/** @param {{homework: string, pupils: Player[], denied?: boolean, start: (pupil: Player) => void}} props */
export function WhichPupil({ homework, pupils, denied: deniedAlready = false, start }) {
  const [denied, setDenied] = useState(deniedAlready);
  const heading = useFocused(denied);
  const likeliest = pupils.find(({ id }) => id === me()?.id) ?? pupils[0];
  const others = pupils.filter((pupil) => pupil !== likeliest);
  function askForACard() {
    switchTo(SOMEONE_NEW);
    goTo("/");
  }
  return (
    <section id="which-pupil" class="panel message">
      <p class="quiet">
        <Name name={homework} />
      </p>
      {denied ? (
        <>
          <h1 ref={heading} tabIndex={-1}>
            {_("Who is playing?")}
          </h1>
          {[...others, likeliest].map((pupil) => (
            <button key={pupil.id} class="plain" onClick={() => start(pupil)}>
              <Avatar of={pupil} />
              <Name name={shownName(pupil)} />
            </button>
          ))}
          <Button kind="link" id="another-card" words={_("Someone else")} onClick={askForACard} />
        </>
      ) : (
        <>
          <Avatar of={likeliest} />
          <h1 ref={heading} tabIndex={-1} translate={false}>
            {_("Is this {name}?", { name: shownName(likeliest) })}
          </h1>
          <Button kind="primary" id="it-is-me" icon="tick" words={_("Yes, it's me")} onClick={() => start(likeliest)} />
          <Button
            id="not-me"
            words={_("No, someone else")}
            onClick={others.length ? () => setDenied(true) : askForACard}
          />
        </>
      )}
      <PrivacyLink />
    </section>
  );
}
