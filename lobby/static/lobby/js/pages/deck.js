/**
 * A deck's page: its cards, the ways to play it, and its links.
 *
 * @import {SavedDeck} from "../net/deck-api.js"
 * @import {CommandBody, Settings} from "../net/protocol.js"
 */

import { byId, draw } from "../lib/dom.js";
import { list } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { keyOf } from "../state/own-decks.js";
import { goTo, pendingCommand, pendingSetup, preferences } from "../state/storage.js";
import { languageName, sideNames, sizeText } from "../text/deck-text.js";
import { labelledCards } from "../ui/deck-cards.js";
import { drawPrivateLink, drawPublicLink } from "../ui/deck-links.js";

/** @type {SavedDeck} */
const deck = JSON.parse(byId("deck").textContent ?? "");
const form = byId("play-deck", HTMLFormElement);

/** @returns {{deck: string} & Pick<Settings, "flipped" | "quiz">} */
function choice() {
  return { deck: deck.id, flipped: JSON.parse(form.flipped.value), quiz: JSON.parse(form.quiz.value) };
}

/**
 * @param {CommandBody} command
 * @param {CommandBody | null} setup
 */
function openRoom(command, setup) {
  pendingCommand.set(command);
  pendingSetup.set(setup);
  goTo("/new");
}

function initPlaying() {
  sideNames(deck.languages, deck.entries[0]).forEach((name, side) => draw(form.flipped.options[side], name));
  form.level.value = preferences.computer.get().level;
  form.bots.value = String(preferences.computer.get().bots);
  form.onsubmit = (submit) => {
    submit.preventDefault();
    openRoom({ PlayComputer: { level: form.level.value, bots: Number(form.bots.value), ...choice() } }, null);
  };
  form.hidden = false;
  byId("with-friends").onclick = () => openRoom("CreateLobby", { Configure: choice() });
  byId("in-tournament").onclick = () => {
    const { flipped, quiz } = choice();
    goTo(`/tournament/new?${new URLSearchParams({ deck: deck.id, flipped: flipped ? "1" : "", quiz })}`);
  };
}

async function offerEditing() {
  const key = await keyOf(deck.id);
  if (!key) return;
  byId("edit", HTMLAnchorElement).href = `${PREFIX}/decks/${deck.id}/edit#${key}`;
  byId("edit").hidden = false;
  drawPrivateLink(deck.id, key);
}

const languages = list([...new Set(deck.languages)].filter(Boolean).map(languageName));
draw(byId("deck-about"), sizeText({ kind: deck.kind, size: deck.entries.length }), languages && ` · ${languages}`);
draw(byId("deck-entries"), labelledCards(deck.entries, deck.languages));
initPlaying();
drawPublicLink(deck.id);
offerEditing();
// The deck may have been edited or deleted since the Back button's copy of this page was made.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
