"""A game written down: enough to play it through the engine again and check every step."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from game.engine import Ending, Game, Move, RuleError
from game.rules import Preset, Rules, abbreviate, expand
from game.seal import seal


class RecordError(ValueError):
    """A record that disagrees with the rules, or with itself."""


class Result(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    books: list[str]
    winners: list[int]
    reason: Ending | None = None
    leavers: list[int] = []
    removed: list[int] = []


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    format: Literal[1]
    rules: Preset | Rules
    players: list[str]
    deck: str
    moves: list[Move]
    first: int = 0
    last_round: int | None = None
    result: Result | None = None
    salt: str | None = None
    seal: str | None = None
    reserve: bool = False


def result_of(game: Game) -> Result:
    """The books so far, and the winners if the game is over."""
    books = ["".join(book[0][0] for book in laid) for laid in game.books]
    return Result(books, game.winners(), game.ending, game.leavers, game.removed)


def record_of(game: Game, players: Sequence[str], salt: str | None = None) -> Record:
    return Record(
        format=1,
        rules=abbreviate(game.rules),
        players=list(players),
        deck=" ".join(game.deck),
        moves=list(game.moves),
        first=game.first,
        last_round=game.last_round,
        result=result_of(game) if game.ending else None,
        salt=salt,
        seal=None if salt is None else seal(salt, game.deck),
        reserve=game.reserve,
    )


def positions(record: Record) -> Iterator[Game]:
    """Yield one `Game` again and again: after the deal, then after each move."""
    step = 0
    try:
        deck = record.deck.upper().split()
        game = Game(expand(record.rules), len(record.players), deck, record.first, reserve=record.reserve)
        for number, move in enumerate([*record.moves, None]):
            if record.last_round == number:
                game.call_last_round()
            yield game
            if move is None:
                return
            step = number + 1
            if game.ending:
                raise RuleError("the game is already over")
            game.play(move._replace(rank=rank) if (rank := move.rank.upper()) != move.rank else move)
    except RuleError as error:
        raise RecordError(f"move {step}: {error}" if step else f"the deal: {error}") from None


def replay(record: Record) -> Game:
    """The game at the record's end. Raises `RecordError` at the first disagreement."""
    *_, game = positions(record)
    if game.last_round != record.last_round:
        raise RecordError(f"the last round can't be called after {record.last_round} asks: there are {len(game.moves)}")
    if record.seal is not None and record.seal.lower() != seal(record.salt or "", game.deck):
        raise RecordError("the seal doesn't match the salt and the deck")
    if record.result is not None:
        _check_result(game, record.result)
    return game


def _check_result(game: Game, claimed: Result) -> None:
    try:
        if not game.ending:
            _end_early(game, claimed)
        game.note_leavers(claimed.leavers, claimed.removed)
    except RuleError as error:
        raise RecordError(f"the result: {error}") from None
    game.no_books_is_a_tie = bool(claimed.winners) and not (any(game.books) or game.leavers)
    actual = result_of(game)
    if [books.upper() for books in claimed.books] != actual.books:
        raise RecordError(f"the result: the books are {actual.books}, not {claimed.books}")
    if sorted(claimed.winners) != actual.winners:
        raise RecordError(f"the result: the winners are {actual.winners}, not {claimed.winners}")
    if sorted(claimed.leavers) != actual.leavers:
        raise RecordError(f"the result: the leavers are {actual.leavers}, not {claimed.leavers}")
    if claimed.reason not in (None, actual.reason):
        raise RecordError(f"the result: the game ends by {actual.reason}, not {claimed.reason}")


def _end_early(game: Game, claimed: Result) -> None:
    if claimed.reason == "stopped":
        game.score_as_it_stands()
    elif claimed.reason in ("disconnection", "abandoned"):
        game.stop(claimed.leavers if claimed.reason == "disconnection" else ())
    else:
        raise RuleError("the game isn't over after the last move")
