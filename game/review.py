"""Reviews a finished game: the public fact that justified each ask, and the sure catches that the asker missed.

Moves are counted from 0, as in `Record.moves`. Nothing here rests on a card that the asker couldn't see.
"""

from collections.abc import Collection, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from game.bots import Level
from game.bots.simple import SimpleBot
from game.cards import Rank, ranks_in
from game.engine import Game
from game.knowledge import Knowledge
from game.record import Record, positions, replay
from game.view import Ask, SawDraw, seat_view


class Shown(Struct, frozen=True, tag="shown", tag_field="kind"):
    """The target showed the rank at an earlier move, by asking for it. `how` is the most that the asker recalls."""

    move: int
    how: Literal["asked", "caught", "lucky_draw"]


class Counted(Struct, frozen=True, tag="counted", tag_field="kind"):
    """The target never showed the rank, but the pond and the other hands had no space for all that was left of it."""


class SureMiss(Struct, frozen=True, tag="sure_miss", tag_field="kind"):
    """The target couldn't have the rank. The hard bot sometimes asks anyway, to draw without giving anything away."""


class Guess(Struct, frozen=True, tag="guess", tag_field="kind"):
    """Nothing that the asker could recall settled it."""


Reason: TypeAlias = Shown | Counted | SureMiss | Guess


class SureCatch(Struct, frozen=True):
    target: int
    rank: Rank
    fact: Shown | Counted


class Review(Struct, frozen=True):
    reason: Reason
    """For a person, this is what there was to know. Whether they knew it, nobody can say."""
    missed: list[SureCatch]
    """Sure catches that were open when this ask lost the turn. While the turn goes on, they can still be taken."""


def review(
    record: Record,
    levels: Sequence[Level | None],
    *,
    automatic: Collection[int] = (),
    medium: SimpleBot = SimpleBot(),  # noqa: B008  It is frozen.
) -> list[Review]:
    """One `Review` for each move. Raises `RecordError` if the record disagrees with the rules.

    `levels` has each seat's level, or None for a person. `automatic` names the moves that the server made, which in a
    person's seat are those of `medium`, the server's SimpleBot.
    """
    if len(levels) != len(record.players):
        raise ValueError(f"{len(record.players)} seats need as many levels, not {len(levels)}")
    finished = replay(record)
    history = seat_view(finished, 0).history
    knowledge, seen_so_far = Knowledge(finished.rules, len(finished.seats)), 0
    last_shown: dict[Ask, Shown] = {}  # For each seat and rank, the last move at which that seat showed that rank.
    reviews = []
    for number, (move, game) in enumerate(zip(finished.moves, positions(record), strict=False)):
        start = len(game.events)
        for seen in history[seen_so_far:start]:
            knowledge.see(seen)
        seen_so_far = start
        ask = Ask(move.target, move.rank)
        lucky = history[start + 1 : start + 2] == (SawDraw(move.asker, 1, "lucky"),)

        reason: Reason
        match levels[move.asker] or ("medium" if number in automatic else None):
            case "easy":
                reason = Guess()
            case "medium":
                recalled = medium.memory(history[:start]).get(ask)
                reason = Shown(last_shown[ask].move, "asked") if recalled else Guess()
            case _:
                reason = _reason(knowledge, last_shown, game, move.asker, ask)
        missed = [] if move.caught or lucky else _sure_catches(knowledge, last_shown, game, move.asker)
        reviews.append(Review(reason, missed))
        shown = Shown(number, "caught" if move.caught else "lucky_draw" if lucky else "asked")
        last_shown[Ask(move.asker, move.rank)] = shown
    return reviews


def _reason(knowledge: Knowledge, last_shown: dict[Ask, Shown], game: Game, seat: int, ask: Ask) -> Reason:
    if ask.rank in knowledge.hands[ask.target].shown:
        return last_shown[ask]
    catches = knowledge.outcome(seat, game.hands[seat], ask)
    return Guess() if catches is None else Counted() if catches else SureMiss()


def _sure_catches(knowledge: Knowledge, last_shown: dict[Ask, Shown], game: Game, seat: int) -> list[SureCatch]:
    ranks = ranks_in(game.hands[seat])
    return [
        SureCatch(target, rank, fact)
        for target in game.targets(seat)
        for rank in ranks
        if isinstance(fact := _reason(knowledge, last_shown, game, seat, Ask(target, rank)), Shown | Counted)
    ]
