"""The options that house rules can change, and the named sets of them."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from game.cards import FAMILIES, SUITS, Card, Wanted, ranks_in

MIN_PLAYERS = 2
MAX_PLAYERS = 6
MAX_ASKS = 1000
"""Players can miss each other for ever once the pond is dry, so a game is scored as it stands after this many."""

Preset: TypeAlias = Literal["classic", "standard", "little", "families"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are the `standard` preset."""

    book_size: Literal[2, 4] = 4
    ranks: Annotated[int, Meta(ge=6, le=13)] = 13
    lucky_draw: bool = True
    refill: Annotated[int, Meta(ge=1, le=7)] = 1
    after_miss: Literal["left", "asked"] = "left"
    ends: Literal["all_books", "first_out"] = "all_books"
    opener: Literal["first_seat", "rotating"] = "rotating"
    ask_for: Literal["rank", "card"] = "rank"
    pond: bool = True

    def has_pond(self, players: int) -> bool:
        """Two players always have one, or each would know the other's hand."""
        return self.pond or players == 2

    def hand_size(self, players: int, seat: int = 0) -> int:
        """How many cards a seat is dealt.

        With a pond it is seven or five, but never so many that less than a quarter of the deck is left. With none the
        deck is shared out, and the first seats get any cards that are over.
        """
        if self.has_pond(players):
            return min(7 if players <= 3 else 5, self.ranks * 3 // players)
        each, over = divmod(self.ranks * len(SUITS), players)
        return each + (seat < over)

    def askable(self, hand: Sequence[Card]) -> list[Wanted]:
        """What a hand may ask for: its ranks, or the cards of those ranks that it lacks."""
        if self.ask_for == "rank":
            return ranks_in(hand)
        return [card for rank in ranks_in(hand) for card in FAMILIES[rank] if card not in hand]


PRESETS: dict[Preset, Rules] = {
    "classic": Rules(lucky_draw=False, opener="first_seat"),
    "standard": Rules(),
    "little": Rules(book_size=2, ranks=8, refill=3),
    "families": Rules(ask_for="card", pond=False, after_miss="asked"),
}


def expand(rules: Preset | Rules) -> Rules:
    return rules if isinstance(rules, Rules) else PRESETS[rules]


def abbreviate(rules: Rules) -> Preset | Rules:
    """The preset's name, if these rules have one."""
    return next((name for name, preset in PRESETS.items() if preset == rules), rules)
