"""What a game of practice is: a short quiz against the computer, for homework or for the words that someone missed."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from game.cards import RANKS
from game.rules import PRESETS
from lobby.core.notation import alternatives
from lobby.protocol import decks
from lobby.protocol.decks import Cell, Deck, Entry
from lobby.protocol.settings import Quiz, Settings

RULES = replace(PRESETS["little"], opener="first_seat")
"""With its eight words a player makes about eleven asks, which takes a child a few minutes."""
FEWEST_WORDS = decks.ENTRY_COUNTS.start


def narrowed(deck: Deck, wanted: Sequence[Entry]) -> tuple[Deck, int]:
    """All that the room needs to store of a deck, and how many of those entries to deal.

    The wanted ones come first, filled up with the deck's most recently played. Any others that show the same word
    follow, as text only, because their answers are right too. Hands show the first side.
    """
    dealt = _distinct(wanted)[: len(RANKS)]
    if len(dealt) < FEWEST_WORDS:
        dealt = _distinct([*dealt, *reversed(deck.entries)])[:FEWEST_WORDS]
    cards = {entry.words for entry in dealt}
    shown = {word for card in cards for word in alternatives(*card)}
    others = ((entry.id, entry.words) for entry in deck.entries)
    synonyms = [
        Entry(its_id, tuple(map(Cell, words)))
        for its_id, words in others
        if words not in cards and not shown.isdisjoint(alternatives(*words))
    ]
    return replace(deck, entries=(*dealt, *synonyms)), len(dealt)


def settings_for(deck: Deck, ranks: int, quiz: Quiz) -> Settings:
    return Settings(
        rules=replace(RULES, ranks=ranks),
        max_players=2,
        on_leave="wait",
        chat="off",
        locked=True,
        faces="deck",
        deck=decks.summary(deck.on_the_wire()),
        quiz=quiz,
    )


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    """No two ranks of a game can have a side in common."""
    taken: set[tuple[int, str]] = set()
    distinct = []
    for entry in entries:
        if taken.isdisjoint(sides := list(enumerate(entry.words))):
            taken.update(sides)
            distinct.append(entry)
    return distinct
