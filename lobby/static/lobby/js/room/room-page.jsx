/** @import {Listing, Room} from "../net/protocol.js" */

import { useState } from "#preact";
import { GuestItems } from "../people/guest-items.jsx";
import { useReloadOnNewSecret } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Layout } from "./layout.jsx";
import { MenuItem } from "./menu.jsx";
import { Outside } from "./outside.jsx";
import { RoomEntry } from "./room-entry.js";
import { seatOf } from "./room-model.js";
import { useRoom } from "./room-view.js";
import { WaitingRoom } from "./waiting-room.jsx";

/** @param {ConstructorParameters<typeof RoomEntry>[0] & {listing: Listing | ""}} props */
export function RoomPage(props) {
  const { listing, bigScreen } = props;
  const [page] = useState(() => new RoomEntry(props));
  // Opening the big screen's link in a tab that shows its room changes only the fragment, and loads nothing.
  useReloadOnNewSecret();
  const { leader, playing, locked } = listing || {};
  const heading = (
    <>
      <h1 translate={!leader}>{leader ? _("{name} invites you to play", { name: leader }) : _("Join the game")}</h1>
      {playing && !locked && (
        <p class="quiet">{_("A game is under way. Newcomers watch it, and are dealt in next time.")}</p>
      )}
    </>
  );
  const [inside, outside] = [page.view.screen, page.screen.value];
  return (
    <Layout
      page={page}
      screen={inside ?? outside.name}
      bigScreen={bigScreen}
      menu={<OwnItems page={page} bigScreen={bigScreen} />}
    >
      {inside ? (
        <WaitingRoom bigScreen={bigScreen} />
      ) : (
        <Outside screen={outside} entrance={page} heading={heading} canWatch />
      )}
    </Layout>
  );
}

/** @param {{page: RoomEntry, bigScreen: boolean}} props */
function OwnItems({ page, bigScreen }) {
  const { room } = useRoom();
  const question = room.phase === "playing" && seatOf(room, room.you) && leavingQuestion(room);
  return (
    <>
      {!bigScreen && <GuestItems />}
      <MenuItem danger words={_("Leave the room")} question={question} run={() => page.leave()} />
    </>
  );
}

/** @param {Room} room */
function leavingQuestion({ you, seats, settings }) {
  const othersStay = seats.some((each) => each.kind === "human" && !each.stand_in && each.name !== you);
  if (settings.on_leave === "end") return _("Leave now? That ends the game for everyone, and you can't win it.");
  if (!othersStay) return _("Leave now? That ends the game, and it won't count.");
  return _("Leave now? The computer will play your cards, and you can take them back until the game ends.");
}
