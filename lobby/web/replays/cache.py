"""What is worked out from a finished game's record, cached because it is slow to make and never changes.

The caches are keyed by the record itself, which the caller has just read. So a deleted game is never served from them.
"""

from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import Any, cast

import msgspec
from django.conf import settings
from msgspec.structs import replace

from game import engine
from game.bots import Level
from game.bots.simple import SimpleBot
from game.record import Record, positions
from game.review import Guess, Reason, Shown, SureCatch, review
from game.transcript import Labels, transcript
from lobby.models import Contestant, FinishedGame
from lobby.protocol.text import clean

CACHED_GAMES = 64
"""The longest game takes about 200 KB in each cache."""

_one_at_a_time = Lock()
"""First views that come together work a game out once, and at most one thread competes with play for the GIL."""


def steps_json(game: FinishedGame, levels: list[str]) -> str:
    """The deal and each ask, as `js/replay/replay-steps.js` reads them. They hold no text that a user wrote."""
    with _one_at_a_time:
        return _steps_json(game.record, tuple(levels), frozenset(game.automatic), settings.GOFISH_POLICY.simple_bot)


def labels(game: FinishedGame) -> Labels:
    deck = game.read_word_deck()
    return Labels(game.faces == "pictures", deck.entries if deck else ())


def names(seated: list[Contestant]) -> list[str]:
    """Pages tell players apart by name. A room sees to that, but a later renaming or a file needn't."""
    given = [clean(player.name) for player in seated]
    if all(given) and len(set(given)) == len(given):
        return given
    return [f"{name} ({seat})".strip() for seat, name in enumerate(given, 1)]


def record_json(game: FinishedGame, seated: list[Contestant]) -> str:
    """With its players as they are called now, in place of the names that it was dealt with."""
    return msgspec.json.encode(replace(game.read_record(), players=names(seated))).decode()


def transcript_lines(game: FinishedGame, seated: list[Contestant]) -> tuple[str, ...]:
    text, levels = record_json(game, seated), tuple(player.level for player in seated)
    with _one_at_a_time:
        return _transcript_lines(text, labels(game), levels, frozenset(game.automatic))


@lru_cache(CACHED_GAMES)
def _transcript_lines(text: str, labels: Labels, levels: tuple[str, ...], automatic: frozenset[int]) -> tuple[str, ...]:
    record = msgspec.json.decode(text, type=Record)
    stand_in_asks = {number for number in automatic if not levels[record.moves[number].asker]}
    return tuple(transcript(record, labels, stand_in_asks))


@lru_cache(CACHED_GAMES)
def _steps_json(text: str, levels: tuple[str, ...], automatic: frozenset[int], medium_bot: SimpleBot) -> str:
    record = msgspec.json.decode(text, type=Record)
    reviews = review(record, [cast(Level, level) or None for level in levels], automatic=automatic, medium=medium_bot)
    steps = list(_changes(record))
    catches: dict[SureCatch, int] = {}  # The same one can be missed hundreds of times, so steps name it by number.
    for number, (move, step, verdict) in enumerate(zip(record.moves, steps[1:], reviews, strict=True)):
        # The hard bot passes over sure catches on purpose, and nobody can say why a person asked.
        if levels[move.asker] or number in automatic:
            step["reason"] = _reason(verdict.reason)
        elif verdict.missed:
            step["missed"] = [catches.setdefault(each, len(catches)) for each in verdict.missed]
    packed = [(each.target, each.rank, *_reason(each.fact)) for each in catches]
    return msgspec.json.encode({"steps": steps, "catches": packed}).decode()


def _changes(record: Record) -> Iterator[dict[str, Any]]:
    """Most asks of a long game move no card, so a step names only those parts of the table that it changed."""
    before: dict[str, object] = {}
    events_before = 0
    for game in positions(record):
        books = [[book[0][0] for book in laid] for laid in game.books]
        table = {"hands": [" ".join(hand) for hand in game.hands], "books": books, "pond": len(game.pond)}
        changed = {part: now for part, now in table.items() if now != before.get(part)}
        yield {"events": [_event(event) for event in game.events[events_before:]], **changed}
        before, events_before = table, len(game.events)


def _event(event: engine.Event) -> tuple[object, ...]:
    match event:
        case engine.Asked(asker, target, rank, cards):
            return "asked", asker, target, rank, len(cards)
        case engine.Drew(seat, cards, why):
            return "drew", seat, len(cards), why
        case engine.Booked(seat, cards):
            return "booked", seat, cards[0][0]


def _reason(reason: Reason) -> tuple[object, ...]:
    if isinstance(reason, Guess) and reason.same_family is not None:
        return "same_family", reason.same_family
    return (reason.how, reason.move) if isinstance(reason, Shown) else (reason.__struct_config__.tag,)
