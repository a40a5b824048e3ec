"""The sealed deal: a digest shown at the start that only the deck shown at the end can match."""

from collections.abc import Sequence
from hashlib import sha256

from game.cards import Card


def seal(salt: str, deck: Sequence[Card]) -> str:
    """The SHA-256 of "SALT KS 3S TH ...". The salt keeps the last few cards from being found by trying every order."""
    return sha256(" ".join([salt, *deck]).encode()).hexdigest()
