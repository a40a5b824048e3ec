/**
 * The organiser's page: makes a tournament, and then runs it.
 *
 * @import {CreateTournament, Options, Tournament} from "../net/protocol.js"
 */

import { useState } from "#preact";
import { quoted } from "../cards/rank-names.js";
import { Attendance } from "../lessons/attendance.jsx";
import { me } from "../people/people.js";
import { Who, shownName } from "../people/who.jsx";
import { InviteDialog } from "../room/invitation.jsx";
import { MenuItem } from "../room/menu.jsx";
import { Opener, showDialog } from "../shared/dialog.jsx";
import { Form, TextField } from "../shared/fields.jsx";
import { useReloadOnNewSecret } from "../shared/hooks.js";
import { _, ngettext } from "../shared/i18n.js";
import { canCreate } from "../settings/restrictions.js";
import { Languages } from "../shared/locale.jsx";
import { Art, Button, Link, PrivacyLink, Problem } from "../shared/parts.jsx";
import { Board } from "./board.jsx";
import { Controls } from "./controls.jsx";
import { TournamentLayout } from "./layout.jsx";
import {
  BansDialog,
  BigScreenDialog,
  CardsDialog,
  EntrantDialog,
  OptionsDialog,
  PrivateLinkDialog,
  ResultsDialog,
} from "./organiser-dialogs.jsx";
import { OrganiserEntry } from "./organiser-entry.js";
import { Entrants } from "./standings.jsx";
import { isQuiz, roundCount } from "./tournament-text.js";

/** @param {{code: string, earlier: Options | null, earlierIsGone: boolean, lesson: CreateTournament | null}} props */
export function OrganiserPage({ code, lesson, ...start }) {
  const [page] = useState(() => new OrganiserEntry(code, lesson));
  // Opening the private link in a tab that is at this address changes only the fragment, and loads nothing.
  useReloadOnNewSecret();
  const [tournament, creating, { send }] = [page.tournament.value, page.creating.value, page];
  const leaveTable = () => page.view.model.value.room && send("LeaveLobby");
  const warning = _(
    "Keep this page open. The server has too many tournaments, so this one may close once everyone has gone.",
  );
  return (
    <TournamentLayout
      page={page}
      outside={creating && <CreateForm page={page} {...creating} {...start} />}
      code={
        tournament && (
          <Opener id="late-code" kind="plain" dialog={<InviteDialog code={tournament.code} />}>
            {_("Code")} <b translate={false}>{tournament.code.toUpperCase()}</b>
          </Opener>
        )
      }
      bar={<Button words={_("All tables")} id="all-tables" onClick={leaveTable} />}
      menu={<MenuItem words={_("All tables")} run={leaveTable} />}
    >
      {tournament && (
        <>
          <p id="wont-last" class="warning" role="status">
            {!tournament.lasts && tournament.phase !== "finished" && warning}
          </p>
          <Board tournament={tournament} statuses={page.tables.value} watch={(table) => send({ Watch: table })} />
          {tournament.school_class && tournament.phase !== "finished" && (
            <Attendance code={tournament.code} present={tournament.standings.filter((row) => row.present).length} />
          )}
          <section id="set-up" class="panel">
            <p id="set-up-summary">{summary(tournament)}</p>
            {tournament.school_class && !isQuiz(tournament) && (
              <p class="quiet">
                {_(
                  "For answers to count in the class's progress, choose a two-sided deck and a quiz under “Cards and rules”.",
                )}
              </p>
            )}
            <div class="buttons">
              <Opener words={_("Tables and rounds")} kind="plain" dialog={<OptionsDialog page={page} />} />
              <Opener words={_("Cards and rules")} kind="plain" dialog={<CardsDialog page={page} />} />
              {tournament.school_class ? (
                <Opener
                  words={_("Show on a big screen")}
                  kind="plain"
                  dialog={<BigScreenDialog tournament={tournament} />}
                />
              ) : (
                <Link words={_("Show on a big screen")} to={`/r/${tournament.code}/tv`} target="_blank" />
              )}
              <Opener words={_("Private link")} kind="plain" dialog={<PrivateLinkDialog tournament={tournament} />} />
              <Opener words={_("Results")} kind="plain" dialog={<ResultsDialog page={page} />} />
              {!page.own.value && <KeepButton page={page} />}
              {tournament.banned.length > 0 && (
                <Opener
                  words={_("Banned players")}
                  kind="plain"
                  dialog={<BansDialog tournament={tournament} send={send} />}
                />
              )}
            </div>
          </section>
          <Entrants
            tournament={tournament}
            manage={(entrant) => showDialog(<EntrantDialog entrant={entrant} tournament={tournament} send={send} />)}
          />
          <Languages />
          <PrivacyLink />
          <Controls tournament={tournament} send={send} />
        </>
      )}
    </TournamentLayout>
  );
}

