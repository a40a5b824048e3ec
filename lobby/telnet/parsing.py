"""Matches what a telnet player typed against the possible options, players and ranks.

Each match has a closeness, from an exact spelling down to the start of an inner word, and the closest matches win. If
more than one is left, `UnclearInput` asks the player which they meant.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar

from game.cards import RANK_NAMES, RANK_PLURALS, RANKS, Rank
from lobby.client.narration.wording import Wording, joined, unaccented
from lobby.protocol.text import folded
from lobby.protocol.views import Game, Room

T = TypeVar("T")

MOST_LETTERS_IN_AN_ASK = 200
MOST_WORDS_IN_AN_ASK = 16
MOST_FILLERS = 4
"""Fillers are words like "do you have any". These three limits bound the parsing, which blocks the event loop."""
_PUNCTUATION = re.compile(r"[?!.,:;'’\"@#()]")
_BEFORE_A_RANK = ("for", "do", "you", "have", "got", "any", "some", "all", "your", "the", "a", "an")
_BEFORE_A_NAME = ("from", "of")
_EXACT, _CASELESS, _LOOSE, _PREFIX, _INNER = range(5)
_folded = lru_cache(maxsize=256)(folded)


class UnclearInput(Exception):
    """Its message tells the player what to type instead."""


def choose(typed: str, options: Mapping[str, T], what: str) -> T:
    """The option that this spells or begins. Several spellings may stand for one option."""
    found = _closest(_matches(typed, options))
    if len(found) == 1:
        return found[0]
    first_names = {option: name for name, option in reversed(list(options.items()))}
    names = [first_names[option] for option in found or dict.fromkeys(options.values())]
    raise UnclearInput(f"Which {what}? Type {joined(names, 'or')}.")


def person(typed: str, room: Room) -> str:
    names = [seat.name for seat in room.seats] + [watcher.name for watcher in room.watchers]
    found = _closest(_people(typed, names, room))
    if len(found) != 1:
        raise UnclearInput(f"Who? Type {joined(found or names, 'or')}.")
    return found[0]


def ask(typed: str, room: Room, game: Game) -> tuple[str, Rank]:
    wording, words = Wording.of(room), typed.split()
    short = len(words) <= MOST_WORDS_IN_AN_ASK and len(typed) <= MOST_LETTERS_IN_AN_ASK
    found = _closest(_interpretations(words, room, game)) if short else []
    if len(found) == 1:
        return found[0]
    if found:
        whom, which = (list(dict.fromkeys(part)) for part in zip(*found, strict=True))
        question = f"Ask whom: {joined(whom, 'or')}?" if len(whom) > 1 else f"For {wording.ranks(which, 'or')}?"
        raise UnclearInput(question)
    targets, ranks = joined(game.legal.targets, "or"), wording.ranks(game.legal.ranks, "or")
    raise UnclearInput(f"Type ask, then {targets}, then {ranks}.")


def _interpretations(words: list[str], room: Room, game: Game) -> Iterator[tuple[tuple[int, ...], tuple[str, Rank]]]:
    """Names and a room's words may hold spaces, so every split of the line is tried. The lowest key is best."""
    legal, names = game.legal, [player.name for player in game.players]
    for rank_first, who, what in _splits(words):
        people = _people(who, names, room) if who else [(_EXACT, name) for name in legal.targets]
        ranks = _ranks(what, RANKS[: game.rules.ranks], Wording.of(room))
        unnamed = not who and len(legal.targets) > 1
        for (by_name, name), (by_rank, rank) in product(people, ranks):
            # A half-typed word is taken to mean a legal choice, where it could. A whole one means what it says.
            illegal = (by_name >= _PREFIX and name not in legal.targets, by_rank >= _PREFIX and rank not in legal.ranks)
            yield (unnamed, rank_first, by_name + by_rank, any(illegal)), (name, rank)


def _splits(words: list[str]) -> Iterator[tuple[bool, str, str]]:
    """Each way to split the words: whether the rank comes first, the text of the name, and that of the rank."""
    for index in range(len(words)):
        for what in _without(_BEFORE_A_RANK, words[index:]):
            yield False, " ".join(words[:index]), what
        for what in _without(_BEFORE_A_RANK, words[:index]):
            for who in _without(_BEFORE_A_NAME, words[index:]):
                yield True, who, what


def _without(fillers: Sequence[str], words: list[str]) -> Iterator[str]:
    """The words with none, then one, then more leading fillers removed: "a" may be a filler or an Ace."""
    for index, word in enumerate(words[: MOST_FILLERS + 1]):
        yield " ".join(words[index:])
        if _loose(word) not in fillers:
            return


def _people(typed: str, names: Sequence[str], room: Room) -> Iterator[tuple[int, str]]:
    """A seat's number also matches, for names that can't be typed."""
    yield from _matches(typed, {name: name for name in names})
    for number, seat in enumerate(room.seats, 1):
        if seat.name in names and _loose(typed) in (str(number), f"seat {number}"):
            yield _PREFIX, seat.name


def _ranks(typed: str, ranks: Sequence[Rank], wording: Wording) -> Iterator[tuple[int, Rank]]:
    for rank in ranks:
        if word := wording.word(rank):
            yield from _matches(typed, {wording.rank(rank): rank, word: rank})
            if _loose(typed) in (f"{_loose(word)}s", f"{_loose(word)}es"):
                yield _LOOSE, rank
        if wording.needs_rank_name(rank):
            signs = (rank.lower(), "10") if rank == "T" else (rank.lower(),)
            plural = RANK_PLURALS[rank].lower()
            if _loose(typed) in (*signs, *(f"{sign}s" for sign in signs), RANK_NAMES[rank].lower(), plural):
                yield _LOOSE, rank
            elif _loose(typed) and plural.startswith(_loose(typed)):
                yield _PREFIX, rank


def _matches(typed: str, options: Mapping[str, T]) -> Iterator[tuple[int, T]]:
    """Each option whose name the text matches, and how closely."""
    loose = _loose(typed)
    for name, option in options.items():
        whole = _loose(name)
        if typed == name:  # A room can have both "Sie" and "sie".
            yield _EXACT, option
        elif _folded(typed) == _folded(name):
            yield _CASELESS, option
        elif loose and loose.replace(" ", "") == whole.replace(" ", ""):
            yield _LOOSE, option
        elif loose and not loose.isdigit() and f" {loose}" in f" {whole}":  # 1 isn't short for 12.
            yield (_PREFIX if whole.startswith(loose) else _INNER), option


@lru_cache(maxsize=256)
def _loose(text: str) -> str:
    return " ".join(_PUNCTUATION.sub("", unaccented(text)).replace("_", " ").split())


def _closest(matches: Iterable[tuple[Any, T]]) -> list[T]:
    scored = list(matches)
    best = min((closeness for closeness, _ in scored), default=None)
    return list(dict.fromkeys(match for closeness, match in scored if closeness == best))
