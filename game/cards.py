"""Cards are two characters, rank then suit: "7H", "TC"."""

from typing import TypeAlias

Card: TypeAlias = str
Rank: TypeAlias = str

RANKS: tuple[Rank, ...] = tuple("23456789TJQKA")
SUITS = tuple("CDHS")
RANK_NAMES: dict[Rank, str] = dict(
    zip(
        RANKS,
        ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace"),
        strict=True,
    )
)
SUIT_NAMES = dict(zip(SUITS, ("Clubs", "Diamonds", "Hearts", "Spades"), strict=True))

_CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
position = {card: index for index, card in enumerate(_CARDS)}.__getitem__
"""The sort key that orders cards by rank, then suit."""


def new_deck(ranks: int = len(RANKS)) -> list[Card]:
    """The lowest `ranks` ranks in every suit, in order."""
    return list(_CARDS[: ranks * len(SUITS)])


def ranks_in(hand: list[Card] | tuple[Card, ...]) -> list[Rank]:
    """Each rank of a hand once, in the hand's order."""
    return list(dict.fromkeys(card[0] for card in hand))
