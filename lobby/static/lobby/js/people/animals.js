/** The animals that people play as, and the computer's levels. */

import { _ } from "../shared/i18n.js";

/** @type {Record<import("../net/protocol.js").SetAvatar, [emoji: string, name: string]>} */
export const AVATARS = {
  fox: ["🦊", _("Fox")],
  panda: ["🐼", _("Panda")],
  frog: ["🐸", _("Frog")],
  owl: ["🦉", _("Owl")],
  cat: ["🐱", _("Cat")],
  dog: ["🐶", _("Dog")],
  rabbit: ["🐰", _("Rabbit")],
  lion: ["🦁", _("Lion")],
  penguin: ["🐧", _("Penguin")],
  koala: ["🐨", _("Koala")],
  monkey: ["🐵", _("Monkey")],
  unicorn: ["🦄", _("Unicorn")],
};

export const LEVELS = { easy: _("Easy computer"), medium: _("Medium computer"), hard: _("Hard computer") };
