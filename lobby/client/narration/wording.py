"""How text for one player names people and cards: "you" for that player, and the room's own labels for ranks."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from game import cards
from game.cards import RANK_NAMES, RANK_PLURALS, RANKS, Card, Rank
from lobby.protocol.text import folded
from lobby.protocol.views import Room

PICTURES = tuple(picture.plural for picture in cards.PICTURES)
"""The names of the picture cards, from Two up. They match the browser's, so all players use the same words."""


class Wording(NamedTuple):
    you: str | None = None
    """The name that is written as "you"."""
    words: Sequence[str] = ()
    """The room's own labels for the ranks, or the names of its pictures."""

    @classmethod
    def of(cls, room: Room) -> Self:
        return cls(room.you, {"cards": (), "pictures": PICTURES, "words": room.settings.words}[room.settings.faces])

    def subject(self, name: str) -> str:
        return "You" if name == self.you else name

    def object(self, name: str) -> str:
        return "you" if name == self.you else name

    def subject_is(self, name: str) -> str:
        return "You are" if name == self.you else f"{name} is"

    def word(self, rank: Rank) -> str | None:
        return dict(zip(RANKS, self.words, strict=False)).get(rank)

    def needs_rank_name(self, rank: Rank) -> bool:
        """Whether the rank's usual name applies: it has no word, is a picture, or has a word that is hard to type."""
        word = self.word(rank)
        return word is None or self.words is PICTURES or not unaccented(word).isascii()

    def rank(self, rank: Rank, count: int = 2) -> str:
        if word := self.word(rank):
            return f"{word} ({RANK_NAMES[rank]})" if self.needs_rank_name(rank) else word
        return RANK_NAMES[rank] if count == 1 else RANK_PLURALS[rank]

    def ranks(self, ranks: Iterable[Rank], conjunction: str = "and") -> str:
        return joined([self.rank(rank) for rank in ranks], conjunction)

    def cards(self, cards: Iterable[Card]) -> str:
        """Suits never matter, so they are left out."""
        counts = Counter(card[0] for card in cards)
        of = " of" if self.words else ""
        return joined([f"{count}{of} {self.rank(rank, count)}" for rank, count in counts.items()]) or "no cards"


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"


def unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", folded(text)) if not unicodedata.combining(each))
