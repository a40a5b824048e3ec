/**
 * The screens for someone who is outside a room or a tournament: the one that waits for the server, the one that asks
 * who they are, and the one that says why they are out.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Way} from "../people/door.js"
 *
 * @typedef {{code: string, join(way: Way, watching?: boolean): unknown}} Entrance
 *
 * @typedef {{name: "join-screen", problem: string, full?: boolean, shut?: "for_now" | "for_good", ifBanned?: string}} Joining
 * @typedef {{label: string, run: () => void, seat?: {avatar: string}}} WayBack
 * @typedef {{name: "gone", words: string, wayBack?: WayBack, canRetry?: boolean, lastGameIn?: string}} Gone
 * @typedef {{name: "connecting"} | Joining | Gone} OutsideScreen
 */

import { LastGame } from "../home/own.jsx";
import { Avatar } from "../people/badges.jsx";
import { door, ownWay, wayFor } from "../people/door.js";
import { chosen, people } from "../people/people.js";
import { NameField, NotYou, shownName } from "../people/who.jsx";
import { refusalText } from "../shared/error-text.js";
import { Form } from "../shared/fields.jsx";
import { useFocused } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Languages } from "../shared/locale.jsx";
import { Art, Button, Link, PrivacyLink, Problem } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { preferences } from "../shared/storage.js";

/**
 * @param {{screen: OutsideScreen, entrance?: Entrance, heading?: ComponentChildren, canWatch?: boolean}} props
 */
export function Outside({ screen, entrance, ...invitation }) {
  if (screen.name === "gone") return <GoneScreen {...screen} />;
  if (screen.name === "join-screen" && entrance) return <JoinScreen entrance={entrance} {...screen} {...invitation} />;
  return (
    <section id="connecting" class="message">
      <Art kind="mascot bobbing" symbol="picture-fish" />
      <h1>{_("Finding your table…")}</h1>
    </section>
  );
}

/** @param {Joining & {entrance: Entrance, heading?: ComponentChildren, canWatch?: boolean}} props */
function JoinScreen({ entrance, problem, full, shut, ifBanned = refusalText("banned"), heading, canWatch }) {
  const [{ newcomer, people: all }, own] = [door.value, ownWay()];
  const admitted = (/** @type {Way} */ way) => !way.banned && Boolean(way.seat || !shut);
  if ([newcomer, ...all].every(({ banned }) => banned)) return <GoneScreen name="gone" words={ifBanned} canRetry />;
  const label = (/** @type {Way} */ way) => {
    const name = way.realName ? `${way.realName} (${way.seat ?? way.name})` : (way.seat ?? shownName(way));
    return way.seat ? _("Continue as {name}", { name }) : _("Join as {name}", { name });
  };
  // A parent's login is taken for granted, so it mustn't hide the seats of the children who are playing.
  const inDoubt = !chosen() && !own?.seat;
  const listed = all.filter((way) => way !== own && (!own || !way.id || (inDoubt && way.seat)) && admitted(way));
  // Whom the form lets in. With no name yet, they are asked for one.
  const known = own && (own.name || own.seat) ? own : undefined;
  const banned = (own ?? newcomer).banned && (own ? ifBanned : _("Nobody new can join from this device."));
  const asNewcomer = listed.length ? _("Join as someone else") : full ? _("Ask for a seat") : _("Join the game");

  /** @param {SubmitEvent} submit */
  function join({ submitter }) {
    entrance.join(known ?? wayFor(preferences.nickname.get().trim()), submitter?.id === "watch");
  }
  return (
    <section id="join-screen" class="panel message">
      <Art kind="mascot" symbol="picture-whale" />
      {banned ? <h1>{_("Join the game")}</h1> : heading}
      <NotYou />
      <Problem id="join-error" text={banned || (!full && problem)} />
      {full && !known?.seat && (
        <p class="quiet">
          {problem} {_("You can watch while you wait, and the host can give you a computer player's seat.")}
        </p>
      )}
      <div id="saved-seats" class="rows">
        {listed.map((way) => (
          <SeatButton key={way.token} label={label(way)} seat={way} run={() => entrance.join(way)} />
        ))}
      </div>
      {admitted(own ?? newcomer) && (
        <Form id="join-form" kind="rows" onSubmit={join}>
          {!known && <NameField />}
          <button id="join" class={listed.length && !known ? "plain" : "primary"} translate={!known}>
            {known ? label(known) : asNewcomer}
          </button>
          {canWatch && entrance.code && (
            <button id="watch" class="link">
              {_("Just watch")}
            </button>
          )}
        </Form>
      )}
      {shut === "for_now" && <Retry />}
      {!people.value[0]?.account && !own?.realName && (
        <Link kind="link" words={_("I already have an account")} to={`/account/log-in?next=${location.pathname}`} />
      )}
      <Languages />
      <PrivacyLink />
    </section>
  );
}

/** @param {Gone} props */
function GoneScreen({ words, wayBack, canRetry, lastGameIn }) {
  return (
    <section id="gone" class="panel message">
      <Art kind="mascot" symbol="picture-boat" />
      <h1 ref={useFocused(words)} id="gone-reason" tabIndex={-1}>
        {words}
      </h1>
      {wayBack && <SeatButton {...wayBack} />}
      {lastGameIn && <LastGame code={lastGameIn} />}
      <a class={wayBack ? "button link" : "button primary"} href={`${PREFIX}/`}>
        {_("Back to the home page")}
      </a>
      {canRetry && <Retry />}
    </section>
  );
}

/** @param {{label: string, run: () => void, seat?: {avatar: string}}} props */
function SeatButton({ label, run, seat }) {
  return (
    <button class="primary" translate={false} onClick={run}>
      {seat?.avatar && <Avatar of={seat} />}
      {label}
    </button>
  );
}

function Retry() {
  return <Button words={_("Try this room again")} onClick={() => location.reload()} />;
}
