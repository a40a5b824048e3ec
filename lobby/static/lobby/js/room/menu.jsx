/** @import {ComponentChildren} from "#preact" */

import { playSound } from "../narration/sound.js";
import { narrationIsOn, setNarration, speak } from "../narration/speech.js";
import { canInvite } from "../settings/restrictions.js";
import { RuleLines } from "../settings/rule-lines.jsx";
import { RoomSettings } from "../settings/settings-dialog.jsx";
import { Dialog, Opener, closeDialog } from "../shared/dialog.jsx";
import { Checkbox, Select } from "../shared/fields.jsx";
import { _ } from "../shared/i18n.js";
import { Languages } from "../shared/locale.jsx";
import { Icon, More, PrivacyLink } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { preferences } from "../shared/storage.js";
import { DealDialog } from "./deal-dialog.jsx";
import { InviteDialog } from "./invitation.jsx";
import { Members } from "./member-list.jsx";
import { playsByHand, useRoom } from "./room-view.js";

/** @param {{children: ComponentChildren}} props */
export function Menu({ children }) {
  const { room, send } = useRoom();
  const { code, game, tournament, practice, screen_key: key } = room;
  const invites = !tournament && !practice;
  const hosting = room.you === room.leader;
  const running = hosting && room.phase === "playing" && game;
  return (
    <Dialog name="menu" title={_("Menu")}>
      <div class="menu">
        {running && !game.paused && <MenuItem icon="pause" words={_("Pause the game")} run={() => send("Pause")} />}
        {running && game.paused && <MenuItem icon="play" words={_("Resume the game")} run={() => send("Resume")} />}
        {invites && canInvite(room) && <Opener words={_("Invite people")} dialog={<InviteDialog code={code} />} />}
        {!practice && <Opener words={_("Players and rules")} dialog={<PlayersDialog />} />}
        {hosting && <Opener words={_("Room settings")} dialog={<RoomSettings />} />}
        {running && !game.last_round && (
          <MenuItem
            words={_("Call the last round")}
            question={_("Give everyone one more turn, then count the books?")}
            run={() => send("LastRound")}
          />
        )}
        {children}
      </div>
      <div>
        <Checkbox
          id="sound"
          label={_("Sounds")}
          checked={preferences.sound.get()}
          onChange={(on) => [preferences.sound.set(on), playSound("turn")]}
        />
        <Checkbox
          id="narration"
          label={_("Say the moves aloud")}
          checked={narrationIsOn()}
          onChange={(on) => [setNarration(on), speak(_("Go Fish!"))]}
        />
        <Checkbox
          id="by-hand"
          label={_("Hand over and fish by myself")}
          about={_("Tap your cards, “Go Fish!” and the pond")}
          checked={playsByHand(room)}
          disabled={!preferences.pace.get()}
          onChange={preferences.byHand.set}
        />
      </div>
      <More>
        <div class="menu">
          <a href={`${PREFIX}/how-to-play`} target="_blank">
            {_("How to play")}
          </a>
          {/* Only the host has the key that lets a big screen into a locked room. */}
          {invites && (key || !room.settings.locked) && (
            <a id="big-screen-link" href={`${PREFIX}/r/${code}/tv${key ? `#key=${key}` : ""}`} target="_blank">
              {_("Show on a big screen")}
            </a>
          )}
          {game && <Opener words={_("Sealed deal")} dialog={<DealDialog />} />}
        </div>
        <Select
          id="pace"
          label={_("Show moves")}
          value={preferences.pace.get()}
          onChange={preferences.pace.set}
          options={[
            [1.5, _("Slowly")],
            [1, _("At a normal pace")],
            [0.5, _("Quickly")],
            [0, _("At once")],
          ]}
        />
        <Languages />
        <PrivacyLink />
      </More>
    </Dialog>
  );
}

/** @param {{words: string, run: () => unknown, question?: string | false, icon?: string, danger?: boolean}} props */
export function MenuItem({ words, run, question, icon, danger }) {
  const choose = () => {
    if (question && !confirm(question)) return;
    closeDialog();
    run();
  };
  return (
    <button class={danger ? "danger" : ""} onClick={choose}>
      {words}
      {icon && <Icon name={icon} />}
    </button>
  );
}

function PlayersDialog() {
  return (
    <Dialog name="players" title={_("Players and rules")}>
      <Members id="players" />
      <RuleLines id="rules-in-play" />
    </Dialog>
  );
}
