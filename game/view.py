"""What one seat may know: its own hand, and what everyone at the table has seen. Bots decide from this alone."""

from abc import ABC, abstractmethod
from typing import Any, Literal, NamedTuple, Self, TypeAlias
from weakref import WeakKeyDictionary

from msgspec import Struct

from game import engine
from game.cards import Card, Rank, Wanted
from game.engine import Move as SawAsk  # All of a move is public.
from game.rules import Rules

__all__ = ["Ask", "Observer", "SawAsk", "SawBook", "SawDraw", "SeatView", "Seen", "seat_view"]


class Ask(NamedTuple):
    target: int
    rank: Wanted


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


class Observer(ABC):
    """Something that is worked out from a game's public history. Call `see` with each event of it, in order."""

    @abstractmethod
    def __init__(self, rules: Rules, players: int) -> None: ...

    @abstractmethod
    def see(self, seen: Seen) -> None: ...

    def copy(self) -> Self:
        """A subclass also copies whatever `see` changes in place."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    @classmethod
    def of(cls, view: SeatView) -> Self:
        """One that has seen this view's history, and is the caller's to change.

        For the views that `seat_view` builds of one game, it goes on from where the last call left off.
        """
        kept = view.history.observers if isinstance(view.history, _History) else {}
        observer: Self | None
        observer, events = kept.pop(cls, (None, 0))  # Taken out meanwhile, since views may be used in other threads.
        if observer is None or events > len(view.history):
            observer, events = cls(view.rules, len(view.card_counts)), 0
        for seen in view.history[events:]:
            observer.see(seen)
        own = observer.copy()
        kept[cls] = observer, len(view.history)
        return own


class _History(tuple[Seen, ...]):
    observers: dict[type[Observer], tuple[Any, int]]
    """Each with how many events it has seen. All the histories of one game share this."""

    def __reduce__(self) -> tuple[type, tuple[tuple[Seen, ...]]]:
        return tuple, (tuple(self),)


_histories: WeakKeyDictionary[engine.Game, _History] = WeakKeyDictionary()
"""The latest history of each game that has been viewed, so that the next view converts only the new events."""


def seat_view(game: engine.Game, seat: int, since: int = 0) -> SeatView:
    """`since` leaves that many events out of the history, for a reader that already has them."""
    return SeatView(
        rules=game.rules,
        seat=seat,
        hand=tuple(game.hands[seat]),
        card_counts=tuple(map(len, game.hands)),
        books=tuple([tuple([book[0][0] for book in books]) for books in game.books]),
        pond=len(game.pond),
        targets=tuple(game.targets(seat)),
        history=_history(game)[since:] if since else _history(game),
    )


def _history(game: engine.Game) -> _History:
    last = _histories.get(game)
    if last is not None and len(last) == len(game.events):
        return last
    earlier: tuple[Seen, ...] = last or ()
    history = _histories[game] = _History(earlier + tuple(map(_seen, game.events[len(earlier) :])))
    history.observers = {} if last is None else last.observers
    return history


def _seen(event: engine.Event) -> Seen:
    if isinstance(event, engine.Asked):
        return SawAsk(event.asker, event.target, event.rank, len(event.cards))
    if isinstance(event, engine.Drew):
        return SawDraw(event.seat, len(event.cards), event.why)
    return SawBook(event.seat, event.cards[0][0])
