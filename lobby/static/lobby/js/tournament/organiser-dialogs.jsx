/**
 * The organiser's dialogs.
 *
 * @import {CommandBody, Options, Send, Settings, Standing, Tournament} from "../net/protocol.js"
 * @import {TournamentPage} from "./page-state.js"
 */

import { useState } from "#preact";
import { BanItem, RenameForm } from "../room/member-dialog.jsx";
import { MenuItem } from "../room/menu.jsx";
import { ClockAndChatFields, binder } from "../settings/choices.jsx";
import { SettingsDialog } from "../settings/settings-dialog.jsx";
import { Dialog, FormDialog, closeDialog } from "../shared/dialog.jsx";
import { Checkbox, Form, Select, TextField, numbers } from "../shared/fields.jsx";
import { _, ngettext } from "../shared/i18n.js";
import { Button, Name } from "../shared/parts.jsx";
import { ShareLink } from "../shared/share-link.jsx";
import { PREFIX } from "../shared/site.js";

/** @param {{page: TournamentPage}} props */
export function CardsDialog({ page }) {
  if (!page.tournament.value) return null;
  const { options, school_class } = page.tournament.value;
  /** @type {Send} A lesson's new deck goes with its class, so that the server copies it there. */
  const send = (command) => {
    const settings = typeof command === "object" ? command.Configure : null;
    return page.send(school_class && settings?.deck ? { ConfigureTournament: { settings, school_class } } : command);
  };
  return <SettingsDialog title={_("Cards and rules")} settings={options.settings} send={send} />;
}

/** @param {{page: TournamentPage}} props */
export function OptionsDialog({ page }) {
  const [changes, setChanges] = useState(/** @type {Partial<Omit<Options, "settings">>} */ ({}));
  const [settings, setSettings] = useState(
    /** @type {Partial<Pick<Settings, "turn_seconds" | "chat" | "locked">>} */ ({}),
  );
  const tournament = page.tournament.value;
  if (!tournament) return null;
  const { options, round, phase, entrants, school_class: lesson } = tournament;
  const [shown, tables] = [
    { ...options, ...changes },
    { ...options.settings, ...settings },
  ];
  const bind = binder(shown, (change) => setChanges({ ...changes, ...change }));
  const changeTables = (/** @type {object} */ change) => setSettings({ ...settings, ...change });
  async function save() {
    const losesNames = changes.animal_names && !options.animal_names && entrants;
    if (losesNames && !confirm(_("Replace everyone's name with an animal's? Their own names won't come back.")))
      return false;
    return (
      !Object.keys({ ...changes, ...settings }).length ||
      !(await page.send({ ConfigureTournament: { ...changes, settings } }))
    );
  }
  const lengths = numbers([120, 180, 300, 480, 600, 900, 1200, 1800], (seconds) =>
    ngettext("{count} minute", "{count} minutes", seconds / 60),
  );
  const breaks = numbers([15, 30, 60, 120], (seconds) =>
    ngettext("After {count} second", "After {count} seconds", seconds),
  );
  return (
    <FormDialog name="options" title={_("Tables and rounds")} save={save}>
      {phase === "playing" && <p class="warning">{_("Changes to the tables apply from the next round.")}</p>}
      <TextField id="options-name" label={_("Name (optional)")} maxLength={60} {...bind("name")} />
      <Select label={_("How many at a table?")} {...bind("table_size")} options={numbers([2, 3, 4, 5, 6])} />
      <Select
        label={_("How many rounds?")}
        {...bind("rounds")}
        options={numbers([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20].filter((count) => count >= round))}
      />
      <Select
        label={_("How long is a round?")}
        {...bind("round_seconds")}
        options={[[null, _("Until every table has finished")], ...lengths]}
      />
      <Select
        label={_("When does the next round start?")}
        {...bind("break_seconds")}
        options={[[null, _("When I start it")], ...breaks]}
      />
      <Select
        label={_("Who sits together?")}
        {...bind("seating")}
        options={{ mix: _("New people each round"), swiss: _("Those with similar scores") }}
      />
      <ClockAndChatFields values={tables} onChange={changeTables} phrasesAtMost={Boolean(lesson)} />
      {!lesson && (
        <Checkbox
          name="animal_names"
          label={_("Give everyone animal names")}
          checked={shown.animal_names}
          onChange={bind("animal_names").onChange}
        />
      )}
      <Checkbox
        name="locked"
        label={_("Let nobody else join")}
        checked={tables.locked}
        onChange={(locked) => changeTables({ locked })}
      />
    </FormDialog>
  );
}

