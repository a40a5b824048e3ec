/**
 * Fetches all of a game's pictures and recordings as soon as it is dealt, so that none is late, and so that no
 * request shows which cards the viewer holds.
 *
 * @import {Deck} from "../net/protocol.js"
 */

import { loadPictures } from "../cards/media.js";
import { wordsOf } from "../cards/rank-names.js";
import { loadRecording } from "../narration/audio.js";
import { within } from "../shared/time-limit.js";

/** The others, and any turn clock, don't wait for a slow connection. */
const LONGEST_WAIT_MS = 3000;

export class GameMedia {
  #ids = "";
  /** @type {Promise<unknown> | null} Resolves when the pictures have come, or have been waited for long enough. */
  loading = null;

  /**
   * @param {Deck} deck
   * @param {boolean} reconnected What failed may have done so because the connection was down.
   */
  load(deck, reconnected) {
    const words = wordsOf(deck);
    const ids = words.flatMap(({ picture, sound }) => [picture, sound]).join("");
    if (ids === this.#ids && !reconnected) return;
    this.#ids = ids;
    this.loading = ids ? within(LONGEST_WAIT_MS, loadPictures(words)) : null;
    for (const { sound } of words) if (sound) loadRecording(sound);
  }
}
