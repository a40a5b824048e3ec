"""One game of Go Fish, from a given deck to its result.

A `Game` knows every card, so it is never shown to anyone: `game.view` builds what a seat may see. Between calls it
is either over or waiting for `active`, who holds a card and has somebody to ask.
"""

from bisect import insort
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from game.cards import CARDS, FAMILIES, Card, Wanted, new_deck, position
from game.rules import MAX_ASKS, MAX_PLAYERS, MIN_PLAYERS, Rules

Ending: TypeAlias = Literal[
    "all_books", "first_out", "ask_limit", "last_round", "disconnection", "abandoned", "stopped"
]
Fault: TypeAlias = Literal[
    "not_your_turn", "unknown_player", "cannot_target_yourself", "wrong_kind_of_ask", "rank_not_held", "card_held"
]
Book: TypeAlias = tuple[Card, ...]

_CARDS = {card: card for card in CARDS}
"""Every game shares one string for each card, which keeps them in the processor's cache."""
_CAUGHT_BY = {card: frozenset([card]) for card in CARDS} | {rank: frozenset(four) for rank, four in FAMILIES.items()}


class RuleError(ValueError):
    """Something that the rules don't allow. The game is unchanged."""


class IllegalAsk(RuleError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.replace("_", " "))
        self.fault: Fault = fault


class Move(NamedTuple):
    asker: int
    target: int
    rank: Wanted
    caught: int


class Asked(Struct, frozen=True, gc=False):
    asker: int
    target: int
    rank: Wanted
    cards: tuple[Card, ...]


class Drew(Struct, frozen=True, gc=False):
    seat: int
    cards: tuple[Card, ...]
    why: Literal["go_fish", "lucky", "refill"]


class Booked(Struct, frozen=True, gc=False):
    seat: int
    cards: Book


Event: TypeAlias = Asked | Drew | Booked


