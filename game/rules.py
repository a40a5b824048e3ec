"""The options that house rules can change, and the named sets of them."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

MIN_PLAYERS = 2
MAX_PLAYERS = 6
MAX_ASKS = 1000
"""Players can miss each other for ever once the pond is dry, so a game is scored as it stands after this many."""

Preset: TypeAlias = Literal["classic", "standard", "little"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are the `standard` preset."""

    book_size: Literal[2, 4] = 4
    ranks: Annotated[int, Meta(ge=6, le=13)] = 13
    lucky_draw: bool = True
    refill: Annotated[int, Meta(ge=1, le=7)] = 1
    after_miss: Literal["left", "asked"] = "left"
    ends: Literal["all_books", "first_out"] = "all_books"
    opener: Literal["first_seat", "rotating"] = "rotating"

    def hand_size(self, players: int) -> int:
        """Seven cards or five, but never so many that less than a quarter of the deck is left as the pond."""
        return min(7 if players <= 3 else 5, self.ranks * 3 // players)


PRESETS: dict[Preset, Rules] = {
    "classic": Rules(lucky_draw=False, opener="first_seat"),
    "standard": Rules(),
    "little": Rules(book_size=2, ranks=8, refill=3),
}


def expand(rules: Preset | Rules) -> Rules:
    return rules if isinstance(rules, Rules) else PRESETS[rules]


def abbreviate(rules: Rules) -> Preset | Rules:
    """The preset's name, if these rules have one."""
    return next((name for name, preset in PRESETS.items() if preset == rules), rules)
