/**
 * The screens for someone who is outside a room or a tournament: the one that waits for the server, the one that asks
 * who they are, and the one that says why they are out.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {OwnSeat} from "../shared/storage.js"
 *
 * @typedef {object} Door Who is invited to what, and the ways in.
 * @property {string} code
 * @property {(seat: OwnSeat) => void} asReturningGuest
 * @property {(watching: boolean) => void} asAccount
 * @property {(nickname: string, watching: boolean) => void} asNewGuest
 *
 * @typedef {{name: "join-screen", problem: string, full?: boolean, shut?: "for_now" | "for_good"}} Joining
 * @typedef {{label: string, run: () => void, seat?: OwnSeat}} WayBack
 * @typedef {{name: "gone", words: string, wayBack?: WayBack, canRetry?: boolean, lastGameIn?: string}} Gone
 * @typedef {{name: "connecting"} | Joining | Gone} OutsideScreen
 */

import { useState } from "#preact";
import { account, guestSeats, heldSeat } from "../people/account.js";
import { Avatar } from "../people/badges.jsx";
import { LastGame } from "../people/guest-record.jsx";
import { Form, TextField } from "../shared/fields.jsx";
import { useFocused } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Languages } from "../shared/locale.jsx";
import { Art, Problem } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { preferences } from "../shared/storage.js";

/**
 * @param {{screen: OutsideScreen, door?: Door, heading?: ComponentChildren, canWatch?: boolean}} props
 */
export function Outside({ screen, door, ...invitation }) {
  if (screen.name === "gone") return <GoneScreen {...screen} />;
  if (screen.name === "join-screen" && door) return <JoinScreen door={door} {...screen} {...invitation} />;
  return (
    <section id="connecting" class="message">
      <Art kind="mascot bobbing" symbol="picture-fish" />
      <h1>{_("Finding your table…")}</h1>
    </section>
  );
}

/** @param {{value: string, onChange: (name: string) => void}} props */
export function NameField(props) {
  return (
    <TextField
      id="nickname"
      label={_("Your name")}
      placeholder={_("What shall we call you?")}
      maxLength={200}
      autocomplete="nickname"
      autoCapitalize="words"
      spellcheck={false}
      {...props}
    />
  );
}

/** @param {Joining & {door: Door, heading?: ComponentChildren, canWatch?: boolean}} props */
function JoinScreen({ door, problem, full, shut, heading, canWatch }) {
  const seats = guestSeats().filter((seat) => seat.code === door.code);
  const own = account?.seats.find((seat) => seat.code === door.code);
  /** @type {(Omit<WayBack, "seat"> & {seat?: {avatar: string}})[]} */
  const known = seats.map((seat) => ({
    label: _("Continue as {name}", { name: seat.name }),
    run: () => door.asReturningGuest(seat),
    seat,
  }));
  // A seat that is waiting to be moved to the account is already the account's way in.
  if (account && (own || !seats.some((seat) => seat.account))) {
    const label = own ? _("Continue as {name}", { name: own.name }) : _("Join as {name}", { name: account.name });
    known.unshift({ label, run: () => door.asAccount(false), seat: own });
  }
  const [typed, setTyped] = useState(known.length ? "" : preferences.nickname.get());

  /** @param {SubmitEvent} submit */
  function join({ submitter }) {
    const [nickname, watching] = [typed.trim(), submitter?.id === "watch"];
    // The name of a second player on this computer doesn't replace the first player's saved name.
    if (!known.length) preferences.nickname.set(nickname);
    // With a new token, someone who types their own name again would be "Ana 2", and have none of Ana's wins.
    const former = seats.find((seat) => seat.left && seat.name.toLowerCase() === nickname.toLowerCase());
    if (former && !watching) door.asReturningGuest(former);
    else if (account && watching && !nickname && !heldSeat(account)) door.asAccount(true);
    else door.asNewGuest(nickname, watching);
  }
  const label = known.length ? _("Join as someone else") : full ? _("Ask for a seat") : _("Join the game");
  return (
    <section id="join-screen" class="panel message">
      <Art kind="mascot" symbol="picture-whale" />
      {heading}
      <Problem id="join-error" text={!full && problem} />
      {full && (
        <p class="quiet">
          {problem} {_("You can watch while you wait, and the host can give you a computer player's seat.")}
        </p>
      )}
      <div id="saved-seats" class="rows">
        {known.map((way) => (
          <SeatButton {...way} />
        ))}
      </div>
      {!shut && (
        <Form id="join-form" kind="rows" onSubmit={join}>
          <NameField value={typed} onChange={setTyped} />
          <button id="join" class={known.length ? "plain" : "primary"}>
            {label}
          </button>
          {canWatch && (
            <button id="watch" class="link">
              {_("Just watch")}
            </button>
          )}
        </Form>
      )}
      {shut === "for_now" && <Retry />}
      {!account && (
        <a class="button link" href={`${PREFIX}/account/log-in?next=${location.pathname}`}>
          {_("I already have an account")}
        </a>
      )}
      <Languages />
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
  return (
    <button class="plain" onClick={() => location.reload()}>
      {_("Try this room again")}
    </button>
  );
}
