/**
 * A deck's page: the ways to play it, its links, and its cards.
 *
 * @import {Settings} from "../net/protocol.js"
 * @import {SavedDeck} from "./deck-api.js"
 */

import { useState } from "#preact";
import { typedEntries } from "../cards/cells.js";
import { OpponentFields, TwoSidedFields } from "../settings/choices.jsx";
import { canCreate } from "../settings/restrictions.js";
import { useLoaded, useReloadWhenStale } from "../shared/hooks.js";
import { _, list } from "../shared/i18n.js";
import { Button, Link, More, Tag } from "../shared/parts.jsx";
import { ShareLink } from "../shared/share-link.jsx";
import { goTo, openRoom, preferences } from "../shared/storage.js";
import { Entries } from "./deck-cards.jsx";
import { languageName, sizeText } from "./deck-text.js";
import { keyOf } from "./own-decks.js";

/** @param {{deck: SavedDeck}} props */
export function DeckPage({ deck }) {
  const { id, name, kind, entries, languages } = deck;
  const key = useLoaded(() => keyOf(id));
  useReloadWhenStale();
  const about = [
    sizeText({ kind, size: entries.length }),
    list([...new Set(languages)].filter(Boolean).map(languageName)),
  ];
  return (
    <>
      <section class="page-heading felt">
        <div>
          <h1>
            <bdi translate={false}>{name}</bdi>
          </h1>
          <p>
            {about.filter(Boolean).join(" · ")} {deck.starter && <Tag words={_("Model-written")} />}
          </p>
        </div>
        <div class="buttons">
          {key && <Link words={_("Edit")} to={`/decks/${id}/edit#${key}`} id="edit" />}
          {canCreate() && <Link words={_("Make a copy")} to={`/decks/new?copy=${id}`} />}
          <Link words={_("Print")} to={`/decks/${id}/print`} />
          <Link words={_("Download")} to={`/decks/${id}/download`} id="download" />
          <Link words={_("All decks")} to="/decks" />
        </div>
      </section>
      <div class="columns">
        <PlayDeck deck={deck} />
        <div class="rows">
          <section class="panel">
            <h2>{_("Share it")}</h2>
            <p class="quiet">{_("Anyone with this link can play, copy or print the deck, but can't change it.")}</p>
            <ShareLink id="public-link" page={`decks/${id}`} />
          </section>
          {key && <PrivateLink deck={{ id, key }} />}
        </div>
      </div>
      <section class="panel">
        <h2>{_("Cards")}</h2>
        <Entries id="deck-entries" entries={typedEntries(deck)} languages={languages} />
      </section>
    </>
  );
}

/** @param {{deck: SavedDeck}} props */
function PlayDeck({ deck }) {
  const [chosen, setChosen] = useState({
    ...preferences.computer.get(),
    flipped: false,
    quiz: /** @type {Settings["quiz"]} */ ("off"),
  });
  const change = (/** @type {object} */ more) => setChosen({ ...chosen, ...more });
  const { level, bots, flipped, quiz } = chosen;
  const cards = { deck: deck.id, flipped, quiz };
  const carried = new URLSearchParams({ ...cards, flipped: flipped ? "1" : "" });
  return (
    <section class="panel">
      <h2>{_("Play this deck")}</h2>
      {deck.kind === "two_sided" && (
        <TwoSidedFields values={chosen} onChange={change} languages={deck.languages} example={deck.entries[0]} />
      )}
      <Button
        kind="primary sea"
        words={_("Play the computer")}
        onClick={() => openRoom({ PlayComputer: { level, bots, ...cards } }, null)}
      />
      {canCreate() && (
        <>
          <Button
            kind="primary"
            words={_("Play with friends")}
            onClick={() => openRoom("CreateLobby", { Configure: cards })}
          />
          <Button words={_("Tournament")} onClick={() => goTo(`/tournament/new?${carried}`)} />
        </>
      )}
      {deck.kind === "two_sided" && <Link words={_("Set as homework")} to={`/classes?${carried}`} />}
      <More label={_("The computer's level")}>
        <div class="inline wrap">
          <OpponentFields level={level} bots={bots} onChange={change} />
        </div>
      </More>
    </section>
  );
}

/** @param {{deck: {id: string, key: string}}} props */
export function PrivateLink({ deck: { id, key } }) {
  return (
    <section class="panel">
      <h2>{_("Private link")}</h2>
      <p>
        {_(
          "Keep it: it edits this deck on any device, even if this browser forgets it. Anyone who has it can change or delete the deck.",
        )}
      </p>
      <More label={_("Show the link")}>
        <ShareLink id="private-link" page={`decks/${id}`} secret={{ key }} />
      </More>
    </section>
  );
}
