/**
 * The list of decks: the account's, this browser's, and the starters.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Listed, OwnDeck} from "./deck-api.js"
 */

import { useState } from "#preact";
import { quoted } from "../cards/rank-names.js";
import { useChange, useLoaded, useVisits } from "../shared/hooks.js";
import { _, list } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { Name, Problem, Tag } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { claimDeck } from "./deck-api.js";
import { sizeText } from "./deck-text.js";
import { storedDraft } from "./editor/stored-drafts.js";
import { browserDecks, forgetDeck, listDecks, refreshDeck } from "./own-decks.js";

/** @param {{loggedIn: boolean}} props */
export function DeckList({ loggedIn }) {
  const [[claims, setClaims], visits] = [useState(0), useVisits()];
  const { account = [], starters = [], error } = useLoaded(listDecks, visits + claims) ?? {};
  const gone = useLoaded(dropDeleted, visits) ?? [];
  const browser = browserDecks.get();
  const claim = async (/** @type {OwnDeck} */ deck) => {
    const answer = await claimDeck(deck);
    if ("error" in answer) showNotice(answer.error, "problem");
    else showNotice(_("“{name}” is now in your account.", { name: deck.name }));
    setClaims((count) => count + 1);
  };
  return (
    <>
      <Problem id="decks-problem" text={error} />
      <p id="decks-gone" class="warning" role="status">
        {gone.length > 0 && _("Deleted elsewhere, so no longer listed: {names}.", { names: list(gone) })}
      </p>
      {account.length > 0 && (
        <section class="panel">
          <h2>{_("In your account")}</h2>
          <ul id="account-decks" class="links deck-list">
            {account.map((deck) => (
              <Row key={deck.id} deck={deck} />
            ))}
          </ul>
        </section>
      )}
      {browser.length > 0 && (
        <section id="in-browser" class="panel">
          <h2>{_("In this browser")}</h2>
          <ul id="browser-decks" class="links deck-list">
            {browser.map((deck) => (
              <Row key={deck.id} deck={deck}>
                {loggedIn && (
                  <button class="plain" aria-describedby={`name-${deck.id}`} onClick={() => claim(deck)}>
                    {_("Add to my account")}
                  </button>
                )}
              </Row>
            ))}
          </ul>
          <p class="quiet">
            {_(
              "Only this browser lists them. To edit one elsewhere, keep its private link, or log in and add it to your account.",
            )}
          </p>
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

/** @param {{deck: Listed & {key?: string}, children?: ComponentChildren}} props */
function Row({ deck, children }) {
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
      {children}
    </li>
  );
}

/** One at a time, since a long list asked for at once would meet the limit on requests. */
async function dropDeleted() {
  const gone = [];
  for (const { id, name } of browserDecks.get()) {
    const deck = await refreshDeck(id);
    if ("error" in deck && !deck.gone) break;
    if ("error" in deck) gone.push(quoted(name));
  }
  return gone;
}

/** @param {{id: string}} props If it was this browser's deck, it leaves the list, but its draft isn't lost. */
export function DeckNotFound({ id }) {
  useChange(id, () => forgetDeck(id));
  if (!storedDraft(id).get()) return null;
  return (
    <a class="button primary sea" href={`${PREFIX}/decks/new?draft=${encodeURIComponent(id)}`}>
      {_("Open your unsaved changes as a new deck")}
    </a>
  );
}
