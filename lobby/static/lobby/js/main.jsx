/** The script of every page. It draws each component that the page's template names with `{% component %}`. */

import { jsx, render } from "#preact";
import { ExampleCards } from "./cards/cards.jsx";
import { DeckList, DeckNotFound } from "./decks/deck-list.jsx";
import { DeckPage } from "./decks/deck-page.jsx";
import { EditorPage } from "./decks/editor/editor-page.jsx";
import { PrintPage } from "./decks/print-page.jsx";
import { OpenRooms } from "./home/open-rooms.jsx";
import { LastGame, OwnRecord, OwnSeats, OwnTournaments } from "./home/own.jsx";
import { Start } from "./home/start.jsx";
import { StartLesson } from "./lessons/start.jsx";
import { Avatar } from "./people/badges.jsx";
import { holds } from "./people/door.js";
import { handOver, hasEarlierData } from "./people/earlier.js";
import { PairingAnswer, PairingButton } from "./people/pairing.jsx";
import { forgetWhoeverHasGone } from "./people/people.js";
import { StayAtTable } from "./people/stay-at-table.js";
import { CardPage, CodeForm } from "./pupils/card.jsx";
import { HomeworkList } from "./pupils/homework.jsx";
import { Pupils } from "./pupils/pupils.jsx";
import { PracticePage } from "./practice/practice-page.jsx";
import { ReplayPage } from "./replay/replay-page.jsx";
import { RoomPage } from "./room/room-page.jsx";
import { ignoreDoubleTaps } from "./shared/double-tap.js";
import { prepareForms } from "./shared/forms.js";
import { Languages, LocalTime, TimeZoneField } from "./shared/locale.jsx";
import { Notices } from "./shared/notices.jsx";
import { splitGridsForPrinting } from "./shared/printed-grids.js";
import { site } from "./shared/site.js";
import { reloadOnBack } from "./shared/storage.js";
import { TournamentBigScreen } from "./tournament/big-screen-page.jsx";
import { EntrantPage } from "./tournament/entrant-page.jsx";
import { OrganiserPage } from "./tournament/organiser-page.jsx";
import { OrganiserKey, OrganiserLinks, PrintButton } from "./tournament/results.jsx";

/** @type {Record<string, (props: any) => any>} */
const COMPONENTS = {
  ...{ Languages, LocalTime, TimeZoneField, Notices, ExampleCards, StayAtTable, PairingButton, PairingAnswer },
  ...{ Start, CodeForm, OwnSeats, OpenRooms, OwnTournaments, OwnRecord },
  ...{ Avatar, CardPage, HomeworkList, Pupils, StartLesson },
  ...{ RoomPage, PracticePage, LastGame, ReplayPage },
  ...{ DeckList, DeckPage, DeckNotFound, EditorPage, PrintPage },
  ...{ OrganiserPage, EntrantPage, TournamentBigScreen, OrganiserKey, OrganiserLinks, PrintButton },
};

ignoreDoubleTaps();
prepareForms();
reloadOnBack();
splitGridsForPrinting();
if (site.holds !== null) {
  holds.set(site.holds);
  forgetWhoeverHasGone();
}
// old-browser.js has hidden the page if its scripts can't run, and what the browser stored should stay as it is.
if (!document.querySelector("#old-browser.fatal")) start();

async function start() {
  if (hasEarlierData && (await handOver())) return location.reload();
  for (const place of document.querySelectorAll("[data-component]")) {
    const props = JSON.parse(place.textContent);
    place.replaceChildren();
    render(jsx(COMPONENTS[place.getAttribute("data-component") ?? ""], props), place);
  }
}
