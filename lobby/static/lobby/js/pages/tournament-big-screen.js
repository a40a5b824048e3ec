/** A tournament's big screen, which only watches. */

import { _ } from "../lib/i18n.js";
import { tabSeat } from "../state/storage.js";
import { TOURNAMENT_EXITS, tournamentRefusal } from "../text/tournament-text.js";
import { drawBoard } from "../ui/tournament-board.js";
import { showGone } from "./join-screen.js";
import { TournamentPage } from "./tournament-page.js";

const { code = "" } = document.body.dataset;
const tab = tabSeat(true);

const page = new TournamentPage({
  draw: (tournament, tables) => drawBoard(tournament, tables, null),
  onToken: (token) => tab.set({ token, code }),
  onRefused: (why) => showGone(tournamentRefusal(why), { canRetry: why !== "room_not_found" }),
  // While it was offline its place may have gone to another screen.
  onGone: (why) => (why === "unknown" ? watch() : showGone(TOURNAMENT_EXITS[why])),
});

function watch() {
  const saved = tab.get();
  const token = saved?.code === code ? saved.token : null;
  page.enter({ code, nickname: _("Big screen"), token, entryCommand: { Watch: code } });
}

watch();
