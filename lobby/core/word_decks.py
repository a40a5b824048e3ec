"""Chooses the entries of a word deck that a game is played with.

A room or a tournament keeps its deck in order of least recently played. So a game takes entries from the front, and
they then move to the back.
"""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from lobby.protocol.decks import Entry, WordDeck, asked_side
from lobby.protocol.settings import Settings


def in_playing_order(deck: WordDeck | str | None, before: WordDeck | None, rng: Random) -> WordDeck | None:
    """New entries come first, shuffled so that each new room starts elsewhere. The others keep their order."""
    if not isinstance(deck, WordDeck):
        return None
    places = {entry: place for place, entry in enumerate(before.entries if before else ())}
    shuffled = rng.sample(deck.entries, len(deck.entries))
    return replace(deck, entries=tuple(sorted(shuffled, key=lambda entry: places.get(entry, -1))))


def next_entries(deck: WordDeck | None, settings: Settings) -> tuple[Entry, ...]:
    """An entry that would be asked for by the same words as an earlier one waits for the next game."""
    distinct: dict[str, Entry] = {}
    for entry in deck.entries if deck and settings.faces == "deck" else ():
        distinct.setdefault(asked_side(entry), entry)
    return tuple(distinct.values())[: settings.rules_in_force().ranks]


def after_playing(deck: WordDeck, played: Collection[Entry]) -> WordDeck:
    return replace(deck, entries=tuple(sorted(deck.entries, key=set(played).__contains__)))


def for_a_game(deck: WordDeck, entries: tuple[Entry, ...], *, flipped: bool) -> WordDeck:
    """Only these entries, one for each rank, with the side that hands show first."""
    if flipped and deck.kind == "two_sided":
        return replace(deck, languages=deck.languages[::-1], entries=tuple(entry[::-1] for entry in entries))
    return replace(deck, entries=entries)
