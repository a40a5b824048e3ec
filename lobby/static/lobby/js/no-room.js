/** The room in the address has closed, so its seats are no longer offered on the home page. */

import { PREFIX } from "./site.js";
import { forgetSeats } from "./storage.js";

forgetSeats(({ code }) => code === location.pathname.slice(PREFIX.length).split("/")[2]);
