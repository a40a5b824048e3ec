/**
 * The ways into a room or a tournament from this device, and what keeps a tab's token current once it is in.
 *
 * @import {Connection} from "../net/connection.js"
 *
 * @typedef {object} Way One person, with their token for this room.
 * @property {string} id Empty for a seat from an earlier release, which is nobody's until it is continued.
 * @property {string} name
 * @property {string} [realName] A pupil's.
 * @property {string} avatar
 * @property {string} token
 * @property {boolean} banned
 * @property {string} [seat] Their name here, if they have been in before.
 * @property {string} elsewhere Another room that this token is in. Only an earlier release's can be.
 *
 * @typedef {{people: Way[], newcomer: Way}} Door
 */

import { signal } from "#preact";
import { connectUnseen } from "../net/connect.js";
import { _ } from "../shared/i18n.js";
import { request } from "../shared/request.js";
import { site } from "../shared/site.js";
import { preferences, stored } from "../shared/storage.js";
import { choose, me, people } from "./people.js";

export const HOLD_ENDED = 4006;
const RETRY_MS = 5000;

export const door = signal(site.door);

/** Changes when anyone logs in or out, or is added or forgotten. Each page tells the other tabs through it. */
export const holds = stored("localStorage", "login", /** @type {number | null} */ (null));

/** The name of the seat whose link was tapped on the home page. */
export const tappedSeat = stored("sessionStorage", "tapped", "");

export function takeTappedWay() {
  const name = tappedSeat.get();
  tappedSeat.set("");
  return door.value.people.find(({ seat }) => seat === name);
}

export function ownWay() {
  return door.value.people.find(({ id }) => id === me()?.id);
}

/** @param {string} typed Someone who types their own name again is that person, and not "Ana 2". A pupil is never typed. */
export function wayFor(typed) {
  const { people, newcomer } = door.value;
  const isTyped = (/** @type {string} */ name = "") => typed && name.toLowerCase() === typed.toLowerCase();
  const unnamed = ownWay()?.name === "" ? ownWay() : undefined;
  const named = people.find(({ name, seat, realName }) => !realName && (isTyped(name) || isTyped(seat)));
  const way = named ?? unnamed ?? newcomer;
  return { ...way, name: way.name || typed };
}

/** @param {Way} way Resolves to whether its token is free to come in. */
export async function vacate({ elsewhere, token }) {
  if (!confirm(_("You have a seat in room {code}. Give it up?", { code: elsewhere.toUpperCase() }))) return false;
  const connection = connectUnseen(token);
  await connection.send("LeaveLobby");
  connection.end();
  return true;
}

/**
 * Tells the server whom a tab plays as, which is what stores a newcomer. If that player now has another token, as after
 * signing up, the page resumes with it. If they have none here, the session ends.
 *
 * @param {{code: string, session?: {token: string, connection: Connection}, resume(token: string): void}} page
 * @param {{name?: string, avatar?: string, key?: string}} [details] `key` is an organiser's.
 * @returns {Promise<void>}
 */
export async function remember(page, details = {}) {
  const { session, code } = page;
  if (!session?.token || !code) return;
  const form = new URLSearchParams({ token: session.token, code, ...details });
  const answer = await request("api/people/remember", form, { keepalive: true });
  if (answer.status === 0 || answer.status >= 500) setTimeout(() => remember(page, details), RETRY_MS);
  if ("error" in answer) return;
  [door.value, people.value] = [answer.door, answer.people];
  if (answer.person) choose(answer.person);
  if (details.name) preferences.nickname.set("");
  const { state, closeCode } = session.connection.status;
  if (page.session !== session || answer.token === session.token) return;
  if (state !== "ended") session.connection.end(answer.token ? null : HOLD_ENDED);
  if (answer.token && (state !== "ended" || closeCode === HOLD_ENDED)) page.resume(answer.token);
}
