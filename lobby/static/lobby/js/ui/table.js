/**
 * The game table: the opponents, the pond and the viewer's hand. An ask is a tap on a card and one on a player.
 *
 * Where an ask is for one card, a tap in the hand opens that family, and the card is chosen from it. In a quiz, the ask
 * is made by answering a question.
 *
 * @import {Game, Hook, Room, Send} from "../net/protocol.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { hasPond, turnKey } from "../state/room-model.js";
import { RESTORED, WONT_WAIT, outOfCardsText } from "../text/event-text.js";
import {
  ASKED_SIDE,
  HAND_SIDE,
  asksForCards,
  hasWords,
  isDeckOfFamilies,
  quoted,
  rankName,
  wordFor,
} from "../text/rank-names.js";
import { byRank, cardBack, hasRoomToGrow, hasWideCards } from "./cards.js";
import { countdown } from "./countdown.js";
import { familyButtons } from "./family-picker.js";
import { Quiz } from "./quiz.js";
import { laidBooks, opponentSeat, ownSeat, rankButton, watchingNote } from "./table-seats.js";
import { withNames } from "./untranslated.js";

const MOST_GROUPS_IN_A_NARROW_ROW = 5;
const MOST_BACKS_IN_THE_POND = 11;
/** More than these would leave a seat too narrow for its books' words, or push the caption off the screen. */
const [MOST_SEATS_WITH_BOOKS, MOST_BOOKS_AT_A_SEAT] = [3, 4];
const GOLDEN_ANGLE = 2.39996;

