"""Rebuilds, from what a client is sent, the `SeatView` that the server's own bots get."""

from collections.abc import Iterable, Sequence

from game.cards import Card
from game.rules import Rules
from game.view import SawAsk, SawBook, SawDraw, SeatView, Seen
from lobby.protocol import events
from lobby.protocol.views import Player


class PublicHistory:
    """The public history of the game being played."""

    def __init__(self) -> None:
        self._history: list[events.Asked | events.Drew | events.Booked] = []
        self._recording = False

    def extend(self, happened: Iterable[events.Event], *, gap: bool = False) -> None:
        """`gap` says that events were missed. Older ones could then mislead, so it restarts at the next ask."""
        if gap:
            self._history, self._recording = [], False
        for event in happened:
            if isinstance(event, events.Started):
                self._history = []
            self._recording |= isinstance(event, events.Started | events.Asked)
            if self._recording and isinstance(event, events.Asked | events.Drew | events.Booked):
                self._history.append(event)

    def view(
        self, rules: Rules, players: Sequence[Player], you: str, hand: Sequence[Card], pond: int, targets: Sequence[str]
    ) -> SeatView:
        seats = {player.name: seat for seat, player in enumerate(players)}
        return SeatView(
            rules=rules,
            seat=seats[you],
            hand=tuple(hand),
            card_counts=tuple(player.card_count for player in players),
            books=tuple(tuple(player.books) for player in players),
            pond=pond,
            targets=tuple(seats[name] for name in targets),
            history=tuple(_seen(event, seats) for event in self._history),
        )


def accounts_for_every_card(view: SeatView) -> bool:
    """Whether the history leads from the deal to the hands as they are. It doesn't if events were missed."""
    counts = [view.rules.hand_size(len(view.card_counts), seat) for seat in range(len(view.card_counts))]
    for seen in view.history:
        match seen:
            case SawAsk(asker, target, _, caught):
                counts[asker] += caught
                counts[target] -= caught
            case SawDraw(seat, count):
                counts[seat] += count
            case SawBook(seat):
                counts[seat] -= view.rules.book_size
    books = sum(isinstance(seen, SawBook) for seen in view.history)
    return tuple(counts) == view.card_counts and books == sum(map(len, view.books))


def _seen(event: events.Asked | events.Drew | events.Booked, seats: dict[str, int]) -> Seen:
    match event:
        case events.Asked():
            return SawAsk(seats[event.asker], seats[event.target], event.rank, event.caught)
        case events.Drew():
            return SawDraw(seats[event.name], event.count, event.why)
        case events.Booked():
            return SawBook(seats[event.name], event.rank)
