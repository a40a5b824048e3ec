/**
 * The text for each room event. `eventText` says only what every player knows, so it is safe to speak aloud.
 *
 * @import {EventOf, Game, Room, RoomEvent, Rules} from "../net/protocol.js"
 * @import {AnimationStep} from "../table/animation-queue.js"
 */

import { _, list, ngettext } from "../shared/i18n.js";
import { dealtName, deckOf, hasPond } from "../room/room-model.js";
import { EXIT_REASONS } from "../shared/error-text.js";
import { HAND_SIDE, asksForCards, groupName, rankName } from "../cards/rank-names.js";
import { questionFor, replyFor } from "../cards/terms.js";

/** @type {Record<string, string>} */
export const PHRASES = {
  hello: _("Hello!"),
  good_luck: _("Good luck!"),
  nice_catch: _("Nice catch!"),
  oops: _("Oops!"),
  your_turn: _("Your turn!"),
  be_right_back: _("Be right back"),
  thanks: _("Thanks!"),
  good_game: _("Good game!"),
};

/** @type {Record<string, string>} Each phrase, for someone who can't read it. */
export const PHRASE_PICTURES = {
  hello: "👋",
  good_luck: "🍀",
  nice_catch: "👏",
  oops: "🙈",
  your_turn: "👉",
  be_right_back: "⏳",
  thanks: "❤️",
  good_game: "🎉",
};

/** @type {Record<string, string>} */
export const ENDINGS = {
  all_books: _("Every book has been made."),
  first_out: _("House rule: the game ends when a hand or the pond is empty."),
  ask_limit: _("Nobody was catching anything, so the game was scored as it stood."),
  last_round: _("That was the last round."),
  disconnection: _("A player left, so the game was scored as it stood."),
  stopped: _("The round is over, so the game was scored as it stood."),
  abandoned: _("The game was stopped."),
};

/**
 * @param {string} reason
 * @param {boolean} pond Whether the game has one.
 */
export function endingText(reason, pond) {
  return reason === "first_out" && !pond ? _("House rule: the game ends when a hand is empty.") : ENDINGS[reason];
}

export const WONT_WAIT = _("This game won't wait if you all go away: too many games are waiting already.");
export const RESTORED = _("This game was restored from a backup. Its cards may be known, so it doesn't count.");
export const HELD_BACK = _("The pond is keeping its last cards for those who haven't had a turn.");

/** @type {{[T in RoomEvent["type"]]: (event: EventOf<T>, room: Room) => string}} */
export const EVENT_TEXT = {
  joined: ({ name, role }) => (role === "watcher" ? _("{name} is watching.", { name }) : _("{name} joined.", { name })),
  seated: ({ name }) => _("{name} took a seat.", { name }),
  left: ({ name, stand_in }) =>
    stand_in ? _("{name} left. The computer plays their cards.", { name }) : _("{name} left.", { name }),
  away: ({ name }) => _("{name} is away.", { name }),
  lapsed: ({ name, stand_in }) =>
    stand_in ? _("The computer plays for {name} until they return.", { name }) : _("{name} is still away.", { name }),
  back: ({ name }) => _("{name} is back.", { name }),
  moved: ({ name }) => _("{name} moved to another device.", { name }),
  leads: ({ name }, { you }) => (name === you ? _("You are the host now.") : _("{name} is the host now.", { name })),
  renamed: ({ name, to }) => _("{name} is now called {to}.", { name, to }),
  score_reset: () => _("The score was reset."),
  ready: ({ name, ready }) => (ready ? _("{name} is ready.", { name }) : _("{name} isn't ready yet.", { name })),
  avatar: ({ name }) => _("{name} chose a new animal.", { name }),
  helper: ({ name, on }) =>
    on ? _("{name} has the memory helper.", { name }) : _("{name} no longer has the memory helper.", { name }),
  configured: () => _("The host changed the settings."),
  rematch: () => _("The host wants to play again."),
  started: ({ first }, { you }) =>
    first === you ? _("The cards are dealt. You start.") : _("The cards are dealt. {name} starts.", { name: first }),
  asked: (event, room) => [askText(event, room), answerText(event, room)].join(" "),
  drew: drawText,
  booked: bookText,
  last_round: () => _("Last round! Everyone gets one more turn."),
  paused: () => _("The game is paused."),
  resumed: () => _("The game goes on."),
  ended: ({ winners }, room) => winnerText(winners, dealtName(room)),
  said: (event) => _("{name}: {text}", { name: event.name ?? _("Someone"), text: chatText(event) }),
  closed: ({ why }) => EXIT_REASONS[why],
};

