/**
 * The organiser's page: makes a tournament, or opens one with its key, and then runs it.
 *
 * Each tab is a guest of its own. So a tab can watch a table while another shows them all, and a logged-in organiser's
 * account stays free to play.
 *
 * @import {CommandBody, Options, Tournament} from "../net/protocol.js"
 */

import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { account } from "../state/account.js";
import { organisedHere, saveOrganised } from "../state/organised.js";
import { stored } from "../state/storage.js";
import { TOURNAMENT_EXITS, tournamentRefusal } from "../text/tournament-text.js";
import { showScreen } from "../ui/room-view.js";
import { drawBoard } from "../ui/tournament-board.js";
import { drawControls, initPrivateLink } from "../ui/tournament-controls.js";
import { openEntrantDialog } from "../ui/tournament-entrant-dialog.js";
import { OptionsForm } from "../ui/tournament-options.js";
import { showGone } from "./join-screen.js";
import { TournamentPage } from "./tournament-page.js";

const tab = stored("sessionStorage", "organiser", { code: "", key: "", token: /** @type {string | null} */ (null) });
let code = document.body.dataset.code ?? "";
let claimTried = false;
let deckIsGone = false;

const page = new TournamentPage({
  draw(tournament, tables) {
    save(tournament);
    drawBoard(tournament, tables, {
      watch: (table) => page.send({ Watch: table }),
      manage: (entrant) => openEntrantDialog(entrant, page.send),
    });
    drawControls(tournament, page.send);
    options.draw(tournament);
  },
  onToken: (token) => tab.set({ ...tab.get(), token }),
  onRefused(why) {
    if (code) return showGone(tournamentRefusal(why), { canRetry: !["room_not_found", "link_expired"].includes(why) });
    deckIsGone ||= why === "deck_not_found";
    const withoutDeck = _("That deck has been deleted. Get a code without it, and then choose another.");
    byId("create-error").textContent = why === "deck_not_found" ? withoutDeck : tournamentRefusal(why);
    showScreen("create");
  },
  // "All tables" leaves the tournament itself if the table has just closed, and an absent device may lose its place.
  onGone: (why) => (why === "left" || why === "unknown" ? organise() : showGone(TOURNAMENT_EXITS[why])),
});
const options = new OptionsForm(page.change, page.view.settings);

/** @param {CommandBody} entryCommand */
function enter(entryCommand) {
  page.enter({ code, nickname: _("Organiser"), token: tab.get().token, entryCommand });
}

function organise() {
  enter({ Organise: { code, key: tab.get().key } });
}

/** @param {Tournament} tournament */
function save({ code: own, key, name, results }) {
  const made = !code;
  if (made) {
    code = own;
    tab.set({ ...tab.get(), code, key });
    history.replaceState(history.state, "", `${PREFIX}/r/${code}/organise`);
  }
  saveOrganised({ code, key, name, results: results ?? "", ...(made && account && { unclaimed: true }) });
  if (!claimTried) claimForAccount();
}

/** If this fails, it is tried again when the page is next opened. */
async function claimForAccount() {
  claimTried = true;
  const saved = organisedHere().find((each) => each.code === code);
  if (!saved?.unclaimed) return;
  const csrf = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  const body = new URLSearchParams({ results: saved.results, key: saved.key, csrfmiddlewaretoken: csrf });
  const response = await fetch(`${PREFIX}/tournament/claim`, { method: "POST", body }).catch(() => null);
  if (response?.ok) saveOrganised({ ...saved, unclaimed: false });
}

/** @param {SubmitEvent} submit */
function create(submit) {
  submit.preventDefault();
  tab.set({ code: "", key: "", token: null });
  enter({ CreateTournament: { ...startingOptions(), name: byId("create-name", HTMLInputElement).value } });
}

/** Those of the earlier tournament, or the deck, that the address names. */
function startingOptions() {
  /** @type {Options | null} */
  const earlier = JSON.parse(byId("earlier").textContent ?? "null");
  if (earlier) {
    const { deck, faces, ...rest } = earlier.settings;
    const cards = faces !== "deck" ? { faces } : deck?.id && !deckIsGone && { deck: deck.id };
    return { ...earlier, settings: { ...rest, ...cards, locked: false } };
  }
  const given = new URLSearchParams(location.search);
  const deck = given.get("deck");
  if (!deck || deckIsGone) return {};
  const quiz = /** @type {const} */ (["pick", "type"]).find((each) => each === given.get("quiz"));
  return { settings: { deck, flipped: Boolean(given.get("flipped")), quiz } };
}

function start() {
  if (!code) return showScreen("create");
  const fromLink = location.hash.match(/[#&]key=(\w+)/)?.[1];
  // The address bar may be on a projector.
  history.replaceState(history.state, "", location.pathname);
  const own = tab.get().code === code ? tab.get() : null;
  const key = fromLink ?? organisedHere().find((each) => each.code === code && !each.closed)?.key ?? own?.key;
  if (!key) return showGone(_("To organise this tournament here, open its private link."));
  tab.set({ code, key, token: own?.token ?? null });
  organise();
}

byId("create-form").onsubmit = create;
byId("leave").textContent = byId("all-tables").textContent;
byId("leave").onclick = byId("all-tables").onclick = () => page.session?.model.room && page.send("LeaveLobby");
initPrivateLink(() => page.session?.tournament);
// Opening the private link in a tab that is at this address changes only the fragment, and loads nothing.
addEventListener("hashchange", () => location.reload());
start();
