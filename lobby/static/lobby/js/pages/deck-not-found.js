/** The page for a deck that doesn't exist. If it was this browser's, it leaves the list, but its draft isn't lost. */

import { byId } from "../lib/dom.js";
import { storedDraft } from "../state/stored-drafts.js";
import { forgetDeck } from "../state/own-decks.js";

const id = document.body.dataset.deck ?? "";
forgetDeck(id);
byId("recover-draft").hidden = !storedDraft(id).get();
