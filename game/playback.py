"""A finished game as a series of snapshots with every card face up, for the replay page."""

from msgspec import Struct

from game import engine
from game.cards import Card, Rank
from game.record import Record, positions


class Snapshot(Struct, frozen=True):
    """The table after the deal, or after one ask."""

    events: list[engine.Event]
    hands: list[list[Card]]
    books: list[list[Rank]]
    pond: int


def snapshots(record: Record) -> list[Snapshot]:
    result, events_before = [], 0
    for game in positions(record):
        books = [[book[0][0] for book in laid] for laid in game.books]
        result.append(Snapshot(game.events[events_before:], [list(hand) for hand in game.hands], books, len(game.pond)))
        events_before = len(game.events)
    return result
