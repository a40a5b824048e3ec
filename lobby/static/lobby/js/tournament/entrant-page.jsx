/**
 * An entrant's page. While they aren't playing it shows what happens next, their place, and the top of the standings.
 *
 * @import {Tournament} from "../net/protocol.js"
 */

import { useState } from "#preact";
import { LessonDoor } from "../lessons/door.jsx";
import { Avatar } from "../people/badges.jsx";
import { GuestItems } from "../people/guest-items.jsx";
import { SOMEONE_NEW, switchTo } from "../people/people.js";
import { MenuItem } from "../room/menu.jsx";
import { Outside } from "../room/outside.jsx";
import { MissedWords, Result, ResultLinks } from "../room/result.jsx";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Languages } from "../shared/locale.jsx";
import { Button, Link, More, Name, PrivacyLink } from "../shared/parts.jsx";
import { EntrantEntry } from "./entrant-entry.js";
import { TournamentLayout } from "./layout.jsx";
import { Entrants } from "./standings.jsx";
import { pointCount } from "./tournament-text.js";

/** @param {{code: string, refusal: string, name: string, pupils: string[] | ""}} props */
export function EntrantPage(props) {
  const [page] = useState(() => new EntrantEntry(props));
  const [tournament, { result }] = [page.tournament.value, page.view];
  const heading = (
    <>
      {props.name && (
        <p>
          <b>
            <bdi translate={false}>{props.name}</bdi>
          </b>
        </p>
      )}
      <h1>{props.pupils ? _("Join the lesson") : _("Join the game")}</h1>
    </>
  );
  const screen = page.screen.value;
  const outside =
    props.pupils && screen.name === "join-screen" ? (
      <LessonDoor entrance={page} pupils={props.pupils} heading={heading} {...screen} />
    ) : (
      <Outside screen={screen} entrance={page} heading={heading} />
    );
  const leave = props.pupils ? _("Leave the lesson") : _("Leave the tournament");
  return (
    <TournamentLayout
      page={page}
      outside={outside}
      menu={
        <>
          <GuestItems />
          <MenuItem danger words={leave} run={() => page.leave()} />
        </>
      }
    >
      {tournament && (
        <>
          <OwnPlace tournament={tournament} announce={(news) => page.view.narrator.announce([news])} />
          <MissedWords id="tournament-missed-words" words={tournament.missed} />
          {result && <Result result={result} />}
          <Entrants tournament={tournament} />
          <More>
            {result && <ResultLinks result={result} />}
            <div class="menu">
              <GuestItems />
            </div>
            <Button kind="link" words={leave} onClick={() => page.leave()} />
            <Languages />
            <PrivacyLink />
          </More>
        </>
      )}
    </TournamentLayout>
  );
}

/** @param {{tournament: Tournament, announce: (news: string) => void}} props */
function OwnPlace({ tournament, announce }) {
  const { standings, you, entrants, results, phase, tables } = tournament;
  const own = standings.find(({ name }) => name === you);
  const [place, next] = [
    own?.games ? _("Place {place} of {count}", { place: own.place, count: entrants }) : "",
    nextText(tournament),
  ];
  // Their place changes as each other table ends, so it is said only once the round is over.
  const news = phase !== "playing" ? [place, next].filter(Boolean).join(". ") : tables[0]?.done === false ? "" : next;
  useChange(news, () => announce(news));
  if (!own) return null;
  return (
    <section id="own-place" class="felt">
      <Avatar of={own} />
      <h2>
        <Name name={own.name} />
      </h2>
      {place && (
        <p class="own-standing">
          {place}
          <small>{pointCount(own.points)}</small>
        </p>
      )}
      <p>{next}</p>
      {tournament.school_class && !own.games && <Button kind="link" words={_("Not you?")} onClick={backToTheDoor} />}
      {results && <Link words={_("See the results")} to={`/t/${results}`} />}
    </section>
  );
}

/** A lesson lets in the pupil whom the device knows, who may not be the child who is holding it. */
function backToTheDoor() {
  switchTo(SOMEONE_NEW);
  location.reload();
}

/** @param {Tournament} tournament */
function nextText({ phase, round, school_class, tables: [table] }) {
  if (phase === "finished") return school_class ? _("The lesson is over.") : _("The tournament is over.");
  if (!round) return _("You're in! Stay on this page, and the game will start by itself.");
  if (phase === "waiting") return _("Stay on this page, and the next round will start by itself.");
  if (!table)
    return _(
      "A round is being played. Stay on this page, and you will be dealt in as soon as there is a table for you.",
    );
  return table.done ? _("Waiting for the other tables to finish…") : _("Waiting for this round to finish…");
}
