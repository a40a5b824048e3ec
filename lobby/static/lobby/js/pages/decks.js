/**
 * The list of decks: this browser's, the account's, and the starters.
 *
 * @import {Listed, OwnDeck} from "../net/deck-api.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, list } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { claimDeck } from "../net/deck-api.js";
import { browserDecks, listDecks, refreshDeck } from "../state/own-decks.js";
import { sizeText } from "../text/deck-text.js";
import { showNotice } from "../ui/notices.js";
import { nameLabel } from "../ui/untranslated.js";

const loggedIn = Boolean(document.body.dataset.account);

async function drawLists() {
  const { account, starters, error } = await listDecks();
  byId("decks-problem").textContent = error;
  draw(byId("account-decks"), account.map(ownRow));
  byId("in-account").hidden = !account.length;
  draw(byId("starter-decks"), starters.map(row));
  drawBrowsersDecks();
}

function drawBrowsersDecks() {
  const decks = browserDecks.get();
  const claimable = (/** @type {OwnDeck} */ deck) =>
    h("button.plain", { onclick: () => claim(deck), "aria-describedby": `name-${deck.id}` }, _("Add to my account"));
  const rows = decks.map((deck) => {
    const item = ownRow(deck);
    if (loggedIn) item.append(claimable(deck));
    return item;
  });
  draw(byId("browser-decks"), rows);
  byId("in-browser").hidden = !decks.length;
}

/** @param {Listed} deck */
function row(deck) {
  const about = h("span", { id: `name-${deck.id}` }, nameLabel(deck.name), h("small", {}, sizeText(deck)));
  return h("li", { "data-key": deck.id }, h("a", { href: `${PREFIX}/decks/${deck.id}` }, about));
}

/** @param {OwnDeck} deck */
function ownRow(deck) {
  const [item, { id, key }] = [row(deck), deck];
  const edit = { href: `${PREFIX}/decks/${id}/edit#${key}`, "aria-describedby": `name-${id}` };
  item.append(h("a.button.plain", edit, _("Edit")));
  return item;
}

/** @param {OwnDeck} deck */
async function claim(deck) {
  const answer = await claimDeck(deck);
  if ("error" in answer) showNotice(answer.error, true);
  else showNotice(_("“{name}” is now in your account.", { name: deck.name }));
  drawLists();
}

/** One at a time, since a long list asked for at once would meet the limit on requests. */
async function dropDeleted() {
  const gone = [];
  for (const { id, name } of browserDecks.get()) {
    const deck = await refreshDeck(id);
    if ("error" in deck && !deck.gone) break;
    if ("error" in deck) gone.push(_("“{word}”", { word: name }));
  }
  drawBrowsersDecks();
  if (gone.length)
    byId("decks-gone").textContent = _("Deleted elsewhere, so no longer listed: {names}.", { names: list(gone) });
}

// `pageshow` fires on loading, and also when the Back button restores the page from the browser's cache.
addEventListener("pageshow", () => drawLists().then(dropDeleted));
browserDecks.watch(drawBrowsersDecks);
