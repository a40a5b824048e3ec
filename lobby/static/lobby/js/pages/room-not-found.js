/** The page for a room that doesn't exist. It forgets any seats saved there, so the home page stops offering them. */

import { PREFIX } from "../lib/url-prefix.js";
import { forgetSeats } from "../state/storage.js";

forgetSeats(({ code }) => code === location.pathname.slice(PREFIX.length).split("/")[2]);
