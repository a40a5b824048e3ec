"""Reviews a finished game: the public fact that justified each ask, and the sure catches that the asker missed.

Moves are counted from 0, as in `Record.moves`. Nothing here rests on a card that the asker couldn't see.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from game.bots import Level
from game.bots.simple import SimpleBot
from game.card_knowledge import BIT, CardKnowledge
from game.cards import Wanted
from game.engine import Game
from game.knowledge import Knowledge
from game.record import Record, positions, replay
from game.view import Ask, SawDraw, seat_view


class Shown(Struct, frozen=True, tag="shown", tag_field="kind"):
    """The target showed the rank or card at an earlier move. `how` is the most that the asker recalls."""

    move: int
    how: Literal["asked", "caught", "lucky_draw"]


class Counted(Struct, frozen=True, tag="counted", tag_field="kind"):
    """The target never showed it, but the pond and the other hands had no space for all that was left of it."""


class SureMiss(Struct, frozen=True, tag="sure_miss", tag_field="kind"):
    """The target couldn't have it. The hard bot sometimes asks anyway, to draw without giving anything away."""


class Guess(Struct, frozen=True, omit_defaults=True, tag="guess", tag_field="kind"):
    """Nothing that the asker could recall settled it."""

    same_family: int | None = None
    """Where asks name cards, the move at which the target had asked for another card of this family."""


Reason: TypeAlias = Shown | Counted | SureMiss | Guess


class SureCatch(Struct, frozen=True):
    target: int
    rank: Wanted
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
    by_card = finished.rules.ask_for == "card"
    knowledge, seen_so_far = (CardKnowledge if by_card else Knowledge)(finished.rules, len(finished.seats)), 0
    last_shown: dict[Ask, Shown] = {}  # For each seat and each rank or card, the last move at which the seat showed it.
    reviews = []
    for number, (move, game) in enumerate(zip(finished.moves, positions(record), strict=False)):
        start = len(game.events)
        for seen in history[seen_so_far:start]:
            knowledge.see(seen)
        seen_so_far = start
        ask = Ask(move.target, move.rank)
        lucky = history[start + 1 : start + 2] == (SawDraw(move.asker, 1, "lucky"),)
        reason_for = _reasons(knowledge, last_shown, game, move.asker)

        reason: Reason
        match levels[move.asker] or ("medium" if number in automatic else None):
            case "easy":
                reason = Guess()
            case "medium":
                reason = _recalled(medium.memory(history[:start]), last_shown, ask)
            case _:
                reason = reason_for(ask)
        missed = [] if move.caught or lucky else _sure_catches(reason_for, game, move.asker)
        reviews.append(Review(reason, missed))
        shown = Shown(number, "caught" if move.caught else "lucky_draw" if lucky else "asked")
        last_shown[Ask(move.asker, move.rank)] = last_shown[Ask(move.asker, move.rank[0])] = shown
    return reviews


def _recalled(memory: dict[Ask, bool], last_shown: dict[Ask, Shown], ask: Ask) -> Reason:
    family = Ask(ask.target, ask.rank[0])
    if memory.get(ask):
        return Shown(last_shown[ask].move, "asked" if ask == family else "caught")
    return Guess(last_shown[family].move if ask not in memory and family in memory else None)


def _reasons(
    knowledge: Knowledge | CardKnowledge, last_shown: dict[Ask, Shown], game: Game, seat: int
) -> Callable[[Ask], Reason]:
    """What gives the reason for any ask that this seat could make now."""
    if isinstance(knowledge, Knowledge):

        def for_a_rank(ask: Ask) -> Reason:
            if ask.rank in knowledge.hands[ask.target].shown:
                return last_shown[ask]
            catches = knowledge.outcome(seat, game.hands[seat], ask)
            return Guess() if catches is None else Counted() if catches else SureMiss()

        return for_a_rank
    deduced = knowledge.deduce(seat, game.hands[seat])

    def for_a_card(ask: Ask) -> Reason:
        if knowledge.hands[ask.target].shown & BIT[ask.rank]:
            return last_shown[ask]
        if (catches := deduced.outcome(ask)) is not None:
            return Counted() if catches else SureMiss()
        holds_one = deduced.hands[ask.target].one_of.get(ask.rank[0], 0) & BIT[ask.rank]
        return Guess(last_shown[Ask(ask.target, ask.rank[0])].move if holds_one else None)

    return for_a_card


def _sure_catches(reason_for: Callable[[Ask], Reason], game: Game, seat: int) -> list[SureCatch]:
    askable = game.rules.askable(game.hands[seat])
    return [
        SureCatch(target, wanted, fact)
        for target in game.targets(seat)
        for wanted in askable
        if isinstance(fact := reason_for(Ask(target, wanted)), Shown | Counted)
    ]
