/** @import {Room} from "../net/protocol.js" */

import { wordsOf } from "../cards/rank-names.js";
import { languageName } from "../decks/deck-text.js";
import { deckOf } from "../room/room-model.js";
import { useChange } from "../shared/hooks.js";
import { _, list } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { voiceless } from "./speech.js";

/** How many of the languages without a voice the player has been told of. */
let told = 0;

/** @param {Room | null} room Says, once for each language, that the device has no voice for it. */
export function useVoiceNotice(room) {
  const languages = voiceless.value;
  useChange(languages, () => {
    if (languages.length === told) return;
    told = languages.length;
    // This notice may replace the one for another language before that was read, so it names them all.
    const values = { language: list(languages.map(languageName)) };
    const recorded = room && wordsOf(deckOf(room)).some(({ sound }) => sound);
    showNotice(
      recorded
        ? _("This device has no voice for {language}. You will still hear the deck's recordings.", values)
        : _("This device has no voice for {language}, so that isn't spoken.", values),
      "correction",
    );
  });
}
