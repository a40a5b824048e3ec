/**
 * The list of decks: the person's own, and the starters.
 *
 * @import {Listed} from "./deck-api.js"
 */

import { chosen } from "../people/people.js";
import { Who } from "../people/who.jsx";
import { useLoaded, useVisits } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Link, Name, Problem, Tag } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { sizeText } from "./deck-text.js";
import { storedDraft } from "./editor/stored-drafts.js";
import { listDecks } from "./own-decks.js";

export function DeckList() {
  const { own = [], starters = [], error } = useLoaded(listDecks, `${chosen()} ${useVisits()}`) ?? {};
  return (
    <>
      <Who />
      <Problem id="decks-problem" text={error} />
      {own.length > 0 && (
        <section class="panel">
          <h2>{_("Your decks")}</h2>
          <ul id="own-decks" class="links deck-list">
            {own.map((deck) => (
              <Row key={deck.id} deck={deck} />
            ))}
          </ul>
        </section>
      )}
      <section class="panel">
        <h2>
          {_("Starter decks")} <Tag words={_("Model-written")} />
        </h2>
        <p class="quiet">{_("An AI model wrote these. Check one before you teach with it.")}</p>
        <ul id="starter-decks" class="links deck-list">
          {starters.map((deck) => (
            <Row key={deck.id} deck={deck} />
          ))}
        </ul>
      </section>
    </>
  );
}

/** @param {{deck: Listed & {key?: string}}} props */
function Row({ deck }) {
  const page = `${PREFIX}/decks/${deck.id}`;
  return (
    <li>
      <a href={page}>
        <span id={`name-${deck.id}`}>
          <Name name={deck.name} />
          <small>{sizeText(deck)}</small>
        </span>
      </a>
      {deck.key && (
        <a class="button plain" href={`${page}/edit#${deck.key}`} aria-describedby={`name-${deck.id}`}>
          {_("Edit")}
        </a>
      )}
    </li>
  );
}

/** @param {{id: string}} props A deleted deck's draft isn't lost. */
export function DeckNotFound({ id }) {
  if (!storedDraft(id).get()) return null;
  return (
    <Link
      kind="primary sea"
      words={_("Open your unsaved changes as a new deck")}
      to={`/decks/new?draft=${encodeURIComponent(id)}`}
    />
  );
}
