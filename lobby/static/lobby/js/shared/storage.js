/**
 * What this browser remembers: preferences, drafts, and where each tab is. Whatever would be missed is on the server.
 *
 * @import {AddBot, CommandBody} from "../net/protocol.js"
 * @import {Preset} from "./site.js"
 */

import { signal } from "#preact";
import { PREFIX } from "./site.js";

/**
 * The values that web storage refused, because it is blocked or full. They are kept in the tab's history entry, which
 * survives a reload, and `goTo` carries them to the next page.
 *
 * @type {Record<string, unknown>}
 */
const unsaved = { ...globalThis.history?.state };

/** @type {Record<string, ReturnType<typeof signal<object>>>} By key. Each changes with its value, in any tab. */
const changes = {};
globalThis.addEventListener?.("storage", ({ key }) => key && key in changes && (changes[key].value = {}));

/**
 * A JSON value in web storage. A component that reads it is drawn again when it changes.
 *
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 * @param {T} initial
 */
export function stored(area, name, initial) {
  // Servers under different paths of one host share the browser's storage, but not their rooms or tokens.
  const key = `gofish${PREFIX}.${name}`;
  const changed = (changes[key] ??= signal({}));
  return {
    /** @returns {T} */
    get() {
      void changed.value;
      if (key in unsaved) return /** @type {T} */ (unsaved[key]) ?? initial;
      try {
        return JSON.parse(window[area].getItem(key) ?? "null") ?? initial;
      } catch {
        return initial;
      }
    },
    /** @param {T} value */
    set(value) {
      changed.value = {};
      try {
        window[area].setItem(key, JSON.stringify(value));
        if (!(key in unsaved)) return;
        delete unsaved[key];
      } catch {
        // Safari allows only a few history updates a second.
        if (JSON.stringify(unsaved[key]) === JSON.stringify(value)) return;
        unsaved[key] = value;
      }
      globalThis.history?.replaceState(unsaved, "");
    },
    /** @param {() => void} listener Called when another tab changes the value. */
    watch(listener) {
      addEventListener("storage", (change) => change.key === key && listener());
    },
  };
}

/** @param {RegExp} names Of the values that this tab is to forget, whether or not this page uses them. */
export function forgetInTab(names) {
  const keys = Object.keys(unsaved);
  try {
    keys.push(...Object.keys(sessionStorage));
  } catch {
    // It is blocked, so they are all unsaved.
  }
  const ours = `gofish${PREFIX}.`;
  for (const name of keys.filter((key) => key.startsWith(ours)).map((key) => key.slice(ours.length)))
    if (names.test(name)) stored("sessionStorage", name, null).set(null);
}

/**
 * Opens one of the site's pages, which can then read all that this one stored.
 *
 * @param {string} path
 */
export function goTo(path) {
  if (!Object.keys(unsaved).length) return location.assign(PREFIX + path);
  history.pushState(unsaved, "", PREFIX + path);
  location.reload();
}

/**
 * Opens the room page, which sends these commands.
 *
 * @param {CommandBody} command
 * @param {CommandBody | null} setup
 */
export function openRoom(command, setup) {
  pendingCommand.set(command);
  pendingSetup.set(setup);
  goTo("/new");
}

/** After `goTo` has added a history entry, the Back button may change the address without loading its page. */
export function reloadOnBack() {
  addEventListener("popstate", ({ state }) => state && location.reload());
}

/** @typedef {{level: NonNullable<AddBot["level"]>, bots: number, rules: Preset}} SoloGame */

export const preferences = {
  nickname: stored("localStorage", "nickname", ""),
  sound: stored("localStorage", "sound", true),
  /** Null leaves it to the room. */
  narration: stored("localStorage", "narration", /** @type {boolean | null} */ (null)),
  /** Whether the player hands cards over, says “Go Fish!” and draws, by tapping. Null leaves it to the room. */
  byHand: stored("localStorage", "by-hand", /** @type {boolean | null} */ (null)),
  /** Scales how long each part of a move is shown. */
  pace: stored("localStorage", "pace", 1),
  computer: stored(
    "localStorage",
    "computer",
    /** @type {SoloGame} */ ({ level: "medium", bots: 2, rules: "standard" }),
  ),
  /** Whether new games are set up for a child who can't read. */
  child: stored("localStorage", "child", false),
  /** The last list of words that was pasted into a room, from before decks were saved. The editor offers it. */
  words: stored("localStorage", "words", ""),
};

/**
 * This tab's token and room, and whether it had a seat in a game that had yet to start.
 *
 * @param {boolean} [bigScreen] A big screen has its own key, since with a player's token it would show their cards.
 */
export function tabSeat(bigScreen = false) {
  const nobody = /** @type {{token: string, code: string, waiting?: boolean} | null} */ (null);
  return stored("sessionStorage", bigScreen ? "screen" : "seat", nobody);
}

/** The command that the home page leaves for the room page to send. If it were in the URL, a link could open rooms. */
export const pendingCommand = stored("sessionStorage", "errand", /** @type {CommandBody | null} */ (null));

/** The `Configure` that is to follow the pending command. */
export const pendingSetup = stored("sessionStorage", "setup", /** @type {CommandBody | null} */ (null));
