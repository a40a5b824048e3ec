/** The room between games: who is here, what will be played, and the button that starts it. */

import { useState } from "#preact";
import { Sentence } from "../cards/sentence.jsx";
import { Avatar } from "../people/badges.jsx";
import { LevelField, levelFor } from "../settings/choices.jsx";
import { QuickChoices } from "../settings/quick-choices.jsx";
import { canInvite } from "../settings/restrictions.js";
import { DeckSample, RuleLines } from "../settings/rule-lines.jsx";
import { RoomSettings } from "../settings/settings-dialog.jsx";
import { Opener } from "../shared/dialog.jsx";
import { Form } from "../shared/fields.jsx";
import { useFocused } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Button, More } from "../shared/parts.jsx";
import { Invitation, InviteDialog } from "./invitation.jsx";
import { Members, RunningScore } from "./member-list.jsx";
import { Result, ResultLinks } from "./result.jsx";
import { seatOf } from "./room-model.js";
import { isSolo, useRoom } from "./room-view.js";
import { WaitingActions } from "./waiting-actions.jsx";

/** @param {{bigScreen: boolean}} props */
export function WaitingRoom({ bigScreen }) {
  const { view, room } = useRoom();
  const { result } = view;
  const heading = useFocused();
  const hosting = room.you === room.leader;
  const guest = !hosting && seatOf(room, room.you);
  const invitation = <Invitation code={room.code} title={_("Invite people")} />;
  const panels = (
    <div class="room-panels">
      {canInvite(room) &&
        (isSolo(room) ? (
          <Opener words={_("Invite people")} kind="plain" dialog={<InviteDialog code={room.code} />} />
        ) : (
          invitation
        ))}
      {hosting && <QuickChoices />}
      <Players />
      <section class="panel rules-panel">
        <h2>{_("How we play")}</h2>
        <DeckSample />
        <RuleLines id="rules-summary" />
        {hosting && <Opener words={_("Change rules and cards")} kind="plain" dialog={<RoomSettings />} />}
      </section>
    </div>
  );
  return (
    <section id="waiting" class={result ? "after-game" : hosting ? "hosting" : ""}>
      <h1 ref={result ? undefined : heading} class="visually-hidden" tabIndex={-1}>
        {_("Room")} <span translate={false}>{room.code.toUpperCase()}</span>
      </h1>
      {result && <Result result={result} />}
      {!result && guest && (
        <section id="welcome" class="felt">
          <Avatar of={guest} />
          <h2>
            <Sentence text={_("You're in, {name}!", { name: guest.name })} room={room} />
          </h2>
        </section>
      )}
      {bigScreen ? (
        <>
          {invitation}
          {result || room.absent.length ? (
            <div class="panel">
              <RunningScore />
            </div>
          ) : (
            <Players />
          )}
        </>
      ) : (
        <>
          {!result && panels}
          <WaitingActions />
          {result && (
            <More id="after-game" label={_("Replay, players and rules")}>
              <ResultLinks result={result} />
              {panels}
            </More>
          )}
        </>
      )}
    </section>
  );
}

function Players() {
  const { room, send } = useRoom();
  const { seats, settings } = room;
  const [chosen, setLevel] = useState(/** @type {ReturnType<typeof levelFor> | null} */ (null));
  const level = chosen ?? levelFor(settings.rules);
  const hosting = room.you === room.leader;
  const ready = hosting ? room.rematch : seatOf(room, room.you)?.ready;
  return (
    <section class="panel player-list">
      <h2>
        {_("Players")}{" "}
        <small dir="ltr">
          {seats.length} / {settings.max_players}
        </small>
      </h2>
      <Members id="seats">
        {/* Away from "Play again", or a second tap would land on it. */}
        {ready && <Button kind="link" words={_("Wait, I'm not ready")} onClick={() => send({ SetReady: false })} />}
        {hosting && seats.length < settings.max_players && (
          <Form id="add-bot" kind="inline" onSubmit={() => send({ AddBot: { bot_type: "SimpleBot", level } })}>
            <LevelField id="bot-level" label={_("Computer player")} value={level} onChange={setLevel} />
            <button class="plain">{_("Add")}</button>
          </Form>
        )}
      </Members>
    </section>
  );
}
