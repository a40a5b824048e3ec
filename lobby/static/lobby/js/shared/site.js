/**
 * What the server tells every page.
 *
 * @import {Rules} from "../net/protocol.js"
 * @import {Door} from "../people/door.js"
 * @import {Person} from "../people/people.js"
 *
 * @typedef {"standard" | "little" | "classic" | "families"} Preset
 *
 * @typedef {object} Site
 * @property {string} version
 * @property {string} icon Its address.
 * @property {[code: string, name: string][]} languages
 * @property {Record<Preset, {title: string, about: string, rules: Rules}>} presets
 * @property {string} familiesDeck The id of the starter deck of families in the page's language.
 * @property {boolean} uploads The server takes new pictures and sounds.
 * @property {boolean} guestsCanCreate Rooms, tournaments and decks.
 * @property {boolean} listedRooms
 * @property {"free" | "phrases" | "off"} chat The freest that a room can have.
 * @property {string} device
 * @property {Person[]} people
 * @property {number | null} holds Null if the server couldn't say who uses this device.
 * @property {Door} door Only on the page of a room or a tournament.
 */

/** @type {Site} Empty outside a browser. */
export const site = JSON.parse(globalThis.document?.getElementById?.("site")?.textContent ?? "{}");

/** The path that the site is served under, such as /fish, or empty at the root. Every URL of ours begins with it. */
export const PREFIX = globalThis.document?.documentElement.dataset.prefix ?? "";

export const PRESETS = /** @type {Preset[]} */ (Object.keys(site.presets ?? {}));
