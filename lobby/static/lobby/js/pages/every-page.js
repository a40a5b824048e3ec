/** What every page of the site does. */

import { ignoreDoubleTaps } from "../lib/double-tap.js";

ignoreDoubleTaps();
