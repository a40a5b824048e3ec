/**
 * A pupil's card: the box that takes its code or a room's, and the page that its QR code opens.
 *
 * @import {Person} from "../people/people.js"
 *
 * @typedef {{realName: string, avatar: string, account: string}} Greeting `account` is whoever would be logged out.
 */

import { useState } from "#preact";
import { Avatar } from "../people/badges.jsx";
import { people, switchTo } from "../people/people.js";
import { useEvent, useLoaded, useReloadOnNewSecret } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Art, Button, Link, Problem } from "../shared/parts.jsx";
import { request } from "../shared/request.js";
import { PREFIX } from "../shared/site.js";
import { goTo } from "../shared/storage.js";

/** A card's code has twelve letters and a room's five, so even a mistyped one is kept out of the address. */
const SHORTEST_CARD_CODE = 8;
/** An invite link, or a room's code with whatever was copied along after it. */
const PASTED_ROOM = /\/r\/|^\W*\w{5}\s*[?#!(]/i;

/** @param {string} typed */
function isForACard(typed) {
  if (PASTED_ROOM.test(typed) && !typed.includes("/pupil")) return false;
  return typed.replace(/[^\p{L}\p{N}]/gu, "").length >= SHORTEST_CARD_CODE;
}

/**
 * Hands this tab to the pupil whom the server has just added to the device.
 *
 * @param {{person: string, people: Person[]}} answer
 */
export function become(answer) {
  people.value = answer.people;
  switchTo(answer.person);
}

/** @param {{typed?: string, cardsOnly?: boolean, onPupil?: () => void}} props */
export function CodeForm({ typed, cardsOnly, onPupil = () => goTo("/") }) {
  const [problem, setProblem] = useState("");

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} submit */
  async function spendCard(submit) {
    const code = String(new FormData(submit.currentTarget).get("code"));
    if (!cardsOnly && !isForACard(code)) return;
    submit.preventDefault();
    setProblem("");
    let answer = await request("api/pupils/use-card", new URLSearchParams({ code }));
    if (answer.account && confirm(logOutQuestion(answer)))
      answer = await request("api/pupils/use-card", new URLSearchParams({ code, log_out: "" }));
    if (!answer.person) return setProblem(answer.error ?? "");
    become(answer);
    onPupil();
  }
  return (
    <form class="inline code-form" action={`${PREFIX}/join`} onSubmit={spendCard}>
      <label class="field">
        {cardsOnly ? _("The code on your card") : _("Room code or card code")}
        <input
          class="code"
          translate={false}
          name="code"
          defaultValue={typed}
          required
          autocomplete="off"
          autoCapitalize="characters"
          autoCorrect="off"
          spellcheck={false}
        />
      </label>
      <button class="plain">{_("Join")}</button>
      <Problem id="code-error" text={problem} />
    </form>
  );
}

/** @param {Greeting} greeting */
function logOutQuestion({ account, realName }) {
  return _("{account} is logged in here. Log them out, and go on as {name}?", { account, name: realName });
}

/** @param {{greeting: Greeting & {error?: string}, onYes: () => unknown}} props */
export function Hello({ greeting, onYes }) {
  return (
    <>
      <p class="own-animal">
        <Avatar of={greeting} />
      </p>
      <h1 translate={false}>{_("Hello, {name}!", { name: greeting.realName })}</h1>
      {greeting.account && <p class="warning">{logOutQuestion(greeting)}</p>}
      <Problem id="card-error" text={greeting.error} />
      <Button
        id="use-card"
        kind="primary"
        words={greeting.account ? _("Log out and go on") : _("That's me!")}
        onClick={onYes}
      />
      <Link kind="link" words={_("Back to the home page")} to="/" />
    </>
  );
}

/** The next child at this tablet mustn't find the code in the address bar, or behind the Back button. */
function takeCodeFromAddress() {
  const code = location.hash.match(/[\w-]+/)?.[0] ?? "";
  history.replaceState(history.state, "", location.pathname);
  return code;
}

export function CardPage() {
  const [code] = useState(takeCodeFromAddress);
  const [latest, setLatest] = useState(/** @type {any} */ (null));
  const read = useLoaded(async () => (code ? request("api/pupils/card", new URLSearchParams({ code })) : {}));
  useReloadOnNewSecret();
  useEvent("pagehide", () => setLatest({}));
  const answer = latest ?? read;
  if (!answer) return <Art kind="mascot bobbing" symbol="picture-fish" />;

  async function spend() {
    const form = new URLSearchParams({ code, ...(answer.account && { log_out: "" }) });
    const spent = await request("api/pupils/use-card", form);
    // The card may be good, and its code is no longer in the address.
    if (spent.status === 0 || spent.status >= 500) return setLatest({ ...answer, error: spent.error });
    if (!spent.person) return setLatest(spent);
    become(spent);
    goTo("/");
  }
  if (answer.realName) return <Hello greeting={answer} onYes={spend} />;
  return (
    <>
      <Art kind="mascot" symbol="picture-whale" />
      <h1>{_("Scan your card, or type its code")}</h1>
      <Problem id="card-error" text={answer.error} />
      <CodeForm cardsOnly />
    </>
  );
}
