"""Grades the answers of a quiz, in which a player gives the other side of a card to ask for it, and counts them."""

import unicodedata
from collections.abc import Callable, Sequence

import regex
from msgspec import Struct

from game.cards import RANKS, Rank
from lobby.core.notation import accepted, alternatives
from lobby.protocol import text
from lobby.protocol.decks import Words, without_picture
from lobby.protocol.views import Graded, Verdict

_LOOK_ALIKES = str.maketrans("’‘ʼ`´“”„×*·÷–—−‐٫", "'''''\"\"\"xxx/----.")
"""What a phone's keyboard puts in place of a sign, or offers in place of one that it lacks."""
_OPTIONAL = regex.compile(
    r"[\s\p{Default_Ignorable_Code_Point}¿¡?؟،、]|,(?!\d)|\.{2,}|[.。]\s*$"
    r"|(?<!^[\d ]+|^[a-z])!|(?<=\p{L}{2})-(?=\p{L})|(?<=\p{L})-(?=\p{L}{2})"  # but not those of 5! and x-y
)
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}]\p{M}*)\p{M}")
"""In other scripts a mark is a vowel or changes the consonant, so leaving it out makes another word."""
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
MOST_SYNONYMS = 8
"""Any further answers for one side, as in a deck that sorts words into a few groups, are right only as written."""


class Scorecard(Struct):
    """One seat's answers. Only the first for a card in each turn counts, since a wrong one shows what is right."""

    latest: Graded
    this_turn: list[Rank] = []
    asked: dict[Rank, int] = {}
    missed: dict[Rank, int] = {}

    def is_first_try(self, answer: Graded) -> bool:
        return answer.turn != self.latest.turn or answer.rank not in self.this_turn

    def add(self, answer: Graded) -> None:
        if answer.turn != self.latest.turn:
            self.this_turn = []
        if self.is_first_try(answer):
            self.this_turn.append(answer.rank)
            self.asked[answer.rank] = self.asked.get(answer.rank, 0) + 1
            if answer.verdict == "wrong":
                self.missed[answer.rank] = self.missed.get(answer.rank, 0) + 1
        self.latest = answer


class FirstTry(Struct, frozen=True):
    """For a class's record: a pupil's first answer for a word in a turn."""

    code: str
    """Its room's."""
    pupil: int
    homework: str
    deck: str
    entry: str
    game: str
    right: bool
    at: int


def right_answers(card: Words, deck: Sequence[Words]) -> set[str]:
    """All that the deck gives for the card's first side. Brackets count: "bank (river)" isn't "bank (money)"."""
    shown = set(alternatives(*card))
    same = [card, *(entry for entry in deck if entry != card and not shown.isdisjoint(alternatives(*entry)))]
    return {answer for _, answer in same}.union(*(accepted(answer, side) for side, answer in same[:MOST_SYNONYMS]))


def also_right(cards: Sequence[Words], deck: Sequence[Words]) -> dict[Rank, list[Rank]]:
    """For each rank that has any, the others whose second side is, or lists, a right answer for it."""
    offered = {rank: {answer, *alternatives(answer, side)} for rank, (side, answer) in zip(RANKS, cards, strict=False)}
    right = {rank: right_answers(card, deck) for rank, card in zip(RANKS, cards, strict=False)}
    return {a: others for a in right if (others := [b for b in offered if b != a and right[a] & offered[b]])}


def grade(given: str, card: Words, cards: Sequence[Words], deck: Sequence[Words]) -> Verdict:
    """A difference is forgiven unless it makes the answer of another of the `cards`, as "sie" does beside "Sie"."""
    given, right = text.clean(given[: text.LONGEST_TYPED]), right_answers(card, deck)
    in_play = {form for side, answer in cards for form in accepted(answer, side)}
    for spelling, verdict in _FROM_STRICTEST:
        if (typed := spelling(given)) and typed in map(spelling, right):
            return verdict
        if typed in map(spelling, in_play):
            break
    return "wrong"


def _loosely(answer: str) -> str:
    label = without_picture(answer).translate(_LOOK_ALIKES)
    return _OPTIONAL.sub("", text.in_plain_characters(label).casefold()).replace("⁄", "/")


def _without_accents(answer: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", _loosely(answer))).translate(_UNACCENTED)


_FROM_STRICTEST: tuple[tuple[Callable[[str], str], Verdict], ...] = (
    (str, "right"),
    (_loosely, "right"),
    (lambda answer: _loosely(answer).translate(_UMLAUTS), "accent"),
    (_without_accents, "accent"),
)
