"""Finds what uses a picture or a sound, by looking for its id in everything that stores a deck.

A table of references would have to be kept right by the worker in every commit, and for decks sent on a socket too.
"""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from lobby.decks.media.in_decks import ID
from lobby.models import ClassDeck, FinishedGame, JournalEntry, OpenRoom, SavedDeck, SetAsideRoom

_QUOTED_ID = re.compile(f'"({ID.pattern})')


class Place(NamedTuple):
    kind: str
    model: type[Model]
    column: str
    key: str
    """The column by which people know a row."""
    rows_at_once: int = 100

    @property
    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.order_by()


PLACES = (
    Place("deck", SavedDeck, "content", "id"),
    Place("class", ClassDeck, "content", "school_class_id"),
    Place("room", JournalEntry, "text", "code", 1000),
    Place("room", OpenRoom, "snapshot", "code"),
    Place("set-aside room", SetAsideRoom, "journal", "code", 10),
    Place("game", FinishedGame, "word_deck", "replay", 1000),
)
"""In the order in which a deck passes from one to the next, so that one that moves during a search is still met."""


def everything() -> Iterator[set[str]]:
    """The ids in use, from a few rows at a time. No transaction or cursor stays open in between."""
    for place in PLACES:
        rows = following = place.rows.order_by("pk").values_list("pk", place.column)
        while page := list(following[: place.rows_at_once]):
            following = rows.filter(pk__gt=page[-1][0])
            yield {each for _, text in page for each in _QUOTED_ID.findall(text)}


def of(media_id: str, most: int) -> list[tuple[str, str]]:
    """The kind and the key of each thing that uses it, up to `most` from each place."""
    found = (
        (place.kind, key)
        for place in PLACES
        for key in place.rows.filter(**{f"{place.column}__contains": media_id}).values_list(place.key, flat=True)[:most]
    )
    return list(dict.fromkeys(found))


def by(keys: Collection[str]) -> set[str]:
    """The ids that the decks, classes, rooms and games with these keys use."""
    texts = (place.rows.filter(**{f"{place.key}__in": keys}).values_list(place.column, flat=True) for place in PLACES)
    return {each for column in texts for text in column for each in _QUOTED_ID.findall(text)}
