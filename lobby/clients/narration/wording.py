"""How text for one player names people and cards: "you" for that player, and the room's own labels for ranks."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from game import cards
from game.cards import RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUITS, Card, Rank, Wanted
from lobby.protocol.decks import Cell, WordDeck, Words, without_picture
from lobby.protocol.text import folded
from lobby.protocol.views import Room

PICTURES = tuple(picture.plural for picture in cards.PICTURES)
"""The names of the picture cards, from Two up. They match the browser's, so all players use the same words."""


class Wording(NamedTuple):
    you: str | None = None
    """The name that is written as "you"."""
    words: Sequence[str] = ()
    """The room's own labels for the ranks, as a hand shows them, or the names of its pictures."""
    entries: Sequence[Words] = ()
    """Those of a word deck, whose first cells are `words`."""
    by_card: bool = False
    """An ask names one card, so suits matter."""
    pond: bool = True
    deck: WordDeck | None = None

    @classmethod
    def of(cls, room: Room) -> Self:
        """A word deck's entries change with each deal, so between games they are those of the last."""
        game, faces = room.game, room.settings.faces
        deck = game.word_deck if faces == "deck" and game else None
        entries = deck.entries if deck else ()
        words = PICTURES if faces == "pictures" else tuple(entry[0] for entry in entries)
        pond = game is None or game.rules.has_pond(len(game.players))
        return cls(room.you, words, entries, room.rules.ask_for == "card", pond, deck)

    def subject(self, name: str) -> str:
        return "You" if name == self.you else name

    def object(self, name: str) -> str:
        return "you" if name == self.you else name

    def subject_is(self, name: str) -> str:
        return "You are" if name == self.you else f"{name} is"

    def word(self, rank: Rank) -> str | None:
        place = RANKS.index(rank)
        return self.words[place] if place < len(self.words) else None

    def needs_rank_name(self, rank: Rank) -> bool:
        """Whether the rank's usual name applies: it has no word, is a picture, or has a word that is hard to type."""
        word = self.word(rank)
        return word is None or self.words is PICTURES or not _is_typeable(word)

    def rank(self, rank: Rank, count: int = 2) -> str:
        if word := self.word(rank):
            return f"{word} ({RANK_NAMES[rank]})" if self.needs_rank_name(rank) else word
        return RANK_NAMES[rank] if count == 1 else RANK_PLURALS[rank]

    def other_side(self, rank: Rank) -> str | None:
        entry = self._entry(rank)
        return entry[1] if len(entry) == 2 else None

    def member(self, card: Card) -> str | None:
        """Its name within its family, in a deck of families."""
        entry = self._entry(card[0])
        return entry[1 + SUITS.index(card[1])] if len(entry) > len(SUITS) else None

    def wanted(self, wanted: Wanted) -> str:
        """A rank or a card, as a hand shows it."""
        if wanted in RANKS:
            return self.rank(wanted)
        rank, suit = wanted[0], SUIT_NAMES[wanted[1]]
        if member := self.member(wanted):
            return f"{member} ({self.word(rank)})"
        return f"{self.rank(rank, 1)} of {suit}" if self.word(rank) else f"the {RANK_NAMES[rank]} of {suit}"

    def asked(self, wanted: Wanted) -> str:
        """As an ask is heard, which with a two-sided deck is in its other side."""
        if side := self.other_side(wanted[0]):
            return side if wanted in RANKS else f"{side} of {SUIT_NAMES[wanted[1]]}"
        return self.wanted(wanted)

    def dialogue(self, wanted: Wanted, *, caught: bool) -> str:
        """An ask and its reply in the deck's own sentence, if it has one."""
        if not (self.deck and self.deck.sentences and (sentence := self.deck.sentences[-1])):
            return ""
        if not (entry := self._entry(wanted[0])):
            return ""
        cells = next((each.cells for each in self.deck.details if each.words == entry), tuple(map(Cell, entry)))
        cell = cells[1 + SUITS.index(wanted[1]) if wanted not in RANKS and self.member(wanted) else len(entry) == 2]
        question = sentence.question.replace("{}", cell.form or without_picture(cell.text))
        return "".join(f' "{said}"' for said in (question, sentence.yes if caught else sentence.no) if said)

    def ranks(self, ranks: Iterable[Wanted], conjunction: str = "and") -> str:
        return joined([self.wanted(each) for each in ranks], conjunction)

    def cards(self, cards: Sequence[Card]) -> str:
        """Suits are left out unless they matter."""
        if self.by_card:
            return self.ranks(cards) or "no cards"
        counts = Counter(card[0] for card in cards)
        of = " of" if self.words else ""
        return joined([f"{count}{of} {self.rank(rank, count)}" for rank, count in counts.items()]) or "no cards"

    def within_family(self, card: Card) -> str:
        """What tells a card from the rest of its family."""
        member, suit = self.member(card), SUIT_NAMES[card[1]]
        return suit if member is None else member if _is_typeable(member) else f"{member} ({suit})"

    def _entry(self, rank: Rank) -> Words:
        place = RANKS.index(rank)
        return self.entries[place] if place < len(self.entries) else ()


@lru_cache(maxsize=256)
def _is_typeable(word: str) -> bool:
    return unaccented(without_picture(word)).isascii()


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"


def described(value: str, texts: Mapping[Any, str], unknown: str = "{}") -> str:
    """The text for a value. One that only a newer server knows is put in `unknown`, in its own words."""
    return texts.get(value, unknown.format(value.replace("_", " ")))


def unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", folded(text)) if not unicodedata.combining(each))