export class Table {
  /** @type {{rank?: string, target?: string}} */
  #choice = {};
  /** The rank whose four cards are laid out, where an ask is for one card. */
  #family = "";
  /** The room, game and turn that the choice is for. */
  #turn = "";
  #asking = false;
  #redraw = () => {};
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.quiz = new Quiz(send, () => this.#startAgain());
    byId("table").addEventListener("keydown", moveWithArrows);
    byId("table").addEventListener("keydown", ({ key }) => key === "Escape" && this.#closeFamily());
  }

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {boolean} current Whether this is the server's latest snapshot, so that an ask can be made from it.
   * @param {string} lookingFor What the viewer has just been asked for, if they are being given time to find it.
   */
  draw(room, game, current, lookingFor) {
    this.#redraw = () => this.draw(room, game, current, lookingFor);
    const turn = turnKey(room);
    const newTurn = turn !== this.#turn;
    if (newTurn) [this.#turn, this.#choice] = [turn, {}];
    // After a catch the family stays open, as its other cards are likely to be asked for next.
    const held = asksForCards(game) && game.hand.some(([rank]) => rank === this.#family);
    if (!held || game.paused || (newTurn && game.active !== room.you)) this.#family = "";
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
    table.classList.toggle("no-pond", !hasPond(game));
    table.classList.toggle("with-words", hasWords(game));
    const fewBooks = others.every(({ books }) => books.length <= MOST_BOOKS_AT_A_SEAT);
    table.classList.toggle("books-at-seats", others.length <= MOST_SEATS_WITH_BOOKS && fewBooks);
    table.classList.toggle("card-asks", asksForCards(game));
    table.classList.toggle("looking", Boolean(lookingFor));
    const chosen = this.#choice.rank ?? this.#family;
    table.toggleAttribute("data-chosen", Boolean(chosen));
    const seats = others.map((player) =>
      this.#selectable(opponentSeat(room, game, player, chosen), game, "target", player.name, open),
    );
    draw(byId("opponents"), seats);
    draw(byId("laid-books"), laidBooks(room, game));
    draw(byId("pond"), pond(game));
    draw(byId("game-warning"), game.restored ? RESTORED : !game.waits && WONT_WAIT);
    draw(
      byId("prompt"),
      h("span", {}, withNames(lookingFor ? lookPrompt(lookingFor, game) : this.#prompt(room, game, open), room)),
      game.deadline && countdown(game.deadline),
    );
    const hand = byId("hand");
    const wide = hasWideCards(game);
    hand.classList.toggle("wordy", wide);
    hand.classList.toggle("roomy", hasRoomToGrow(game));
    hand.classList.toggle("crowded", !wide && groups.length > MOST_GROUPS_IN_A_NARROW_ROW);
    hand.style.setProperty("--columns", String(Math.max(4, Math.ceil(groups.length / 2))));
    const stacks = groups.map(([rank, cards]) =>
      asksForCards(game)
        ? this.#opensFamily(rankButton(room, game, rank, cards), game, rank, open)
        : this.#selectable(rankButton(room, game, rank, cards), game, "rank", rank, open),
    );
    // The cards may cover the caption, so they are put away while an ask by the viewer, or of them, is shown.
    const away = lookingFor || (game.active === room.you && !open);
    const family = this.#family && !away ? familyButtons(room, game, this.#family) : [];
    draw(
      byId("family"),
      family.map(([card, button]) => this.#selectable(button, game, "rank", card, open)),
    );
    const outOfCards = outOfCardsText(room);
    draw(hand, stacks, outOfCards && h("p.out-of-cards", {}, outOfCards));
    draw(byId("own-seat"), own ? ownSeat(room, game, own) : watchingNote(room, this.#send));
  }

  /**
   * Moves the keyboard focus to the hand, unless the player is using something else.
   *
   * @param {{fromBar?: boolean}} [options] `fromBar`: the focus is in the top bar only because its menu has closed.
   */
  focusHand({ fromBar = false } = {}) {
    const busy = document.activeElement?.closest(
      `#hand, #family, #sidebar, #missed, dialog[open]${fromBar ? "" : ", .bar"}`,
    );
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
    // In a quiz the other side is the answer.
    const side = game.quiz === "off" ? ASKED_SIDE : HAND_SIDE;
    // A member's family is open on the table, and naming it would take a second line on a phone.
    const member = rank?.[1] && isDeckOfFamilies(game) && wordFor(rank, game);
    if (rank)
      return _("Who has {cards}? Pick a player.", { cards: member ? quoted(member.cell) : rankName(rank, game, side) });
    if (this.#family) return _("Pick a card that you don't have.");
    if (target) return _("Ask {name} for what? Pick a card.", { name: target });
    return isDeckOfFamilies(game) ? _("Your turn! Pick a family.") : _("Your turn! Pick a card.");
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
   * Makes a button lay out a family's cards. That works out of turn too, to see which of them are held.
   *
   * @param {HTMLElement} button
   * @param {Game} game
   * @param {string} rank
   * @param {boolean} open
   */
  #opensFamily(button, game, rank, open) {
    button.dataset.key = rank;
    button.toggleAttribute("data-repeatable", true);
    button.setAttribute("aria-expanded", String(this.#family === rank));
    button.setAttribute("aria-controls", "family");
    button.onclick = (click) => {
      const lacked = open ? game.legal.ranks.filter((card) => card[0] === rank) : [];
      // A large screen lists a family's members in the hand, and one of them may be what was tapped.
      const tapped = click.target instanceof Element && click.target.closest("[data-card]")?.getAttribute("data-card");
      const meant = lacked.length === 1 ? lacked[0] : lacked.find((card) => card === tapped);
      if (this.#family === rank && (!meant || meant === this.#choice.rank))
        return click.detail < 2 && this.#closeFamily();
      [this.#family, this.#choice.rank] = [rank, undefined];
      if (meant) return this.#choose(game, "rank", meant, click);
      this.#redraw();
      if (click.detail === 0) focusFirstChoice("family");
    };
    return button;
  }

  #closeFamily() {
    if (!this.#family) return;
    if (byId("family").contains(document.activeElement))
      choices(byId("hand"))
        .find(({ dataset }) => dataset.rank === this.#family)
        ?.focus();
    [this.#family, this.#choice.rank] = ["", undefined];
    this.#redraw();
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
    this.#asking = Boolean(rank && target) && game.quiz === "off";
    this.#redraw();
    if (this.#asking) {
      const ask = /** @type {Hook} */ ({ target_name: target, rank, game: game.number, turn: game.turn });
      await this.#send({ Hook: ask });
      this.#startAgain();
    } else if (rank && target) {
      this.quiz.ask({ turn: this.#turn, rank, target });
    } else if (click.detail === 0 && (rank || target)) {
      // Chosen by keyboard: go on to the other half of the ask.
      focusFirstChoice(rank ? "opponents" : this.#family ? "family" : "hand");
    }
  }

  #startAgain() {
    [this.#asking, this.#choice] = [false, {}];
    this.#redraw();
  }
}

/**
 * @param {string} wanted
 * @param {Game} game
 */
function lookPrompt(wanted, game) {
  return _("Do you have {cards}?", { cards: rankName(wanted, game) });
}

/** @param {string} row */
function focusFirstChoice(row) {
  choices(byId(row))
    .find((button) => button.getAttribute("aria-disabled") !== "true")
    ?.focus();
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
  const rows = ["opponents", "family", "hand"].map((id) => choices(byId(id))).filter((each) => each.length);
  const level = rows.findIndex((each) => each.includes(button));
  const next = {
    ArrowLeft: row.at(place - 1),
    ArrowRight: row[(place + 1) % row.length],
    ArrowUp: rows[Math.max(level - 1, 0)][0],
    ArrowDown: (rows[level + 1] ?? rows.at(-1))[0],
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** @param {Game} game */
function pond(game) {
  const lastRound = game.last_round && h("strong", {}, _("Last round"));
  if (!hasPond(game)) return lastRound && h("p.pond-count", {}, lastRound);
  const size = game.deck_size;
  const backs = Array.from({ length: Math.min(size, MOST_BACKS_IN_THE_POND) }, (_unused, place) => {
    // A golden-angle spiral looks scattered, and no card in it moves when another is drawn.
    const reach = Math.sqrt(place / MOST_BACKS_IN_THE_POND);
    const [x, y] = [Math.cos, Math.sin].map((axis) => (reach * axis(place * GOLDEN_ANGLE)).toFixed(2));
    return h("span.afloat", { "data-key": place, "--x": x, "--y": y, "--tilt": ((place * 47) % 90) - 45 }, cardBack());
  });
  const words = size ? ngettext("{count} card in the pond", "{count} cards in the pond", size) : _("The pond is empty");
  return [...backs.reverse(), h("p.pond-count", {}, words, lastRound)];
}
