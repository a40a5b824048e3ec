/**
 * The people who use this device, and which of them this tab is. The server knows them by the device's cookie.
 *
 * @typedef {{id: string, name: string, avatar: string, account: boolean, realName?: string}} Person Only a pupil has a
 *   `realName`, which is shown here and never sent. Their `name` is their alias.
 */

import { signal } from "#preact";
import { site } from "../shared/site.js";
import { forgetInTab, stored } from "../shared/storage.js";

/** In place of an id, for someone who isn't one of them yet. */
export const SOMEONE_NEW = "new";

/** The account that is logged in, and then the guests and pupils, whoever played last first. */
export const people = signal(site.people ?? []);

/** Each tab has its own, so that two people can play on one computer. Logging in or out undoes it. */
const choice = stored("sessionStorage", "person", { id: "", account: "" });
const account = () => people.value.find((person) => person.account)?.id ?? "";

/** @param {string} id */
export function choose(id) {
  choice.set({ id, account: account() });
}

export function chosen() {
  return choice.get().account === account() ? choice.get().id : "";
}

/** What a tab keeps that is for its person alone: their keys, their cards, and the names that they muted. */
const PRIVATE = /^(organiser|screen-key|results-key:.*|deal|question|muted)$/;
const SEAT = /^(practice-)?seat$/;

/** @param {string} id Whom the tab is handed to. They get nothing of the last person's. */
export function switchTo(id) {
  [PRIVATE, SEAT].forEach(forgetInTab);
  choose(id);
}

/** Call as a page opens. The tab's person may since have logged out, or been forgotten, deleted or merged. */
export function forgetWhoeverHasGone() {
  const was = choice.get();
  const owner = was.id && was.id !== SOMEONE_NEW ? was.id : was.account;
  if (owner && !people.value.some(({ id }) => id === owner)) {
    forgetInTab(PRIVATE);
    // A guest who was merged while logging in goes back to their table, and the server checks that it is theirs.
    if (was.account || !account()) forgetInTab(SEAT);
    choose("");
  } else if (was.account !== account()) choose("");
}

/** Nobody, if the tab is someone new or has yet to say which of several people it is. */
export function me() {
  if (chosen() === SOMEONE_NEW) return undefined;
  const all = people.value;
  return all.find(({ id }) => id === chosen()) ?? (account() || all.length === 1 ? all[0] : undefined);
}
