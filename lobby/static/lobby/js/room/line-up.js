/**
 * The players' avatars at the deal, since someone may have gone by the result.
 *
 * @import {Room} from "../net/protocol.js"
 */

import { stored } from "../shared/storage.js";
import { dealtName, seatOf } from "./room-model.js";

/** By seat. Names aren't kept, as computers are shared. */
export const lineUp = stored("sessionStorage", "line-up", {
  seal: "",
  animals: /** @type {{avatar: string, colour?: number}[]} */ ([]),
});

/** @param {Room} room */
export function rememberAvatars(room) {
  const { game } = room;
  if (!game || game.seal === lineUp.get().seal) return;
  // The viewer may be a newcomer who has taken the name of someone who played.
  const seats = game.players.map(({ name }) =>
    name === room.you && !dealtName(room) ? undefined : seatOf(room, name),
  );
  lineUp.set({ seal: game.seal, animals: seats.map((seat) => ({ avatar: seat?.avatar ?? "", colour: seat?.colour })) });
}
