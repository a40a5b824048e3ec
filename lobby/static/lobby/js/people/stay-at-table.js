import { connectUnseen } from "../net/connect.js";
import { useChange } from "../shared/hooks.js";
import { PREFIX } from "../shared/site.js";
import { tabSeat } from "../shared/storage.js";

/** Someone who came to log in from their table stays connected to it, so that they lose neither seat nor game. */
export function StayAtTable() {
  useChange(null, () => {
    const tab = tabSeat().get();
    if (tab && new URLSearchParams(location.search).get("next") === `${PREFIX}/r/${tab.code}`) connectUnseen(tab.token);
  });
  return null;
}
