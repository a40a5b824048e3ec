/**
 * The game table: the opponents, the pond and the viewer's hand. An ask is a tap on a card and one on a player.
 *
 * @import {Game, Hook, Room, Send} from "../net/protocol.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { RESTORED, outOfCardsText } from "../text/event-text.js";
import { rankName } from "../text/rank-names.js";
import { byRank, cardBack, hasWideCards } from "./cards.js";
import { countdown } from "./countdown.js";
import { opponentSeat, ownSeat, rankButton, watchingNote } from "./table-seats.js";
import { withNames } from "./untranslated.js";

const MOST_GROUPS_IN_A_NARROW_ROW = 5;
const MOST_BACKS_IN_THE_POND = 11;
const GOLDEN_ANGLE = 2.39996;

export class Table {
  /** @type {{rank?: string, target?: string}} */
  #choice = {};
  /** The room, game and turn that the choice is for. */
  #turn = "";
  #asking = false;
  #redraw = () => {};
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("table").addEventListener("keydown", moveWithArrows);
  }

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {boolean} current Whether this is the server's latest snapshot, so that an ask can be made from it.
   */
  draw(room, game, current) {
    this.#redraw = () => this.draw(room, game, current);
    const turn = `${room.code} ${game.number} ${game.turn}`;
    if (turn !== this.#turn) [this.#turn, this.#choice] = [turn, {}];
    const open = current && !this.#asking && game.legal.ranks.length > 0;
    const place = game.seat ?? -1;
    const own = game.players[place];
    // Clockwise from the viewer's left, so that the turn travels across the screen in order.
    const others = [...game.players.slice(place + 1), ...game.players.slice(0, Math.max(place, 0))];
    const groups = byRank(game.hand);

    const table = byId("table");
    table.dataset.turn = String(game.turn);
    table.dataset.step = !open ? "wait" : this.#choice.rank ? "player" : "card";
    table.dataset.opponents = String(others.length);
    table.classList.toggle("watching", !own);
    const useful = this.#choice.rank ? [this.#choice.rank] : groups.map(([rank]) => rank);
    const seats = others.map((player) =>
      this.#selectable(opponentSeat(room, game, player, useful), game, "target", player.name, open),
    );
    draw(byId("opponents"), seats);
    draw(byId("pond"), pond(game));
    draw(byId("restored"), game.restored && RESTORED);
    draw(
      byId("prompt"),
      h("span", {}, withNames(this.#prompt(room, game, open), room)),
      game.deadline && countdown(game.deadline),
    );
    const hand = byId("hand");
    const wide = hasWideCards(room.settings);
    hand.classList.toggle("wordy", wide);
    hand.classList.toggle("crowded", !wide && groups.length > MOST_GROUPS_IN_A_NARROW_ROW);
    hand.style.setProperty("--columns", String(Math.max(4, Math.ceil(groups.length / 2))));
    const stacks = groups.map(([rank, cards]) =>
      this.#selectable(rankButton(room, rank, cards), game, "rank", rank, open),
    );
    const outOfCards = outOfCardsText(room);
    draw(hand, stacks, outOfCards && h("p.out-of-cards", {}, outOfCards));
    draw(byId("own-seat"), own ? ownSeat(room, own) : watchingNote(room, this.#send));
  }

  /**
   * Moves the keyboard focus to the hand, unless the player is using something else.
   *
   * @param {{fromBar?: boolean}} [options] `fromBar`: the focus is in the top bar only because its menu has closed.
   */
  focusHand({ fromBar = false } = {}) {
    const busy = document.activeElement?.closest(`#hand, #sidebar, #missed, dialog[open]${fromBar ? "" : ", .bar"}`);
    // On a touch screen the focus ring would look like a card already chosen.
    if (busy || matchMedia("(pointer: coarse)").matches) return;
    byId("hand").querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {boolean} open
   */
  #prompt(room, game, open) {
    const { rank, target } = this.#choice;
    if (this.#asking) return _("Asking…");
    if (game.paused) return _("Paused");
    if (!open)
      return game.active && game.active !== room.you ? _("{name}'s turn", { name: game.active }) : _("One moment…");
    if (rank) return _("Who has {cards}? Pick a player.", { cards: rankName(rank, room.settings) });
    return target ? _("Ask {name} for what? Pick a card.", { name: target }) : _("Your turn! Pick a card.");
  }

  /**
   * Makes a button choose the rank or the target of an ask.
   *
   * @param {HTMLElement} button
   * @param {Game} game
   * @param {"rank" | "target"} part
   * @param {string} value
   * @param {boolean} open
   */
  #selectable(button, game, part, value, open) {
    const legal = open && game.legal[part === "rank" ? "ranks" : "targets"].includes(value);
    button.dataset.key = value;
    button.toggleAttribute("data-repeatable", true);
    // Not `disabled`, which would take the focus away between turns.
    button.setAttribute("aria-disabled", String(!legal));
    button.setAttribute("aria-pressed", String(this.#choice[part] === value));
    button.onclick = (click) => legal && this.#choose(game, part, value, click);
    return button;
  }

  /**
   * @param {Game} game
   * @param {"rank" | "target"} part
   * @param {string} value
   * @param {MouseEvent} click
   */
  async #choose(game, part, value, click) {
    // The second tap of a double tap doesn't put the card back.
    this.#choice[part] = this.#choice[part] === value && click.detail < 2 ? undefined : value;
    const { rank, target } = this.#choice;
    this.#asking = Boolean(rank && target);
    this.#redraw();
    if (this.#asking) {
      const ask = /** @type {Hook} */ ({ target_name: target, rank, game: game.number, turn: game.turn });
      await this.#send({ Hook: ask });
      [this.#asking, this.#choice] = [false, {}];
      this.#redraw();
    } else if (click.detail === 0 && (rank || target)) {
      // Chosen by keyboard: go on to the other half of the ask.
      choices(byId(rank ? "opponents" : "hand"))
        .find((button) => button.getAttribute("aria-disabled") === "false")
        ?.focus();
    }
  }
}

/** @param {Element} row */
function choices(row) {
  return [...row.querySelectorAll("button")];
}

/** @param {KeyboardEvent} event */
function moveWithArrows(event) {
  const button = event.target;
  if (!(button instanceof HTMLButtonElement) || !button.parentElement) return;
  const row = choices(button.parentElement);
  const place = row.indexOf(button);
  const next = {
    ArrowLeft: row.at(place - 1),
    ArrowRight: row[(place + 1) % row.length],
    ArrowUp: choices(byId("opponents"))[0],
    ArrowDown: choices(byId("hand"))[0],
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** @param {Game} game */
function pond({ deck_size: size, last_round }) {
  const backs = Array.from({ length: Math.min(size, MOST_BACKS_IN_THE_POND) }, (_unused, place) => {
    // A golden-angle spiral looks scattered, and no card in it moves when another is drawn.
    const reach = Math.sqrt(place / MOST_BACKS_IN_THE_POND);
    const [x, y] = [Math.cos, Math.sin].map((axis) => (reach * axis(place * GOLDEN_ANGLE)).toFixed(2));
    return h("span.afloat", { "data-key": place, "--x": x, "--y": y, "--tilt": ((place * 47) % 90) - 45 }, cardBack());
  });
  const words = size ? ngettext("{count} card in the pond", "{count} cards in the pond", size) : _("The pond is empty");
  return [...backs.reverse(), h("p.pond-count", {}, words, last_round && h("strong", {}, _("Last round")))];
}