/** @param {{page: OrganiserEntry, problem: string, earlier: Options | null, earlierIsGone: boolean}} props */
function CreateForm({ page, problem, earlier, earlierIsGone }) {
  const { faces, deck } = earlier?.settings ?? {};
  return (
    <section id="create" class="panel message">
      <Art kind="mascot" symbol="picture-whale" />
      <h1>{page.lesson ? _("Start a lesson") : _("Tournament")}</h1>
      <p>
        {_(
          "Everyone joins with one code, and is dealt in at small tables. You can choose the cards, the rules and the rounds next.",
        )}
      </p>
      {earlier && <p class="quiet">{_("It starts with the same set-up as the earlier one.")}</p>}
      {faces === "deck" && deck && !deck.id && (
        <p class="warning">
          {_("Its deck, “{name}”, was never saved here, so choose a deck next.", { name: deck.name })}
        </p>
      )}
      {new URLSearchParams(location.search).has("deck") && (
        <p class="quiet">{_("It starts with the deck that you chose.")}</p>
      )}
      {earlierIsGone && (
        <p class="warning">{_("The earlier tournament is gone, so this one starts with the usual set-up.")}</p>
      )}
      {!page.lesson && <Who />}
      <Problem id="create-error" text={problem} />
      {canCreate() ? (
        <Form kind="rows" onSubmit={() => page.create(earlier)}>
          <TextField
            id="create-name"
            label={_("Name (optional)")}
            maxLength={60}
            value={page.name.value ?? earlier?.name ?? ""}
            onChange={(name) => (page.name.value = name)}
          />
          <button class="primary">{_("Get a code")}</button>
        </Form>
      ) : (
        <>
          <p id="account-needed">{_("On this server, only someone with an account can open a room to others.")}</p>
          <Link
            kind="primary"
            words={_("Log in")}
            to={`/account/log-in?next=${encodeURIComponent(location.pathname + location.search)}`}
          />
        </>
      )}
      <Languages />
      <PrivacyLink />
    </section>
  );
}

/** @param {Tournament} tournament */
function summary({ options }) {
  const { settings, round_seconds: seconds } = options;
  const decks = { cards: _("Playing cards"), pictures: _("Pictures"), deck: quoted(settings.deck?.name ?? "") };
  const quizzes = { off: "", pick: _("Pick the other side"), type: _("Type the other side") };
  const parts = [
    ngettext("Tables of {count}", "Tables of {count}", options.table_size),
    roundCount(options.rounds),
    seconds && ngettext("{count} minute a round", "{count} minutes a round", Math.ceil(seconds / 60)),
    decks[settings.faces],
    settings.faces === "deck" && settings.deck?.kind === "two_sided" && quizzes[settings.quiz],
    settings.locked && _("Locked"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {{page: OrganiserEntry}} props */
function KeepButton({ page }) {
  const person = me();
  const words = person ? _("Keep it for {name}", { name: shownName(person) }) : _("Keep it on this device");
  return <Button words={words} id="keep-tournament" onClick={() => page.keep()} />;
}
