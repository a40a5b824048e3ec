"""The pictures and sounds that a deck names."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from lobby.decks.media import store
from lobby.decks.media.limits import MAX_DECK_BYTES
from lobby.models import Media
from lobby.protocol.decks import Cell, Problem, WordDeck

ID = re.compile(r"[0-9a-f]{32}\.(?:webp|mp3)")


def ids(deck: WordDeck) -> set[str]:
    return {each for cell in deck.cells for each in (cell.picture, cell.sound) if ID.fullmatch(each)}


def problems(deck: WordDeck) -> list[Problem]:
    """What only the database can tell. A removed file is none, since the deck is saved `without_removed`."""
    named = ids(deck)
    sizes = dict(Media.objects.filter(pk__in=named).values_list("pk", "size"))
    missing = named - sizes.keys()
    found = [
        Problem("bad_media", min(row, len(deck.entries)), cell.text)
        for row, entry in enumerate(deck.details, 1)
        for cell in entry.cells
        if cell.picture in missing or cell.sound in missing
    ]
    return found + [Problem("too_much_media")] * (sum(sizes.values()) > MAX_DECK_BYTES)


def note_used(deck: WordDeck) -> None:
    """Call this before `problems`, so that nothing expires between that check and the save."""
    store.note_used(ids(deck))


def without_removed(deck: WordDeck) -> WordDeck:
    removed = Media.objects.filter(pk__in=ids(deck), removed=True).values_list("pk", flat=True)
    return replaced(deck, dict.fromkeys(removed, ""))


def replaced(deck: WordDeck, new_ids: Mapping[str, str]) -> WordDeck:
    """A cell whose picture is replaced by "" shows its word again."""

    def change(cell: Cell) -> Cell:
        picture, sound = new_ids.get(cell.picture, cell.picture), new_ids.get(cell.sound, cell.sound)
        hide_word = cell.hide_word and bool(picture or not cell.picture)
        return replace(cell, picture=picture, sound=sound, hide_word=hide_word)

    return replace(deck, details=tuple(replace(each, cells=tuple(map(change, each.cells))) for each in deck.details))
