/**
 * Someone who practises has two seats: one in their game of practice, and the one in the room or tournament that they
 * came from, which stays connected so that they don't lose it.
 */

import { useContext } from "#preact";
import { connect } from "../net/connect.js";
import { dealtName, holdsUpRematch } from "../room/room-model.js";
import { RoomContext } from "../room/room-view.js";
import { _ } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { Button } from "../shared/parts.jsx";
import { goTo, stored, tabSeat } from "../shared/storage.js";

export const practiceSeat = stored(
  "sessionStorage",
  "practice-seat",
  /** @type {{token: string, code: string} | null} */ (null),
);

export function PractiseButton() {
  const { view, room } = useContext(RoomContext) ?? {};
  function practise() {
    if (room?.practice) return view?.send("Practise");
    practiceSeat.set(null);
    goTo("/practise");
  }
  return <Button id="practise" icon="play" words={_("Practise")} onClick={practise} />;
}

export function goBack() {
  const seat = tabSeat().get();
  goTo(seat ? `/r/${seat.code}` : "/");
}

/** @param {string} token Goes back there by itself when a game begins, since the others would be waiting. */
export function keepSeat(token) {
  let awaited = false;
  connect({
    ...{ token, nickname: "", position: () => null, onStatus() {} },
    onFrame({ Update }) {
      const room = Update?.room;
      if (!room) return;
      if (room.phase === "playing" && dealtName(room)) goBack();
      else if (holdsUpRematch(room) && !awaited) showNotice(<Awaited />, "correction");
      awaited = holdsUpRematch(room);
    },
  });
}

function Awaited() {
  return (
    <>
      {_("The others want to play again.")}{" "}
      <Button kind="link" id="awaited" words={_("Back to the game")} onClick={goBack} />
    </>
  );
}
