"""A hash commitment to the deck. Shown before the first ask, it later proves that the deck wasn't changed."""

from collections.abc import Sequence
from hashlib import sha256

from game.cards import Card


def seal(salt: str, deck: Sequence[Card]) -> str:
    """The SHA-256 of "SALT KS 3S TH ...". The salt keeps the last few cards from being found by trying every order."""
    return sha256(" ".join([salt, *deck]).encode()).hexdigest()
