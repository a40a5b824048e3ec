/** Hands the server the tokens, keys and record that earlier releases kept in this browser. */

import { request } from "../shared/request.js";
import { preferences, stored } from "../shared/storage.js";

const kept = ["seats", "game-tokens", "decks", "organised", "record", "browser"].map((name) => ({
  name,
  ...stored("localStorage", name, null),
}));

export const hasEarlierData = kept.some(({ get }) => get());

/** Resolves to whether the page is now out of date. The server refuses it unless the device's cookie came back. */
export async function handOver() {
  const found = Object.fromEntries(kept.flatMap(({ name, get }) => (get() ? [[name, get()]] : [])));
  const answer = await request("api/people/earlier", { ...found, nickname: preferences.nickname.get() });
  if (!answer.error && !answer.again) for (const { set } of kept) set(null);
  return Boolean(answer.changed);
}
