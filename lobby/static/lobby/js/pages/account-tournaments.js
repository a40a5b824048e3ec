/** An account's list of its tournaments. */

import { showLocalTimes } from "../ui/local-times.js";

showLocalTimes();
