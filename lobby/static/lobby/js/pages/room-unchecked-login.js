/**
 * The room page as it is served when the server couldn't check the browser's login.
 *
 * A tab that has a seat here carries on with its own token. Any other would join as a guest, so it reloads instead.
 */

import { byId } from "../lib/dom.js";
import { tabSeat } from "../state/storage.js";

const RETRY_MS = 5000;

if (tabSeat().get()?.code === document.body.dataset.code && !location.hash) {
  import("./room.js");
} else {
  byId("connecting").replaceChildren(byId("unchecked-login", HTMLTemplateElement).content);
  setTimeout(() => location.reload(), RETRY_MS);
}