/**
 * @template {RoomEvent["type"]} T
 * @param {EventOf<T>} event
 * @param {Room} room
 */
export function eventText(event, room) {
  return EVENT_TEXT[event.type](event, room);
}

/**
 * @param {AnimationStep} step
 * @param {Room} room
 */
export function stepText({ kind, event }, room) {
  if (event.type !== "asked") return eventText(event, room);
  return kind === "ask" ? askText(event, room) : answerText(event, room);
}

/** @param {number} count */
export function pondCount(count) {
  return ngettext("{count} card in the pond", "{count} cards in the pond", count);
}

/** @param {EventOf<"said">} line */
export function chatText({ phrase, text }) {
  return PHRASES[phrase ?? ""] ?? text;
}

/**
 * @param {EventOf<"asked">} event
 * @param {Room} room
 */
export function askText({ asker, target, rank }, room) {
  const [{ you }, deck] = [room, deckOf(room)];
  const question = questionFor(rank, deck)?.name ?? "";
  const values = { asker, target, question, cards: rankName(rank, deck), group: rank[1] ? groupName(rank, deck) : "" };
  if (question && values.group) {
    if (asker === you) return _("You ask {target} about {group}: {question}", values);
    if (target === you) return _("{asker} asks you about {group}: {question}", values);
    return _("{asker} asks {target} about {group}: {question}", values);
  }
  if (question) {
    if (asker === you) return _("You ask {target}: {question}", values);
    return target === you ? _("{asker} asks you: {question}", values) : _("{asker} asks {target}: {question}", values);
  }
  if (asker === you) return _("You ask {target} for {cards}.", values);
  return target === you ? _("{asker} asks you for {cards}.", values) : _("{asker} asks {target} for {cards}.", values);
}

/**
 * @param {EventOf<"asked">} event
 * @param {Room} room
 */
export function answerText(event, room) {
  const [{ caught }, pond] = [event, hasPond(room.game)];
  const reply = replyFor(deckOf(room), { caught, pond })?.name;
  if (!caught && pond) return reply ?? _("Go Fish!");
  return reply ? `${reply} ${outcomeText(event, room)}` : outcomeText(event, room);
}

/**
 * @param {EventOf<"asked">} event
 * @param {Room} room
 */
function outcomeText({ target, rank, caught }, { you }) {
  const oneCard = rank.length > 1;
  if (!caught && oneCard) return target === you ? _("You don't have it.") : _("{target} doesn't have it.", { target });
  if (!caught) return target === you ? _("You have none.") : _("{target} has none.", { target });
  if (oneCard) return target === you ? _("You hand it over.") : _("{target} hands it over.", { target });
  if (target === you) return ngettext("You hand over {count} card.", "You hand over {count} cards.", caught);
  return ngettext("{target} hands over {count} card.", "{target} hands over {count} cards.", caught, { target });
}

/**
 * @param {string[]} winners
 * @param {string} you
 */
export function winnerText(winners, you) {
  if (!winners.length) return _("Nobody wins this one.");
  if (winners.length > 1) return _("{names} share the win!", { names: list(winners) });
  return winners[0] === you ? _("You win!") : _("{name} wins!", { name: winners[0] });
}

/**
 * The part of an event that only the viewer knows. It is for their own screen, and must never be spoken aloud.
 *
 * @param {RoomEvent} event
 * @param {Room} room
 */
