/**
 * A room's page, served while the browser's login couldn't be checked.
 *
 * A tab that has a seat here carries on with its own token. Any other would be let in as a guest, so it waits.
 */

import { byId } from "./dom.js";
import { tabSeat } from "./storage.js";

const RETRY_MS = 5000;

if (tabSeat().get()?.code === document.body.dataset.code && !location.hash) {
  import("./room.js");
} else {
  byId("connecting").replaceChildren(byId("unchecked-login", HTMLTemplateElement).content);
  setTimeout(() => location.reload(), RETRY_MS);
}
