/**
 * Where the browser keeps unsaved decks.
 *
 * @import {Draft} from "./draft.js"
 */

import { cellsOf, MOST_ENTRIES } from "./draft.js";
import { stored } from "../../shared/storage.js";

/** Writing thousands of rows at every key press would make typing slow, so a long draft waits for a pause. */
const PAUSE_MS = 1000;

/** @type {(() => void) | null} */
let waitingWrite = null;
let timer = 0;

/**
 * The tab's own copy comes first, so that two tabs don't swap drafts when they reload, and the browser's copy outlasts
 * the tab.
 *
 * @param {string} slot
 */
export function storedDraft(slot) {
  const areas = /** @type {const} */ (["sessionStorage", "localStorage"]);
  const copies = areas.map((area) => stored(area, `deck-draft:${slot}`, /** @type {Draft | null} */ (null)));
  const write = (/** @type {Draft | null} */ draft) => copies.forEach((copy) => copy.set(draft));
  return {
    get() {
      flush();
      const draft = copies[0].get() ?? copies[1].get();
      return draft && upgraded(draft);
    },
    /** @param {Draft | null} draft */
    set(draft) {
      flush();
      write(draft);
    },
    /** @param {Draft} draft Replaces any write that is waiting. That is this slot's, since opening a slot reads it. */
    setSoon(draft) {
      waitingWrite = () => write(draft);
      clearTimeout(timer);
      if (draft.entries.length <= MOST_ENTRIES) flush();
      else timer = window.setTimeout(flush, PAUSE_MS);
    },
  };
}

function flush() {
  waitingWrite?.();
  waitingWrite = null;
}

/**
 * A draft that an earlier release stored has words for cells and no sentences. It may have no `chosen` either, however
 * long its list.
 *
 * @param {Draft} draft
 * @returns {Draft}
 */
function upgraded(draft) {
  if (draft.sentences) return draft;
  const entries = /** @type {string[][]} */ (/** @type {unknown} */ (draft.entries)).map(cellsOf);
  const tooLong = draft.entries.length > MOST_ENTRIES;
  const choice = draft.chosen === undefined && { chosen: tooLong ? [] : null, choosing: tooLong };
  return { ...draft, ...choice, entries, sentences: [] };
}

// A phone may end a hidden tab without a `pagehide`.
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);