class Game:
    def __init__(
        self, rules: Rules, players: int, deck: Sequence[Card], first: int = 0, *, reserve: bool = True
    ) -> None:
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise RuleError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
        if not 0 <= first < players:
            raise RuleError(f"there is no seat {first} to ask first")
        if len(deck) != rules.ranks * 4 or set(deck) != set(new_deck(rules.ranks)):
            raise RuleError(f"the deck must hold each of the {rules.ranks * 4} cards once")
        self.rules = rules
        self.deck = tuple(map(_CARDS.__getitem__, deck))
        self.first = first
        self.seats = range(players)
        self.pond = list(reversed(self.deck))
        self.hands: list[list[Card]] = [[] for _ in self.seats]
        self.books: list[list[Book]] = [[] for _ in self.seats]
        self.moves: list[Move] = []
        self.events: list[Event] = []
        self.active: int | None = None
        self.ending: Ending | None = None
        self.leavers: list[int] = []
        """The seats whose players had gone for good when the game ended. None of them can win."""
        self.removed: list[int] = []
        """The leavers whom another player put out. They must still be beaten, or that would be a way to win."""
        self.last_round: int | None = None
        """How many asks had been made when the last round was called."""
        self.no_books_is_a_tie = False
        """How stored format 1 scored a game in which nobody made a book. A game that ended under it keeps that."""
        self.leavers_can_win = False
        """Stored formats 1 and 2 gave a leaver their stand-in's win."""
        self.reserve = reserve and rules.has_pond(players) and rules.book_size == 2 and rules.after_miss == "left"
        """The pond holds a card back for each seat that has yet to ask. Pairs go so fast that it could be left none."""
        self._yet_to_ask = set(self.seats if self.reserve else ())
        self._had_last_turn: set[int] = set()

        for seat in self.seats:
            self._take(seat, self._top(rules.hand_size(players, seat)))
        self._give_turn(first)

    def targets(self, seat: int) -> list[int]:
        """Someone with no cards can be asked for as long as there is a pond."""
        return [other for other in self.seats if other != seat and (self.pond or self.hands[other])]

    def fault(self, asker: int, target: int, wanted: Wanted) -> Fault | None:
        """Why this ask isn't allowed, if it isn't."""
        if asker != self.active:
            return "not_your_turn"
        if target not in self.seats or not (self.pond or self.hands[target]):
            return "unknown_player"
        if target == asker:
            return "cannot_target_yourself"
        hand, is_card = self.hands[asker], wanted in _CARDS
        if is_card != (self.rules.ask_for == "card"):
            return "wrong_kind_of_ask"
        if (rank := wanted[0] if is_card else wanted) not in FAMILIES or _CAUGHT_BY[rank].isdisjoint(hand):
            return "rank_not_held"
        return "card_held" if is_card and wanted in hand else None

    def move_for(self, asker: int, target: int, rank: Wanted) -> Move:
        """The move that this ask would be. Raises `IllegalAsk`."""
        if fault := self.fault(asker, target, rank):
            raise IllegalAsk(fault)
        return Move(asker, target, rank, len(self._matching(target, rank)))

    def ask(self, asker: int, target: int, rank: Wanted) -> list[Event]:
        return self.play(self.move_for(asker, target, rank))

    def play(self, move: Move) -> list[Event]:
        """Play a move, which may come from a record, and all that follows from it, up to the next ask or the end."""
        asker, target, rank, count = move
        if fault := self.fault(asker, target, rank):
            raise IllegalAsk(fault)
        if len(caught := self._matching(target, rank)) != count:
            raise RuleError(f"it catches {len(caught)}, not {count}")
        start = len(self.events)
        self.moves.append(move)
        self._yet_to_ask.discard(asker)
        self.events.append(Asked(asker, target, rank, caught))
        if caught:
            self._remove(target, caught)
            self._take(asker, caught)
        again = bool(caught) or self._go_fish(asker, rank)

        if not self.pond and not any(self.hands):
            self._end("all_books")
        elif self.rules.ends == "first_out" and (self._pond_ran_dry() or not all(self.hands)):
            self._end("first_out")
        elif len(self.moves) >= MAX_ASKS:
            self._end("ask_limit")
        elif again:
            self._give_turn(asker)
        else:
            if self.last_round is not None:
                self._had_last_turn.add(asker)
            self._give_turn(target if self.rules.after_miss == "asked" else asker + 1)
        return self.events[start:]

    def call_last_round(self) -> None:
        """Give every seat one more turn, counting the one being played, and then score the game."""
        if self.ending or self.last_round is not None:
            raise RuleError("the last round can't be called now")
        self.last_round = len(self.moves)

    def stop(self, leavers: Sequence[int]) -> None:
        """End early. Those who stayed are scored on the books so far; if nobody left, or everybody did, nobody wins."""
        if self.ending or not set(leavers) <= set(self.seats):
            raise RuleError("the game can't be stopped now")
        self.leavers = sorted(set(leavers))
        self._end("disconnection" if 0 < len(self.leavers) < len(self.seats) else "abandoned")

    def score_as_it_stands(self) -> None:
        if self.ending:
            raise RuleError("the game can't be stopped now")
        self._end("stopped")

    def note_leavers(self, leavers: Collection[int], removed: Collection[int] = ()) -> None:
        """Once the game is over, the seats that stand-ins played to its end."""
        if not (self.ending and set(removed) <= set(leavers) <= set(self.seats)):
            raise RuleError("those can't be the leavers")
        if not self.leavers_can_win:
            self.leavers, self.removed = sorted({*self.leavers, *leavers}), sorted(removed)

    def scores(self) -> list[int]:
        """What every result is decided by: each seat's books, or -1 if its player forfeited by leaving."""
        forfeits = set(self.leavers) - set(self.removed)
        return [-1 if seat in forfeits else len(books) for seat, books in enumerate(self.books)]

    def winners(self) -> list[int]:
        """It takes a book to win, except when an opponent forfeits."""
        scores = self.scores()
        if self.ending in (None, "abandoned") or not (any(scores) or self.no_books_is_a_tie):
            return []
        return [seat for seat in self.seats if scores[seat] == max(scores) and seat not in self.leavers]

    def _pond_ran_dry(self) -> bool:
        return not self.pond and self.rules.has_pond(len(self.seats))

    def _go_fish(self, seat: int, wanted: Wanted) -> bool:
        """Draw after a miss. True if that earns another ask."""
        if len(self.pond) <= len(self._yet_to_ask):
            return False
        card = self.pond.pop()
        lucky, drawn = self.rules.lucky_draw and card.startswith(wanted), (card,)
        self.events.append(Drew(seat, drawn, "lucky" if lucky else "go_fish"))
        self._take(seat, drawn)
        return lucky

    def _give_turn(self, start: int) -> None:
        """Hand the turn to the first seat from `start` on that holds a card or can draw one."""
        for offset in self.seats:
            seat = (start + offset) % len(self.seats)
            if seat in self._had_last_turn:
                continue
            for _ in self.deck:  # A refill can be all books. Each takes a card, so the deck bounds how many there are.
                if self.hands[seat] or not (drawn := self._refill(seat)):
                    break
                self.events.append(Drew(seat, drawn, "refill"))
                self._take(seat, drawn)
            if self.hands[seat]:
                self.active = seat
                return
        self._end("last_round" if self.pond or any(self.hands) else "all_books")

    def _refill(self, seat: int) -> tuple[Card, ...]:
        spare = len(self.pond) - len(self._yet_to_ask)
        return self._top(min(self.rules.refill, spare) if spare > 0 else int(seat in self._yet_to_ask))

    def _top(self, count: int) -> tuple[Card, ...]:
        cards = tuple(self.pond[: -count - 1 : -1])
        del self.pond[len(self.pond) - len(cards) :]
        return cards

    def _take(self, seat: int, cards: tuple[Card, ...]) -> None:
        hand = self.hands[seat]
        for card in cards:
            insort(hand, card, key=position)
            if "".join(hand).count(card[0]) == self.rules.book_size:
                self._remove(seat, book := self._matching(seat, card[0]))
                self.books[seat].append(book)
                self.events.append(Booked(seat, book))

    def _matching(self, seat: int, wanted: Wanted) -> tuple[Card, ...]:
        hand, sought = self.hands[seat], _CAUGHT_BY[wanted]
        return () if sought.isdisjoint(hand) else tuple([card for card in hand if card in sought])

    def _remove(self, seat: int, cards: tuple[Card, ...]) -> None:
        for card in cards:
            self.hands[seat].remove(card)

    def _end(self, ending: Ending) -> None:
        self.active = None
        self.ending = ending
