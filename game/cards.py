"""Cards are two characters, rank then suit: "7H", "TC"."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

Card: TypeAlias = str
Rank: TypeAlias = str
Wanted: TypeAlias = str
"""What an ask is for: a rank, or under `ask_for="card"` a card. A card answers the ask if it starts with this."""
RankName: TypeAlias = Literal[
    "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace"
]
SuitName: TypeAlias = Literal["Clubs", "Diamonds", "Hearts", "Spades"]

RANKS: tuple[Rank, ...] = tuple("23456789TJQKA")
SUITS = tuple("CDHS")
RANK_NAMES: dict[Rank, RankName] = dict(zip(RANKS, get_args(RankName), strict=True))
RANK_PLURALS = {rank: name + ("es" if name == "Six" else "s") for rank, name in RANK_NAMES.items()}
RANK_BY_NAME = {name: rank for rank, name in RANK_NAMES.items()}
SUIT_NAMES: dict[str, str] = dict(zip(SUITS, get_args(SuitName), strict=True))
SUIT_BY_NAME = {name: suit for suit, name in SUIT_NAMES.items()}


class Picture(NamedTuple):
    singular: str
    plural: str


PICTURES = (
    Picture("a fish", "fish"),
    Picture("a crab", "crabs"),
    Picture("a whale", "whales"),
    Picture("a turtle", "turtles"),
    Picture("an octopus", "octopuses"),
    Picture("a starfish", "starfish"),
    Picture("a duck", "ducks"),
    Picture("a boat", "boats"),
    Picture("a jellyfish", "jellyfish"),
    Picture("a shell", "shells"),
    Picture("a shark", "sharks"),
    Picture("a snail", "snails"),
    Picture("an anchor", "anchors"),
)
"""The picture deck, from Two up."""

CARDS: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
FAMILIES = {rank: tuple(card for card in CARDS if card[0] == rank) for rank in RANKS}
"""The four cards of each rank."""
position = {card: index for index, card in enumerate(CARDS)}.__getitem__
"""The sort key that orders cards by rank, then suit."""


def new_deck(ranks: int = len(RANKS)) -> list[Card]:
    """The lowest `ranks` ranks in every suit, in order."""
    return list(CARDS[: ranks * len(SUITS)])


def ranks_in(hand: Sequence[Card]) -> list[Rank]:
    """Each rank of a hand once, in the hand's order."""
    return list(dict.fromkeys("".join(hand)[::2]))
