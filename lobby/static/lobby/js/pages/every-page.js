/** What every page of the site does. */

import { ignoreDoubleTaps } from "../lib/double-tap.js";
import { prepareForms } from "../lib/forms.js";
import { reloadOnBack } from "../state/storage.js";

ignoreDoubleTaps();
prepareForms();
reloadOnBack();
