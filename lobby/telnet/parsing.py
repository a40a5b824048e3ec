"""Works out what someone meant: which command, which player, which rank.

Every choice is made the same way. A match has a closeness, from an exact spelling down to the start of a word; the
closest matches win; and if that leaves more than one, the typist is asked rather than guessed for.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar

from game.cards import RANK_NAMES, RANKS, Rank
from lobby.client.narration.wording import Wording, join_words, unaccented
from lobby.protocol.text import folded
from lobby.protocol.views import Game, Room

T = TypeVar("T")

MOST_LETTERS_IN_AN_ASK = 200
MOST_WORDS_IN_AN_ASK = 16
MOST_FILLERS = 4
"""As in "do you have any". These three bound the readings that are tried while every other player waits."""
_PUNCTUATION = re.compile(r"[?!.,:;'’\"@#()]")
_BEFORE_A_RANK = ("for", "do", "you", "have", "got", "any", "some", "all", "your", "the", "a", "an")
_BEFORE_A_NAME = ("from", "of")
_EXACT, _LOOSE, _PREFIX, _INNER = range(4)
_folded = lru_cache(maxsize=256)(folded)


class UnclearInput(Exception):
    """Its message tells the typist what to try."""


def choose(typed: str, options: Mapping[str, T], what: str) -> T:
    """The option that this spells or begins. Several spellings may stand for one option."""
    found = _closest((closeness, option) for name, option in options.items() for closeness in _match(typed, name))
    if len(found) == 1:
        return found[0]
    first_names = {option: name for name, option in reversed(list(options.items()))}
    names = [first_names[option] for option in found or dict.fromkeys(options.values())]
    raise UnclearInput(f"Which {what}? Type {join_words(names, 'or')}.")


def person(typed: str, room: Room) -> str:
    names = [seat.name for seat in room.seats] + [watcher.name for watcher in room.watchers]
    found = _closest(_people(typed, names, room))
    if len(found) != 1:
        raise UnclearInput(f"Who? Type {join_words(found or names, 'or')}.")
    return found[0]


def ask(typed: str, room: Room, game: Game) -> tuple[str, Rank]:
    wording, words = Wording.of(room), typed.split()
    short = len(words) <= MOST_WORDS_IN_AN_ASK and len(typed) <= MOST_LETTERS_IN_AN_ASK
    found = _closest(_readings(words, room, game)) if short else []
    if len(found) == 1:
        return found[0]
    if found:
        whom, which = (list(dict.fromkeys(part)) for part in zip(*found, strict=True))
        raise UnclearInput(
            f"Ask whom: {join_words(whom, 'or')}?" if len(whom) > 1 else f"For {wording.ranks(which, 'or')}?"
        )
    raise UnclearInput(
        f"Type ask, then {join_words(game.legal.targets, 'or')}, then {wording.ranks(game.legal.ranks, 'or')}."
    )


def _readings(words: list[str], room: Room, game: Game) -> Iterator[tuple[tuple[int, ...], tuple[str, Rank]]]:
    """Names and a room's words may hold spaces, so every way of cutting the line in two is tried."""
    legal, names = game.legal, [player.name for player in game.players]
    for backwards, who, what in _cuts(words):
        people = _people(who, names, room) if who else [(_EXACT, name) for name in legal.targets]
        ranks = _ranks(what, RANKS[: game.rules.ranks], Wording.of(room))
        unnamed = not who and len(legal.targets) > 1
        for (by_name, name), (by_rank, rank) in product(people, ranks):
            # A half-typed word is taken to mean a legal choice, where it could. A whole one means what it says.
            doubts = (by_name >= _PREFIX and name not in legal.targets, by_rank >= _PREFIX and rank not in legal.ranks)
            yield (unnamed, backwards, by_name + by_rank, any(doubts)), (name, rank)


def _cuts(words: list[str]) -> Iterator[tuple[bool, str, str]]:
    """Whether the rank came first, the name and the rank."""
    for cut in range(len(words)):
        for what in _without(_BEFORE_A_RANK, words[cut:]):
            yield False, " ".join(words[:cut]), what
        for what in _without(_BEFORE_A_RANK, words[:cut]):
            for who in _without(_BEFORE_A_NAME, words[cut:]):
                yield True, who, what


def _without(fillers: Sequence[str], words: list[str]) -> Iterator[str]:
    """The words, and then with each leading filler off in turn: "a" may be an Ace, and "the" part of a room's word."""
    for index, word in enumerate(words[: MOST_FILLERS + 1]):
        yield " ".join(words[index:])
        if _loose(word) not in fillers:
            return


def _people(typed: str, names: Sequence[str], room: Room) -> Iterator[tuple[int, str]]:
    """A seat's number will do for a name that can't be typed."""
    for name in names:
        yield from ((closeness, name) for closeness in _match(typed, name))
    for number, seat in enumerate(room.seats, 1):
        if seat.name in names and _loose(typed) in (str(number), f"seat {number}"):
            yield _PREFIX, seat.name


def _ranks(typed: str, ranks: Sequence[Rank], wording: Wording) -> Iterator[tuple[int, Rank]]:
    for rank in ranks:
        if word := wording.word(rank):
            yield from ((closeness, rank) for closeness in _match(typed, wording.rank(rank)))
            yield from ((closeness, rank) for closeness in _match(typed, word))
            if _loose(typed) in (f"{_loose(word)}s", f"{_loose(word)}es"):
                yield _LOOSE, rank
        if wording.needs_rank_name(rank):
            signs = (rank.lower(), "10") if rank == "T" else (rank.lower(),)
            plural = _loose(Wording().rank(rank))
            if _loose(typed) in (*signs, *(f"{sign}s" for sign in signs), RANK_NAMES[rank].lower(), plural):
                yield _LOOSE, rank
            elif _loose(typed) and plural.startswith(_loose(typed)):
                yield _PREFIX, rank


def _match(typed: str, name: str) -> Iterator[int]:
    """How closely the text matches the name, if it does."""
    loose, whole = _loose(typed), _loose(name)
    if _folded(typed) == _folded(name):
        yield _EXACT
    elif not loose:
        return
    elif loose.replace(" ", "") == whole.replace(" ", ""):
        yield _LOOSE
    elif loose.isdigit():  # 1 isn't short for 12.
        return
    elif whole.startswith(loose):
        yield _PREFIX
    elif f" {loose}" in whole:
        yield _INNER


@lru_cache(maxsize=256)
def _loose(text: str) -> str:
    return " ".join(_PUNCTUATION.sub("", unaccented(text)).replace("_", " ").split())


def _closest(matches: Iterable[tuple[Any, T]]) -> list[T]:
    scored = list(matches)
    best = min((closeness for closeness, _ in scored), default=None)
    return list(dict.fromkeys(match for closeness, match in scored if closeness == best))
