/**
 * The table: opponents, the pond, the viewer's hand, and an ask in two taps, a card and a player in either order.
 *
 * @import {Game, Hint, Player, Room, Send} from "./protocol.js"
 */

import { byRank, cardBack, cardStack, rankName, rankRow } from "./cards.js";
import { countdown } from "./countdown.js";
import { byId, draw, h } from "./dom.js";
import { _, list, ngettext } from "./i18n.js";
import { avatar, awayTag, marksOf, seatOf, tag } from "./people.js";

const MOST_GROUPS_IN_A_NARROW_ROW = 5;
const MOST_BACKS_IN_A_FAN = 7;
const MOST_BACKS_IN_THE_POND = 11;
const GOLDEN_ANGLE = 2.39996;

export class Table {
  /** @type {{rank?: string, target?: string}} */
  #choice = {};
  /** The game and turn that the choice is for. */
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
   * @param {boolean} current Whether this picture is the server's latest, so that an ask can be made on it.
   */
  draw(room, game, current) {
    this.#redraw = () => this.draw(room, game, current);
    const turn = `${game.number} ${game.turn}`;
    if (turn !== this.#turn) [this.#turn, this.#choice] = [turn, {}];
    const open = current && !this.#asking && game.legal.ranks.length > 0;
    const place = game.players.findIndex((player) => player.name === room.you);
    const own = game.players[place];
    // Clockwise from the viewer's left, so that the turn travels across the screen in order.
    const others = [...game.players.slice(place + 1), ...game.players.slice(0, Math.max(place, 0))];
    const groups = byRank(game.hand);

    const table = byId("table");
    table.dataset.turn = String(game.turn);
    table.dataset.step = !open ? "wait" : this.#choice.rank ? "player" : "card";
    table.dataset.opponents = String(others.length);
    table.classList.toggle("watching", !own);
    draw(byId("opponents"), others.map((player) => this.#opponent(room, game, player, open)));
    draw(byId("pond"), pond(game));
    draw(byId("prompt"), h("span", {}, this.#prompt(room, game, open)), game.deadline && countdown(game.deadline));
    const hand = byId("hand");
    hand.classList.toggle("crowded", groups.length > MOST_GROUPS_IN_A_NARROW_ROW);
    hand.style.setProperty("--columns", String(Math.max(4, Math.ceil(groups.length / 2))));
    draw(hand, groups.map(([rank, cards]) => this.#group(room, game, rank, cards, open)));
    draw(byId("own-seat"), own ? ownSeat(room, own) : watchingNote(room));
  }

  /** Put the keyboard on the hand, unless the player is busy elsewhere. */
  offerFocus() {
    const focused = document.activeElement;
    if (!focused?.checkVisibility?.() || focused === document.body || focused.closest("#opponents, h1")) {
      byId("hand").querySelector("button")?.focus({ preventScroll: true });
    }
  }

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {boolean} open
   */
  #prompt(room, game, open) {
    const { rank, target } = this.#choice;
    if (this.#asking) return _("Asking…");
    if (!open) return game.active && game.active !== room.you ? _("{name}'s turn", { name: game.active }) : "…";
    if (rank) return _("Who has {cards}? Pick a player.", { cards: rankName(rank, room.settings) });
    return target ? _("Ask {name} for what? Pick a card.", { name: target }) : _("Your turn! Pick a card.");
  }

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {Player} player
   * @param {boolean} open
   */
  #opponent(room, game, player, open) {
    const { name, card_count: count } = player;
    const seat = seatOf(room, name);
    const askable = open && game.legal.targets.includes(name);
    const hint = game.hints.find((each) => each.name === name);
    const marks = seat ? marksOf(seat) : [];
    const facts = [name, cardCount(count), booksWords(room, player), ...marks.map(([, words]) => words)];
    const backs = Math.min(count, MOST_BACKS_IN_A_FAN);
    const fan = Array.from({ length: backs }, (_unused, at) => h("span", { "--place": at - (backs - 1) / 2 }, cardBack()));
    const attributes = {
      "data-key": name,
      "data-seat": name,
      "data-colour": seat?.colour,
      "data-active": game.active === name,
      "aria-label": [...facts, seat?.present === false && _("Away"), ...hintWords(room, hint)].filter(Boolean).join(", "),
      "aria-disabled": String(!askable),
      "aria-pressed": String(this.#choice.target === name),
      onclick: (/** @type {MouseEvent} */ click) => askable && this.#choose(game, "target", name, click),
    };
    return h(
      "button.opponent",
      attributes,
      h("span.portrait", {}, h("span.fan", {}, fan), avatar(seat), h("span.count", {}, count)),
      h("span.nameplate", { dir: "auto" }, name),
      h("span.marks", {}, marks.map(tag), seat && awayTag(seat)),
      books(room, player),
      hint && hints(room, hint, this.#choice.rank ? [this.#choice.rank] : game.hand.map((card) => card[0])),
    );
  }

  /**
   * @param {Room} room
   * @param {Game} game
   * @param {string} rank
   * @param {string[]} cards
   * @param {boolean} open
   */
  #group(room, game, rank, cards, open) {
    const askable = open && game.legal.ranks.includes(rank);
    const attributes = {
      "data-key": rank,
      "data-rank": rank,
      "--count": cards.length,
      "aria-label": [rankName(rank, room.settings), cardCount(cards.length)].join(", "),
      "aria-disabled": String(!askable),
      "aria-pressed": String(this.#choice.rank === rank),
      onclick: (/** @type {MouseEvent} */ click) => askable && this.#choose(game, "rank", rank, click),
    };
    const count = cards.length > 1 && h("span.count", {}, `×${cards.length}`);
    return h("button.group", attributes, cardStack(cards, room.settings), count);
  }

  /**
   * @param {Game} game
   * @param {"rank" | "target"} part
   * @param {string} value
   * @param {MouseEvent} click
   */
  async #choose(game, part, value, click) {
    this.#choice[part] = this.#choice[part] === value ? undefined : value;
    const { rank, target } = this.#choice;
    this.#asking = Boolean(rank && target);
    this.#redraw();
    if (this.#asking) {
      await this.#send({ Hook: { target_name: target, rank, game: game.number, turn: game.turn } });
      [this.#asking, this.#choice] = [false, {}];
      this.#redraw();
    } else if (click.detail === 0 && (rank || target)) {
      // Chosen by keyboard: go on to the other half of the ask.
      choices(byId(rank ? "opponents" : "hand")).find((button) => button.getAttribute("aria-disabled") === "false")?.focus();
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

/** @param {number} count */
function cardCount(count) {
  return ngettext("{count} card", "{count} cards", count);
}

/** @param {number} count */
export function bookCount(count) {
  return ngettext("{count} book", "{count} books", count);
}

/**
 * @param {Room} room
 * @param {string[]} ranks
 */
function rankNames(room, ranks) {
  return list(ranks.map((rank) => rankName(rank, room.settings)));
}

/**
 * @param {Room} room
 * @param {Player} player
 */
function booksWords(room, { books }) {
  return bookCount(books.length) + (books.length ? ` (${rankNames(room, books)})` : "");
}

/**
 * @param {Room} room
 * @param {Player} player
 */
function books(room, player) {
  const attributes = { role: "img", "aria-label": booksWords(room, player) };
  const score = h("span.score", {}, bookCount(player.books.length));
  return h("span.books", attributes, rankRow(player.books, room.settings), score);
}

/**
 * @param {Room} room
 * @param {Hint} [hint]
 */
function hintWords(room, hint) {
  return [
    hint?.holds.length && _("has {cards}", { cards: rankNames(room, hint.holds) }),
    hint?.lacks.length && _("has no {cards}", { cards: rankNames(room, hint.lacks) }),
  ];
}

/**
 * @param {Room} room
 * @param {Hint} hint
 * @param {string[]} useful The ranks that the viewer might ask for. The rest would only crowd the seat.
 */
function hints({ settings }, hint, useful) {
  const [holds, lacks] = [hint.holds, hint.lacks].map((ranks) => ranks.filter((rank) => useful.includes(rank)));
  return h(
    "span.hints",
    {},
    holds.length > 0 && h("span.hint.holds", {}, "✓", rankRow(holds, settings)),
    lacks.length > 0 && h("span.hint.lacks", {}, "✗", rankRow(lacks, settings)),
  );
}

/** @param {Game} game */
function pond({ deck_size: size, last_round }) {
  const backs = Array.from({ length: Math.min(size, MOST_BACKS_IN_THE_POND) }, (_unused, place) => {
    // A sunflower's spiral: scattered to the eye, and no card moves when another is drawn.
    const reach = Math.sqrt(place / MOST_BACKS_IN_THE_POND);
    const [x, y] = [Math.cos, Math.sin].map((axis) => (reach * axis(place * GOLDEN_ANGLE)).toFixed(2));
    return h("span.afloat", { "data-key": place, "--x": x, "--y": y, "--tilt": ((place * 47) % 90) - 45 }, cardBack());
  });
  const words = size ? ngettext("{count} card in the pond", "{count} cards in the pond", size) : _("The pond is empty");
  return [...backs.reverse(), h("p.pond-count", {}, words, last_round && h("strong", {}, _("Last round")))];
}

/**
 * @param {Room} room
 * @param {Player} player
 */
function ownSeat(room, player) {
  const seat = seatOf(room, player.name);
  return [avatar(seat), h("bdi.name", {}, player.name), ...(seat ? marksOf(seat).map(tag) : []), books(room, player)];
}

/** @param {Room} room */
function watchingNote(room) {
  const queued = room.watchers.some((watcher) => watcher.name === room.you && watcher.queued);
  return h("p", {}, queued ? _("You're watching. You'll be dealt in next game if there's a seat.") : _("You're watching."));
}
