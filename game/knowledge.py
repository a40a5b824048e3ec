"""What anyone who paid attention knows for certain about each hand."""

from msgspec import Struct

from game.cards import Rank
from game.view import SawAsk, SawBook, SawDraw, SeatView


class Certain(Struct):
    holds: dict[Rank, int] = {}
    """At least this many cards of each rank."""
    lacks: set[Rank] = set()


def certainties(view: SeatView) -> list[Certain]:
    """For each seat, from the public history alone."""
    known = [Certain() for _ in view.card_counts]
    wanted = ""
    for seen in view.history:
        match seen:
            case SawAsk(asker, target, wanted, caught):
                known[asker].holds[wanted] = known[asker].holds.get(wanted, 1) + caught
                known[target].holds.pop(wanted, None)
                known[target].lacks.add(wanted)
            case SawDraw(seat, _, "lucky"):
                known[seat].holds[wanted] += 1
            case SawDraw(seat):
                known[seat].lacks.clear()
            case SawBook(seat, rank):
                known[seat].holds.pop(rank, None)
    return known
