/** A tournament's big screen, which only watches. It can't be scrolled either, and so shows only what fits. */

import { useState } from "#preact";
import { useReloadOnNewSecret } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { ShareLink } from "../shared/share-link.jsx";
import { stored, tabSeat } from "../shared/storage.js";
import { Board } from "./board.jsx";
import { TournamentLayout } from "./layout.jsx";
import { TournamentPage } from "./page-state.js";
import { Entrants } from "./standings.jsx";
import { TOURNAMENT_EXITS, tournamentRefusal } from "./tournament-text.js";

/** A lesson's. It comes in the link's fragment, and is moved from there since the address bar is on a projector. */
const screenKey = stored("sessionStorage", "screen-key", "");

/** @param {{code: string}} props */
export function TournamentBigScreen({ code }) {
  const [page] = useState(() => watch(new TournamentPage(), code));
  const tournament = page.tournament.value;
  useReloadOnNewSecret();
  return (
    <TournamentLayout
      page={page}
      code={
        <div id="late-code">
          <p>
            {_("Code")} <b translate={false}>{code.toUpperCase()}</b>
          </p>
          <ShareLink page={`r/${code}`} />
        </div>
      }
    >
      {tournament && (
        <>
          <Board tournament={tournament} statuses={page.tables.value} />
          <Entrants tournament={tournament} mustFit />
        </>
      )}
    </TournamentLayout>
  );
}

/** @type {(page: TournamentPage, code: string) => TournamentPage} */
function watch(page, code) {
  const tab = tabSeat(true);
  const token = tab.get()?.code === code ? (tab.get()?.token ?? null) : null;
  const given = location.hash.match(/[#&]key=(\w+)/)?.[1];
  if (given) {
    screenKey.set(given);
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  const key = screenKey.get();
  const needsKey = _("Open a lesson's big screen from the teacher's page.");
  page.enter(
    { code, nickname: _("Big screen"), token, entryCommand: key ? { WatchWithKey: { code, key } } : { Watch: code } },
    {
      screenKey: key,
      onToken: (token) => tab.set({ token, code }),
      onRefused: (why) =>
        why === "not_in_class"
          ? page.showGone(needsKey)
          : page.showGone(tournamentRefusal(why), { canRetry: why !== "room_not_found" }),
      // While it was offline its place may have gone to another screen.
      onGone: (why) => (why === "unknown" ? watch(page, code) : page.showGone(TOURNAMENT_EXITS[why])),
    },
  );
  return page;
}
