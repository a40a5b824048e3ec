"""Chooses the entries of a word deck that a game is played with.

A room or a tournament keeps its deck in order of least recently played. So a game takes entries from the front, and
they then move to the back.
"""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from lobby.protocol.decks import Deck, WordDeck, Words, asked_side
from lobby.protocol.settings import Settings


def in_playing_order(chosen: WordDeck | str | None, before: Deck | None, rng: Random) -> Deck | None:
    """New entries come first, shuffled so that each new room starts elsewhere. The others keep their order."""
    if not isinstance(chosen, WordDeck):
        return None
    deck = chosen.typed()
    places = {entry.id: place for place, entry in enumerate(before.entries if before else ())}
    shuffled = rng.sample(deck.entries, len(deck.entries))
    return replace(deck, entries=tuple(sorted(shuffled, key=lambda entry: places.get(entry.id, -1))))


def next_entries(deck: Deck | None, settings: Settings) -> tuple[Words, ...]:
    """An entry that would be asked for by the same words as an earlier one waits for the next game."""
    distinct: dict[str, Words] = {}
    for entry in deck.entries if deck and settings.faces == "deck" else ():
        distinct.setdefault(asked_side(entry.words), entry.words)
    return tuple(distinct.values())[: settings.rules_in_force().ranks]


def after_playing(deck: Deck, played: Collection[Words]) -> Deck:
    return replace(deck, entries=tuple(sorted(deck.entries, key=lambda entry: entry.words in played)))


def only(deck: Deck, wanted: tuple[Words, ...]) -> Deck:
    entries = {entry.words: entry for entry in deck.entries}
    return replace(deck, entries=tuple(entries[words] for words in wanted))


def for_a_game(deck: Deck, entries: tuple[Words, ...], settings: Settings) -> Deck:
    """Only these entries, one for each rank, with the side that hands show first."""
    dealt = only(deck, entries)
    return as_shown(dealt.flipped() if settings.flipped else dealt, settings)


def as_shown(deck: Deck, settings: Settings) -> Deck:
    """Anyone can walk into a listed room, so it shows nothing that was uploaded."""
    return deck.without_media() if settings.listed else deck
