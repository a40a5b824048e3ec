"""Finds which entry of a deck each entry of its edit used to be, so that it keeps its id, picture and sound.

This goes by the words alone, since they are all that some programs send. So an entry that is typed over with other
words is a new one, and doesn't inherit a class's answers for the old.
"""

from collections.abc import Sequence, Set
from itertools import pairwise

from msgspec.structs import replace

from lobby.protocol.decks import SENTENCE_LENGTH, Cell, Entry, Sentence, WordDeck, Words, without_picture

LEAST_LIKENESS = 0.5
"""That of "kat" and "cat", or of two entries with one of their two sides in common."""


def with_details_aligned(deck: WordDeck) -> WordDeck:
    """Where `entries` has been changed and `details` hasn't, the details follow their entries."""
    matched = _matches(deck.entries, deck.details)
    return replace(deck, details=tuple(_reworded(entry, words) for words, entry in matched.items()))


def with_ids_of(stored: WordDeck, deck: WordDeck) -> WordDeck:
    earlier = _matches(deck.entries, stored.details)
    details = (Entry(earlier.get(entry.words, Entry()).id, entry.cells) for entry in deck.typed().entries)
    return replace(deck, details=tuple(details)).typed().on_the_wire()


def sentences_of(stored: WordDeck, languages: tuple[str, ...]) -> tuple[Sentence | None, ...]:
    """They stay with their languages, if those have changed sides."""
    swapped = stored.languages != languages == stored.languages[::-1]
    return stored.sentences[::-1] if swapped else stored.sentences


def _matches(entries: Sequence[Words], earlier: Sequence[Entry]) -> dict[Words, Entry]:
    """Pairs off the unchanged entries, and then the others from the most alike down."""
    left = {entry.words: entry for entry in earlier}
    matched = {words: left.pop(words) for words in entries if words in left}
    new, old = {words: _Spelling(words) for words in entries if words not in matched}, list(map(_Spelling, left))
    pairs = ((now.likeness(was), now.words, was.words) for now in new.values() for was in old)
    for _, now, was in sorted((pair for pair in pairs if pair[0][0] >= LEAST_LIKENESS), reverse=True):
        if now not in matched and was in left:
            matched[now] = left.pop(was)
    return matched


class _Spelling:
    """An entry's words and their pairs of letters, in no order, so that swapping its sides changes nothing."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._whole = {without_picture(word).casefold() for word in words}
        self._bigrams = {pair for word in self._whole for pair in pairwise(f" {word} ")}

    def likeness(self, other: "_Spelling") -> tuple[float, float]:
        """By whole words or by letters, whichever is higher. The letters break a tie."""
        letters = _dice(self._bigrams, other._bigrams)
        return max(_dice(self._whole, other._whole), letters), letters


def _dice(a: Set[object], b: Set[object]) -> float:
    return 2 * len(a & b) / (len(a) + len(b) or 1)


def _reworded(entry: Entry, words: Words) -> Entry:
    """A word that is still there keeps its cell, wherever it has moved. The changed words take the rest, in order."""
    left = list(entry.cells)
    kept: list[Cell | None] = []
    for word in words:
        kept.append(cell := next((cell for cell in left if cell.text == word), None))
        if cell:
            left.remove(cell)
    changed = iter(left)
    cells = (cell or _respelled(next(changed, Cell(word)), word) for cell, word in zip(kept, words, strict=True))
    return replace(entry, cells=tuple(cells))


def _respelled(cell: Cell, word: str) -> Cell:
    """When "chein" is corrected, so is "un chein"."""
    before, was_there, after = cell.form.rpartition(without_picture(cell.text) or word)
    form = before + without_picture(word) + after if was_there else cell.form
    return replace(cell, text=word, form=form if SENTENCE_LENGTH.allows(form) else cell.form)
