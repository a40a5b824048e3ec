/** A tournament's results page. */

import { byId } from "../lib/dom.js";
import { takeKey } from "../state/results-key.js";
import { showLocalTimes } from "../ui/local-times.js";

function offerDeletion() {
  const key = takeKey();
  if (!key) return;
  byId("delete", HTMLAnchorElement).hash = new URLSearchParams({ key }).toString(); // In case storage is blocked.
  byId("deletion").hidden = false;
}

offerDeletion();
addEventListener("hashchange", offerDeletion);
showLocalTimes();
byId("print").onclick = () => print();
