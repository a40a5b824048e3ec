"""Matches what a telnet player typed against the possible options, players, ranks and cards.

Each match has a closeness, from an exact spelling down to the start of an inner word, and the closest matches win. If
more than one is left, `UnclearInput` asks the player which they meant.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any, TypeVar

from game.cards import FAMILIES, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUITS, Card, Rank, Wanted, new_deck
from lobby.clients.narration.wording import Wording, joined, unaccented
from lobby.protocol.decks import without_picture
from lobby.protocol.text import folded
from lobby.protocol.views import Game, Room

T = TypeVar("T")

MOST_LETTERS_IN_AN_ASK = 200
MOST_WORDS_IN_AN_ASK = 16
MOST_FILLERS = 4
"""Fillers are words like "do you have any". These three limits bound the parsing, which blocks the event loop."""
_PUNCTUATION = re.compile(r"[?!.,:;'’\"@#()]")
_PLAINER = str.maketrans("_×÷−", " x/-")
_BEFORE_A_RANK = ("for", "do", "you", "have", "got", "any", "some", "all", "your", "the", "a", "an")
_BEFORE_A_NAME = ("from", "of")
_BEFORE_A_SECOND_PART = ("of", "from", "in", "the")
_SHORT_CARD = re.compile(r"(10|[2-9tjqka])([cdhs♣♦♥♠])\ufe0f?")
_SUIT_SIGNS = dict(zip("♣♦♥♠", SUITS, strict=True))
MOST_CHOICES_LISTED = 13
_EXACT, _CASELESS, _LOOSE, _PREFIX, _INNER, _PARTIAL = range(6)
"""`_PARTIAL` is added for a card that is named by its family alone, or by its member alone."""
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


def ask(typed: str, room: Room, game: Game) -> tuple[str, Wanted]:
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
    if len(game.legal.ranks) > MOST_CHOICES_LISTED:
        ranks = f"a card that you lack, such as {wording.wanted(game.legal.ranks[0])}"
    raise UnclearInput(f"Type ask, then {targets}, then {ranks}.")


def _interpretations(words: list[str], room: Room, game: Game) -> Iterator[tuple[tuple[int, ...], tuple[str, Wanted]]]:
    """Names and a room's words may hold spaces, so every split of the line is tried. The lowest key is best."""
    legal, names, wording = game.legal, [player.name for player in game.players], Wording.of(room)
    read = _card_reader(game, wording) if wording.by_card else partial(_ranks, game=game, wording=wording)
    for rank_first, who, what in dict.fromkeys(_splits(words)):
        people = list(_people(who, names, room)) if who else [(_EXACT, name) for name in legal.targets]
        ranks = read(what) if people else ()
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


def _card_reader(game: Game, wording: Wording) -> Callable[[str], Iterator[tuple[int, Card]]]:
    """A card has two parts, which may come in either order: its family, and its suit or its name in that family."""
    cards = new_deck(game.rules.ranks)
    full_names = [(_loose(wording.wanted(card)), card) for card in cards]
    families = cache(lambda text: list(_ranks(text, game, wording)))  # A line's splits share most of their parts.

    def read(typed: str) -> Iterator[tuple[int, Card]]:
        loose = _loose(typed)
        yield from ((_EXACT, card) for name, card in full_names if name == loose)
        short = _SHORT_CARD.fullmatch(loose)
        for family, member in _parts(list(short.groups()) if short else typed.split()):
            for by_rank, rank in families(family.removesuffix(" family")):
                yield from ((by_rank + by_name, card) for by_name, card in _members(member, FAMILIES[rank], wording))
        yield from ((by_rank + _PARTIAL, card) for by_rank, rank in families(typed) for card in FAMILIES[rank])
        if wording.member(cards[0]):
            yield from ((by_name + _PARTIAL, card) for by_name, card in _members(typed, cards, wording))

    return read


def _parts(words: list[str]) -> Iterator[tuple[str, str]]:
    for index in range(1, len(words)):
        first = " ".join(words[:index])
        for second in _without(_BEFORE_A_SECOND_PART, words[index:]):
            yield from ((first, second), (second, first))


def _members(typed: str, cards: Sequence[Card], wording: Wording) -> Iterator[tuple[int, Card]]:
    """Suits name the members of a family too, for those whose names can't be typed, but are the second choice."""
    loose = _loose(typed).rstrip("\ufe0f")
    for card in cards:
        if member := wording.member(card):
            yield from _matches(typed, {member: card})
        if loose and (_SUIT_SIGNS.get(loose) == card[1] or SUIT_NAMES[card[1]].lower().startswith(loose)):
            yield _INNER if member else _EXACT, card


def _ranks(typed: str, game: Game, wording: Wording) -> Iterator[tuple[int, Rank]]:
    for rank in RANKS[: game.rules.ranks]:
        # In a quiz, a match on the other side would give the answer away.
        if game.quiz == "off" and (side := wording.other_side(rank)):
            yield from ((closeness + _LOOSE, rank) for closeness, _ in _matches(typed, {side: rank}))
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


@lru_cache(maxsize=512)
def _loose(text: str) -> str:
    return " ".join(_PUNCTUATION.sub("", unaccented(without_picture(text))).translate(_PLAINER).split())


def _closest(matches: Iterable[tuple[Any, T]]) -> list[T]:
    scored = list(matches)
    best = min((closeness for closeness, _ in scored), default=None)
    return list(dict.fromkeys(match for closeness, match in scored if closeness == best))
