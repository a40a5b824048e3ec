/**
 * The editor's page: for a new deck, a copy of one, the draft of a deleted one, or one that its key opens.
 *
 * @import {SavedDeck} from "../deck-api.js"
 * @import {Subject} from "./editor-state.js"
 */

import { useLoaded, useReloadWhenStale } from "../../shared/hooks.js";
import { _ } from "../../shared/i18n.js";
import { Button, Link } from "../../shared/parts.jsx";
import { showNotice } from "../../shared/notices.jsx";
import { goTo } from "../../shared/storage.js";
import { checkKey, deleteDeck } from "../deck-api.js";
import { PrivateLink } from "../deck-page.jsx";
import { copyName } from "../deck-text.js";
import { keyOf, ownNames } from "../own-decks.js";
import { Editor } from "./editor.jsx";
import { storedDraft } from "./stored-drafts.js";

/** @param {{deck: SavedDeck | null, editing?: boolean}} props */
export function EditorPage({ deck, editing }) {
  const subject = useLoaded(() => (deck && editing ? openWithKey(deck) : openNew(deck)));
  useReloadWhenStale();
  if (!subject) return null;
  if (typeof subject === "string") {
    return (
      <section class="panel message">
        <p>{subject}</p>
        <Link kind="primary" words={_("Make a copy")} to={`/decks/new?copy=${deck?.id}`} />
      </section>
    );
  }
  const { replaces } = subject;
  return (
    <>
      <Editor subject={subject} onSaved={goOnAfterSaving} />
      {replaces && <PrivateLink deck={replaces} />}
      {replaces && (
        <Button words={_("Delete the deck")} id="delete-deck" onClick={() => remove(replaces, deck?.name ?? "")} />
      )}
    </>
  );
}

/** @param {string} id A teacher who came from choosing a class's homework goes on with that. */
function goOnAfterSaving(id) {
  const schoolClass = new URLSearchParams(location.search).get("class")?.match(/^\w+$/);
  goTo(schoolClass ? `/classes/${schoolClass[0]}/homework/new?deck=${id}` : `/decks/${id}`);
}

/** @type {(original: SavedDeck | null) => Promise<Subject | string>} */
async function openNew(original) {
  if (!original) return { slot: new URLSearchParams(location.search).get("draft") || "new" };
  return { slot: `copy:${original.id}`, deck: { ...original, name: copyName(original.name, await ownNames()) } };
}

/** @type {(deck: SavedDeck) => Promise<Subject | string>} Or why it can't be edited. */
async function openWithKey(deck) {
  const { id } = deck;
  // A full stop or a bracket after the key came from the sentence that the link was in.
  const [known, given] = [await keyOf(id), location.hash.match(/\w+/)?.[0]];
  // A key from a link that was cut short must not replace the one that this person has.
  const answer = given && given !== known ? await checkKey({ id, key: given }) : null;
  const failure = answer && "error" in answer && answer;
  const key = given && !failure ? given : known;
  if (!key)
    return failure && failure.status !== 403
      ? failure.error
      : _("Only its private link can change this deck. You can make a copy.");
  return { slot: id, deck, replaces: { id, key } };
}

/** @type {(deck: {id: string, key: string}, name: string) => Promise<void>} */
async function remove(deck, name) {
  if (!confirm(_("Delete “{name}”? Its links will stop working. Rooms that use it keep their copy.", { name }))) return;
  const answer = await deleteDeck(deck);
  if ("error" in answer && !answer.gone) return showNotice(answer.error, "problem");
  storedDraft(deck.id).set(null);
  goTo("/decks");
}
