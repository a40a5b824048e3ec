/**
 * The page of homework and of Practise: who is playing, the table, the closing questions and the result.
 *
 * @import {Homework, Player} from "./practice-entry.js"
 */

import { useState } from "#preact";
import { Layout } from "../room/layout.jsx";
import { MenuItem } from "../room/menu.jsx";
import { Outside } from "../room/outside.jsx";
import { useRoom } from "../room/room-view.js";
import { useEvent, useReloadWhenStale } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { goTo } from "../shared/storage.js";
import { ClosingQuestions } from "./closing-questions.jsx";
import { PracticeEntry } from "./practice-entry.js";
import { PracticeResult } from "./practice-result.jsx";
import { goBack } from "./seats.jsx";
import { WhichPupil } from "./which-pupil.jsx";

/** @param {{homework: Homework | null, players: Player[]}} props */
export function PracticePage(props) {
  const { homework, players } = props;
  const [page] = useState(() => new PracticeEntry(props));
  useReloadWhenStale();
  useEvent("visibilitychange", () => document.hidden || page.wake());
  const outside = page.screen.value ?? (page.view.screen ? null : /** @type {const} */ ({ name: "connecting" }));
  return (
    <Layout
      page={page}
      screen={outside?.name ?? page.view.screen ?? ""}
      title={homework ? _("Homework") : _("Practice")}
      menu={
        homework ? (
          <MenuItem words={_("Stop for now")} run={() => goTo("/")} />
        ) : (
          <MenuItem words={_("Back to the game")} run={goBack} />
        )
      }
    >
      {!outside ? (
        <AfterTheGame page={page} />
      ) : outside.name === "who" ? (
        <WhichPupil
          homework={homework?.name ?? ""}
          pupils={players}
          denied={outside.denied}
          start={(pupil) => page.startAs(pupil)}
        />
      ) : (
        <Outside screen={outside} />
      )}
    </Layout>
  );
}

/** @param {{page: PracticeEntry}} props */
function AfterTheGame({ page }) {
  const { room } = useRoom();
  return room.practice?.questions.length ? <ClosingQuestions /> : <PracticeResult key={room.code} page={page} />;
}
