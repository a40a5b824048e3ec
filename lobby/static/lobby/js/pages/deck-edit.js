/**
 * The editor's page: for a new deck, a copy of one, the draft of a deleted one, or one that its key opens.
 *
 * @import {SavedDeck} from "../net/deck-api.js"
 */

import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { deleteDeck } from "../net/deck-api.js";
import { forgetDeck, keyOf, ownNames, rememberDeck } from "../state/own-decks.js";
import { goTo } from "../state/storage.js";
import { storedDraft } from "../state/stored-drafts.js";
import { copyName } from "../text/deck-text.js";
import { DeckEditor } from "../ui/deck-editor.js";
import { drawPrivateLink } from "../ui/deck-links.js";
import { showNotice } from "../ui/notices.js";

/** @type {SavedDeck | null} */
const deck = JSON.parse(byId("deck").textContent ?? "");
const editor = new DeckEditor((id) => goTo(`/decks/${id}`));

/** @param {SavedDeck} deck */
async function openWithKey(deck) {
  const { id } = deck;
  const known = await keyOf(id);
  // A full stop or a bracket after the key came from the sentence that the link was in.
  const given = location.hash.match(/\w+/)?.[0];
  // A key from a link that was cut short must not replace the one that this browser has.
  const failure = given && given !== known ? await drawPrivateLink(id, given) : null;
  const key = given && !failure ? given : known;
  if (!key) {
    if (failure && failure.status !== 403) byId("no-key-reason").textContent = failure.error;
    byId("no-key").hidden = false;
    return;
  }
  if (key === known) drawPrivateLink(id, key);
  else rememberDeck({ id, key }, deck);
  editor.open({ slot: id, deck, replaces: { id, key } });
  byId("editing").hidden = false;
  byId("delete-deck").onclick = () => remove(deck, key);
}

/** @param {SavedDeck} deck */
async function openCopy(deck) {
  editor.open({ slot: `copy:${deck.id}`, deck: { ...deck, name: copyName(deck.name, await ownNames()) } });
}

/**
 * @param {SavedDeck} deck
 * @param {string} key
 */
async function remove({ id, name }, key) {
  if (!confirm(_("Delete “{name}”? Its links will stop working. Rooms that use it keep their copy.", { name }))) return;
  const answer = await deleteDeck({ id, key });
  if ("error" in answer && !answer.gone) return showNotice(answer.error, true);
  forgetDeck(id);
  storedDraft(id).set(null);
  goTo("/decks");
}

if (deck && "editing" in document.body.dataset) openWithKey(deck);
else if (deck) openCopy(deck);
else editor.open({ slot: new URLSearchParams(location.search).get("draft") || "new" });
// Opening the private link in a tab that is at this address changes only the fragment, and loads nothing.
addEventListener("hashchange", () => location.reload());
// The Back button's copy of this page would show a draft that has since been saved.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
