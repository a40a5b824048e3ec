"""Room codes, and the names, avatars and colours that tell members apart."""

from collections.abc import Container, Sequence
from random import Random
from typing import TypeVar

from lobby.protocol.text import clean_nickname, folded

T = TypeVar("T")
CODE_LETTERS = "23456789bcdfghjkmnpqrstvwxyz"
"""No look-alikes, and no vowels to spell words with."""
CODE_LENGTH = 5
MOST_DRAWS = 100
"""Under 1% of codes are ever in use, so only a bug could draw so many that are."""


def unused(letters: str, taken: Container[str], rng: Random) -> str:
    drawn = ("".join(rng.choices(letters, k=CODE_LENGTH)) for _ in range(MOST_DRAWS))
    return next(word for word in drawn if word not in taken)


def distinct(name: str, others: Sequence[str]) -> str:
    """The name, or the first of "Name 2", "Name 3", ... that looks like none of the others."""
    taken = {folded(other) for other in others}
    numbered = (clean_nickname(name, f" {n}") for n in range(2, len(taken) + 3))
    return name if folded(name) not in taken else next(each for each in numbered if folded(each) not in taken)


def least_used(choices: Sequence[T], used: Sequence[T]) -> list[T]:
    fewest = min(map(used.count, choices))
    return [choice for choice in choices if used.count(choice) == fewest]