export function privateText(event, room) {
  if (event.type !== "drew" || event.name !== room.you || event.why === "lucky" || !event.cards.length) return "";
  const deck = deckOf(room);
  const ranks = new Set(event.cards.map((card) => rankName(asksForCards(deck) ? card : card[0], deck, HAND_SIDE)));
  return _("New in your hand: {cards}.", { cards: [...ranks] });
}

/**
 * The rule that has just taken effect, where a player might not expect it.
 *
 * @param {RoomEvent} event
 * @param {Game} game
 */
export function ruleExplanation(event, game) {
  const { rules } = game;
  if (event.type === "drew" && event.why === "lucky")
    return _("Lucky draw: fish the card you asked for, and go again.");
  if (event.type === "drew" && event.why === "refill") return refillRule(rules);
  if (event.type === "booked" && rules.book_size === 2) return _("Pairs: two of a kind make a book.");
  if (event.type !== "asked") return "";
  if (event.automatic === "clock") return _("Time ran out, so the computer chose this ask.");
  return !event.caught && rules.after_miss === "asked" ? askedGoesNext(hasPond(game)) : "";
}

/** @param {boolean} pond Whether the game has one. */
export function askedGoesNext(pond) {
  return pond ? _("Whoever says “Go Fish” goes next.") : _("After a miss, the player who was asked goes next.");
}

/**
 * Says so if the viewer has no cards in a running game. Everyone can see that, so it may be spoken aloud.
 *
 * @param {Room} room
 */
export function outOfCardsText(room) {
  const { game } = room;
  if (!game || game.result || !dealtName(room) || game.hand.length) return "";
  return game.deck_size
    ? _("You're out of cards. You draw on your turn, if any are left.")
    : _("You're out of cards. Your books still count.");
}

/** @param {number} count */
export function winCount(count) {
  return ngettext("{count} win", "{count} wins", count);
}

/** @param {number} count */
export function cardCount(count) {
  return ngettext("{count} card", "{count} cards", count);
}

/** @param {number} count */
export function bookCount(count) {
  return ngettext("{count} book", "{count} books", count);
}

/** @param {Rules} rules */
export function refillRule({ refill }) {
  return ngettext("An empty hand draws {count} card.", "An empty hand draws {count} cards.", refill);
}

/**
 * What happened to the viewer's hand in these events.
 *
 * @param {RoomEvent[]} events
 * @param {Room} room
 * @param {boolean} [aloud] Leaves out what only the viewer knows.
 */
export function handHistory(events, room, aloud = false) {
  const thisGame = events.slice(events.findLastIndex((event) => event.type === "started") + 1);
  return thisGame.flatMap((event) => {
    if (event.type === "asked" && event.asker === room.you && event.automatic) {
      const values = { target: event.target, cards: rankName(event.rank, deckOf(room)) };
      return [`${_("Playing for you, the computer asks {target} for {cards}.", values)} ${answerText(event, room)}`];
    }
    if (event.type === "asked") return [event.asker, event.target].includes(room.you) ? [eventText(event, room)] : [];
    const own = (event.type === "drew" || event.type === "booked") && event.name === room.you;
    return own ? [(!aloud && privateText(event, room)) || eventText(event, room)] : [];
  });
}

/**
 * @param {EventOf<"drew">} event
 * @param {Room} room
 */
function drawText({ name, count, why }, { you }) {
  if (why === "lucky") return name === you ? _("You fish the very card!") : _("{name} fishes the very card!", { name });
  if (name === you) return ngettext("You draw {count} card.", "You draw {count} cards.", count);
  return ngettext("{name} draws {count} card.", "{name} draws {count} cards.", count, { name });
}

/**
 * @param {EventOf<"booked">} event
 * @param {Room} room
 */
function bookText({ name, rank }, room) {
  const values = { name, cards: rankName(rank, deckOf(room)) };
  return name === room.you ? _("You make a book of {cards}!", values) : _("{name} makes a book of {cards}!", values);
}