/** @param {{page: TournamentPage}} props */
export function ResultsDialog({ page: { tournament, send } }) {
  if (!tournament.value) return null;
  const { round: rounds, uncounted, results, key } = tournament.value;
  return (
    <Dialog name="results" title={_("Results")}>
      {/* Not a link, whose key the browser would show on the projector. */}
      <Button
        kind="primary"
        words={_("Open the results")}
        onClick={() => open(`${PREFIX}/t/${results}#key=${key}`, "_blank", "noopener")}
      />
      {rounds > 0 && <h3>{_("Rounds that count")}</h3>}
      {Array.from({ length: rounds }, (_each, place) => place + 1).map((round) => (
        <Checkbox
          key={round}
          name={`round-${round}`}
          label={_("Round {number}", { number: round })}
          checked={!uncounted.includes(round)}
          onChange={(counts) => send({ CountRound: { round, counts } })}
        />
      ))}
    </Dialog>
  );
}

/** @param {{tournament: Tournament, send: Send}} props They are in a dialog because the page may be on a projector. */
export function BansDialog({ tournament, send }) {
  return (
    <Dialog name="bans" title={_("Banned players")}>
      <div class="menu">
        {tournament.banned.map((name) => (
          <MenuItem key={name} words={_("Let {name} back in", { name })} run={() => send({ Unban: name })} />
        ))}
      </div>
    </Dialog>
  );
}

/** @param {{entrant: Standing, tournament: Tournament, send: Send}} props */
export function EntrantDialog({ entrant: { name, withdrawn }, tournament, send }) {
  const question = _("Remove {name}? They get no points for a game that they are in, but can join again.", { name });
  const others = tournament.standings.map((row) => row.name).filter((other) => other !== name);
  const sharing = tournament.shared_devices.find((names) => names.includes(name)) ?? [];
  const all = { count: sharing.length, names: sharing };
  /** @param {(name: string) => CommandBody} command */
  const forAll = (command) => async () => {
    for (const each of sharing) await send(command(each));
  };
  /** @param {string} into */
  async function merge(into) {
    const sure = _("Make {name} and {into} one player, called {into}? This can't be undone.", { name, into });
    if (confirm(sure) && !(await send({ MergeEntrants: { name, into } }))) closeDialog();
  }
  return (
    <Dialog name="entrant" title={<Name name={name} />}>
      {!tournament.school_class && <RenameForm name={name} send={send} />}
      {!tournament.school_class && others.length > 0 && <MergeForm others={others.sort()} merge={merge} />}
      <div class="menu">
        {!withdrawn && (
          <MenuItem
            danger
            icon="close"
            words={_("Remove {name}", { name })}
            question={question}
            run={() => send({ Kick: name })}
          />
        )}
        <BanItem name={name} send={send} />
        {sharing.length > 0 && (
          <>
            <MenuItem
              danger
              icon="close"
              words={ngettext("Remove the {count} on their device", "Remove all {count} on their device", all.count)}
              question={_("Remove {names}? They can join again.", all)}
              run={forAll((Kick) => ({ Kick }))}
            />
            <MenuItem
              danger
              icon="ban"
              words={ngettext("Ban the {count} on their device", "Ban all {count} on their device", all.count)}
              question={_("Ban {names}? They can't join or watch until you let them back in.", all)}
              run={forAll((Ban) => ({ Ban }))}
            />
          </>
        )}
      </div>
    </Dialog>
  );
}

/** @param {{others: string[], merge: (into: string) => unknown}} props */
function MergeForm({ others, merge }) {
  const [into, setInto] = useState("");
  return (
    <Form kind="inline" onSubmit={() => merge(into)}>
      <Select
        label={_("Is the same person as")}
        name="into"
        translate={false}
        value={into}
        onChange={setInto}
        options={["", ...others].map((name) => [name, name])}
      />
      <button class="plain" disabled={!into}>
        {_("Merge")}
      </button>
    </Form>
  );
}

/** @param {Parameters<typeof ShareLink>[0]} props It is shown only on a second tap, after the warning. */
function SecretLink(props) {
  const [shown, setShown] = useState(false);
  return shown ? <ShareLink {...props} /> : <Button words={_("Show the link")} onClick={() => setShown(true)} />;
}

/** @param {{tournament: Tournament}} props */
export function PrivateLinkDialog({ tournament: { code, key } }) {
  return (
    <Dialog name="private-link" title={_("Private link")}>
      <p>
        {_(
          "It opens these controls on another device, such as your phone. Keep it if you will run the tournament from another computer.",
        )}
      </p>
      <p class="warning">{_("Anyone who sees it can run the tournament, so don't show it on a projector.")}</p>
      <SecretLink id="private-link" page={`r/${code}`} secret={{ key }} />
    </Dialog>
  );
}

/** @param {{tournament: Tournament}} props A lesson's, whose link has a key. */
export function BigScreenDialog({ tournament: { code, screen_key: key } }) {
  return (
    <Dialog name="big-screen" title={_("Show on a big screen")}>
      <Button
        kind="primary"
        words={_("Open it on this computer")}
        onClick={() => open(`${PREFIX}/r/${code}/tv#key=${key}`, "_blank", "noopener")}
      />
      <p>
        {_("Another computer needs its link. Anyone who has that can watch the lesson, and see your pupils' names.")}
      </p>
      <SecretLink id="screen-link" page={`r/${code}`} secret={{ key, screen: "" }} />
    </Dialog>
  );
}
