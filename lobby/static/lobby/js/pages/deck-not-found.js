/** The page for a deck that doesn't exist. If it was this browser's, it leaves the list. */

import { forgetDeck } from "../state/own-decks.js";

forgetDeck(document.body.dataset.deck ?? "");
