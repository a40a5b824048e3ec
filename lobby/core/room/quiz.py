"""Grades the answers of a quiz, in which a player gives the other side of a card to ask for it, and counts them."""

import unicodedata
from collections.abc import Callable, Sequence

import regex
from msgspec import Struct

from game.cards import Rank
from lobby.protocol import text
from lobby.protocol.decks import without_picture
from lobby.protocol.views import Graded, Verdict

_LOOK_ALIKES = str.maketrans("’‘ʼ`´“”„×*·÷–—−‐", "'''''\"\"\"xxx/----")
"""What a phone's keyboard puts in place of a sign, or offers in place of one that it lacks."""
_OPTIONAL = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}¿¡?!]|,(?!\d)|[.。]\s*$")
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}]\p{M}*)\p{M}")
"""In other scripts a mark is a vowel or changes the consonant, so leaving it out makes another word."""
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"})


class Scorecard(Struct):
    """One seat's answers. Only the first for a card in each turn counts, since a wrong one shows what is right."""

    latest: Graded
    this_turn: list[Rank] = []
    asked: dict[Rank, int] = {}
    missed: dict[Rank, int] = {}

    def add(self, answer: Graded) -> None:
        if answer.turn != self.latest.turn:
            self.this_turn = []
        if answer.rank not in self.this_turn:
            self.this_turn.append(answer.rank)
            self.asked[answer.rank] = self.asked.get(answer.rank, 0) + 1
            if answer.verdict == "wrong":
                self.missed[answer.rank] = self.missed.get(answer.rank, 0) + 1
        self.latest = answer


def grade(given: str, right: str, in_play: Sequence[str]) -> Verdict:
    """A difference is forgiven unless it makes another of the answers `in_play`, as "sie" does beside "Sie"."""
    given = text.clean(given[: text.LONGEST_TYPED])
    for spelling, verdict in _FROM_STRICTEST:
        if (typed := spelling(given)) and typed == spelling(right):
            return verdict
        if typed in map(spelling, in_play):
            break
    return "wrong"


def _loosely(answer: str) -> str:
    label = without_picture(answer).translate(_LOOK_ALIKES)
    return _OPTIONAL.sub("", unicodedata.normalize("NFKC", label).casefold())


def _without_accents(answer: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", _loosely(answer))).translate(_UNACCENTED)


_FROM_STRICTEST: tuple[tuple[Callable[[str], str], Verdict], ...] = (
    (str, "right"),
    (_loosely, "right"),
    (_without_accents, "accent"),
)
