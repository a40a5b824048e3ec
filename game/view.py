"""What one seat may know: its own hand, and what everyone at the table has seen. Bots decide from this alone."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from game import engine
from game.cards import Card, Rank, Wanted
from game.rules import Rules


class Ask(NamedTuple):
    target: int
    rank: Wanted


class SawAsk(Struct, frozen=True, gc=False):
    asker: int
    target: int
    rank: Wanted
    caught: int


class SawDraw(Struct, frozen=True, gc=False):
    """A lucky draw is what was just asked for. No other draw reveals anything of its cards."""

    seat: int
    count: int
    why: Literal["go_fish", "lucky", "refill"]


class SawBook(Struct, frozen=True, gc=False):
    seat: int
    rank: Rank


Seen: TypeAlias = SawAsk | SawDraw | SawBook


class SeatView(Struct, frozen=True):
    rules: Rules
    seat: int
    hand: tuple[Card, ...]
    card_counts: tuple[int, ...]
    books: tuple[tuple[Rank, ...], ...]
    pond: int
    targets: tuple[int, ...]
    history: tuple[Seen, ...]

    def legal_asks(self) -> list[Ask]:
        """The asks open to this seat on its turn."""
        askable = self.rules.askable(self.hand)
        return [Ask(target, wanted) for target in self.targets for wanted in askable]


def seat_view(game: engine.Game, seat: int, since: int = 0) -> SeatView:
    """`since` leaves that many events out of the history, for a reader that already has them."""
    return SeatView(
        rules=game.rules,
        seat=seat,
        hand=tuple(game.hands[seat]),
        card_counts=tuple(len(hand) for hand in game.hands),
        books=tuple(tuple(book[0][0] for book in books) for books in game.books),
        pond=len(game.pond),
        targets=tuple(game.targets(seat)),
        history=tuple(_seen(event) for event in game.events[since:]),
    )


def _seen(event: engine.Event) -> Seen:
    match event:
        case engine.Asked():
            return SawAsk(event.asker, event.target, event.rank, len(event.cards))
        case engine.Drew():
            return SawDraw(event.seat, len(event.cards), event.why)
        case engine.Booked():
            return SawBook(event.seat, event.cards[0][0])
