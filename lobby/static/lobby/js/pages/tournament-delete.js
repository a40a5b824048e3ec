/** The page that confirms deleting a tournament's results. */

import { byId } from "../lib/dom.js";
import { takeKey } from "../state/results-key.js";

byId("key", HTMLInputElement).value = takeKey();
