"""Makes a deck from words that were picked out of a class's decks."""

from collections.abc import Sequence

from msgspec.structs import replace

from lobby.models import ClassDeck
from lobby.protocol import decks, text
from lobby.protocol.decks import Entry, WordDeck


def deck_of(picked: Sequence[tuple[ClassDeck, str]], name: str) -> WordDeck:
    """Each word is a deck and an entry's id. Too few for a game are made up with others from the same decks.

    A deck can't have a first side twice, so of two such words it takes the earlier.
    """
    sources = {row: row.read_deck().typed() for row in dict.fromkeys(row for row, _ in picked)}
    entries = {(row, entry.id): entry for row, deck in sources.items() for entry in deck.entries}
    chosen: dict[str, Entry] = {}
    for word in picked:
        if word in entries:
            chosen.setdefault(entries[word].words[0], entries[word])
    for entry in entries.values():
        asked_sides = {decks.asked_side(each.words) for each in chosen.values()}
        if len(asked_sides) < decks.ENTRY_COUNTS.start and decks.asked_side(entry.words) not in asked_sides:
            chosen.setdefault(entry.words[0], entry)
    first, *others = sources.values()
    if any(other.languages != first.languages for other in others):
        first = replace(first, languages=("", ""))
    if any(other.sentences != first.sentences for other in others):
        first = replace(first, sentences=())
    return replace(first, id="", name=_shortened(name), entries=tuple(chosen.values())).on_the_wire()


def _shortened(name: str) -> str:
    letters = text.characters(name)
    while not decks.NAME_LENGTH.allows("".join(letters)):
        letters.pop()
    return text.clean("".join(letters))
