/** The account's pages. Logging out and changing the password lead to one, so each tells the other tabs. */

import { announceLogin } from "../state/account.js";
import { completeLogin, transferMarkedSeat } from "../state/seat-transfer.js";

const id = document.body.dataset.account;
if (id) {
  completeLogin(id);
  transferMarkedSeat(id);
} else {
  announceLogin("");
}
