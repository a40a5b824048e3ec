/**
 * What the operator has turned off for the whole server. The server refuses it too.
 *
 * @import {Room, Settings} from "../net/protocol.js"
 */

import { me } from "../people/people.js";
import { site } from "../shared/site.js";

/** The strictest last. */
const CHAT_MODES = /** @type {const} */ (["free", "phrases", "off"]);

/** Whether this tab's person can open a room or a tournament, or save a deck. */
export function canCreate() {
  return site.guestsCanCreate || Boolean(me()?.account);
}

/** @param {Room} room A guest's game against the computer stays locked where only accounts open rooms. */
export function canInvite(room) {
  return canCreate() || !room.settings.locked;
}

/** @param {Settings["chat"]} wanted */
export function allowedChat(wanted) {
  return CHAT_MODES.indexOf(wanted) < CHAT_MODES.indexOf(site.chat) ? site.chat : wanted;
}
