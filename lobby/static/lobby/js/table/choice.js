/**
 * What the viewer's taps on the table mean. An ask is a tap on a card and one on a player, in either order. In a game of
 * practice, which has one opponent, the card is enough.
 *
 * Where an ask is for one card, a tap in the hand opens that family, and the card is chosen from it. In a quiz, the ask
 * is made by answering a question. While the viewer is being asked, a tap in the hand is their reply.
 *
 * @import {RefObject} from "#preact"
 * @import {Game, Hook} from "../net/protocol.js"
 *
 * @typedef {{rank?: string, target?: string, family?: string, asking?: boolean}} Chosen
 * @typedef {ReturnType<typeof useChoice>} Choice
 */

import { useState } from "#preact";
import { asksForCards } from "../cards/rank-names.js";
import { speak } from "../narration/speech.js";
import { turnKey } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { afterDrawing, useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { focusRow } from "./keyboard.js";
import { openQuestion } from "./quiz.jsx";

/**
 * @param {Game} game
 * @param {RefObject<HTMLElement | null>} table
 */
export function useChoice(game, table) {
  const { view, room, send } = useRoom();
  const [chosen, setChosen] = useState(/** @type {Chosen} */ ({}));
  const [fumbled, setFumbled] = useState(/** @type {unknown} */ (null));
  const [turn, cue] = [turnKey(room), view.cue.value];
  // After a catch the family stays open, as its other cards are likely to be asked for next.
  useChange(turn, () => setChosen(({ family }) => (game.active === room.you ? { family } : {})));
  const family = !game.paused && game.hand.some(([rank]) => rank === chosen.family) ? chosen.family : undefined;
  const open = view.current && !chosen.asking && game.legal.ranks.length > 0;
  const asked = cue?.kind === "reply" && cue.event.type === "asked" ? cue.event : null;
  /** The rank to hand over, or "" for “Go Fish!”. */
  const rightReply = asked && (asked.caught ? asked.rank[0] : "");
  /** @type {(click: MouseEvent, row: string) => unknown} */
  const goOnByKeyboard = (click, row) => click.detail === 0 && afterDrawing(() => focusRow(table.current, row));

  /**
   * @param {Chosen} next
   * @param {MouseEvent} click
   */
  async function choose(next, click) {
    const { rank, family } = next;
    const target = next.target ?? (room.practice && rank ? game.legal.targets[0] : undefined);
    if (!rank || !target) {
      setChosen(next);
      if (rank && rank !== chosen.rank) speak(_("Pick a player."));
      if (target && target !== chosen.target) speak(_("Pick a card."));
      if (rank || target) goOnByKeyboard(click, rank ? "opponents" : family ? "family" : "hand");
      return;
    }
    if (game.quiz === "off") {
      setChosen({ ...next, asking: true });
      await send({ Hook: /** @type {Hook} */ ({ target_name: target, rank, game: game.number, turn: game.turn }) });
    } else openQuestion.set({ turn, rank, target });
    setChosen(({ family }) => ({ family }));
  }

  function closeFamily() {
    if (document.activeElement?.closest("#family")) focusRow(table.current, "hand", "[aria-expanded=true]");
    setChosen({ target: chosen.target, rank: family ? undefined : chosen.rank });
  }

  /**
   * The attributes of a button that chooses the rank or the target of an ask.
   *
   * @param {"rank" | "target"} part
   * @param {string} value
   */
  function selects(part, value) {
    const legal = open && game.legal[part === "rank" ? "ranks" : "targets"].includes(value);
    // The second tap of a double tap doesn't put the card back.
    const onClick = (/** @type {MouseEvent} */ click) =>
      legal &&
      choose({ ...chosen, family, [part]: chosen[part] === value && click.detail < 2 ? undefined : value }, click);
    // Not `disabled`, which would take the focus away between turns.
    return {
      "data-key": value,
      "data-repeatable": true,
      "aria-disabled": !legal,
      "aria-pressed": chosen[part] === value,
      onClick,
    };
  }

  /** @param {string} rank A family can be laid out between turns too, to see which of its cards are held. */
  function opens(rank) {
    const onClick = (/** @type {MouseEvent} */ click) => {
      const lacked = open ? game.legal.ranks.filter((card) => card[0] === rank) : [];
      // A large screen lists a family's members in the hand, and one of them may be what was tapped.
      const tapped = click.target instanceof Element && click.target.closest("[data-card]")?.getAttribute("data-card");
      const meant = lacked.length === 1 ? lacked[0] : lacked.find((card) => card === tapped);
      if (family === rank && (!meant || meant === chosen.rank)) return click.detail < 2 && closeFamily();
      choose({ ...chosen, family: rank, rank: meant }, click);
      if (!meant) goOnByKeyboard(click, "family");
    };
    return {
      "data-key": rank,
      "data-repeatable": true,
      "aria-expanded": family === rank,
      "aria-controls": "family",
      onClick,
    };
  }

  /** @param {string} reply The server has replied already, so a wrong reply only gets the right one pointed out. */
  function replies(reply) {
    const onClick = () => (reply === rightReply ? cue?.done() : [setFumbled(cue), view.narrator.say(_("Look again!"))]);
    return { "data-key": reply, "data-pointed": (fumbled === cue && reply === rightReply) || null, onClick };
  }

  return {
    ...chosen,
    ...{ family, open, closeFamily, selects, replies },
    /** The rank or card that has been chosen so far, or "". */
    wanted: chosen.rank ?? family ?? "",
    fumbled: Boolean(cue) && fumbled === cue,
    /** @param {string} rank The attributes of the hand's button for it. */
    inHand: (rank) => (asked ? replies(rank) : asksForCards(game) ? opens(rank) : selects("rank", rank)),
  };
}
