/**
 * What the viewer has yet to notice of the chat.
 *
 * @import {EventOf, Room, RoomEvent} from "../net/protocol.js"
 * @import {Narrator} from "../narration/narrator.js"
 */

import { signal } from "#preact";
import { eventText } from "../narration/event-text.js";
import { playSound } from "../narration/sound.js";
import { speak, speechInProgress } from "../narration/speech.js";
import { isForNonReaders } from "../room/room-model.js";
import { followRenames, isHidden } from "./mutes.js";

const REACTION_MS = 3000;

export class ChatState {
  /** On a narrow screen, where it is a sheet over the table. */
  open = signal(false);
  unread = signal(0);
  /** A phrase to show as a large picture, for someone who can't read it. */
  reaction = signal(/** @type {EventOf<"said"> | null} */ (null));

  /** @param {Narrator} narrator */
  constructor(narrator) {
    this.narrator = narrator;
  }

  /**
   * @param {RoomEvent[]} events
   * @param {RoomEvent[]} news Those that the viewer hasn't had before a reload.
   * @param {Room} room
   */
  follow(events, news, room) {
    followRenames(events, room);
    for (const event of news) {
      if (event.type !== "said" || isHidden(event, room)) continue;
      const asPicture = event.phrase && isForNonReaders(room);
      if (asPicture) {
        this.reaction.value = event;
        setTimeout(() => this.reaction.value === event && (this.reaction.value = null), REACTION_MS);
        if (!speechInProgress()) speak(eventText(event, room));
      }
      if (event.name === room.you) continue;
      this.narrator.announce([eventText(event, room)]);
      playSound("chat");
      if (!asPicture) this.unread.value++;
    }
  }
}
