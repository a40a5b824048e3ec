/** The page for a room that doesn't exist. It forgets any seats saved there, and shows how their last game ended. */

import { byId } from "../lib/dom.js";
import { forgetSeats } from "../state/storage.js";
import { drawLastGame } from "./past-games.js";

const { code = "" } = byId("last-game").dataset;
forgetSeats((seat) => seat.code === code);
drawLastGame(byId("last-game"), code);
