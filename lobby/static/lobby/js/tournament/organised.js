/** The tournaments that this browser has organised, with the keys that let it organise them again. */

import { account } from "../people/account.js";
import { stored } from "../shared/storage.js";

const MAX_ORGANISED = 50;

/**
 * @typedef {object} Organised
 * @property {string} code
 * @property {string} key
 * @property {string} name
 * @property {string} results The id of its results page.
 * @property {string} [account] The id of the account that was logged in when this browser first opened it.
 * @property {boolean} [unclaimed] It was made for that account, and the server hasn't yet recorded so.
 * @property {boolean} [closed] Its code no longer leads to it.
 */

const organised = stored("localStorage", "organised", /** @type {Organised[]} */ ([]));

/** The newest first. An account's are hidden from everyone else, since a classroom's computer is shared. */
export function organisedHere() {
  return organised.get().filter((each) => !each.account || each.account === account?.id);
}

/** @param {Organised} tournament Replaces these fields of any that has its results. */
export function saveOrganised(tournament) {
  const all = organised.get();
  const known = all.find(({ results }) => results === tournament.results);
  if (known) Object.assign(known, tournament);
  organised.set(known ? all : [{ account: account?.id, ...tournament }, ...all].slice(0, MAX_ORGANISED));
}

/** @param {Organised} tournament */
export function forgetOrganised(tournament) {
  organised.set(organised.get().filter(({ results }) => results !== tournament.results));
}
