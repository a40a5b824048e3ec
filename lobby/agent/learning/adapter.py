"""Turns a policy for the environment into a strategy."""

from collections.abc import Callable
from functools import wraps
from typing import SupportsIndex, TypeAlias

from game.view import Ask, SeatView
from lobby.agent.learning.encoding import Observation, ask_of, observe

Policy: TypeAlias = Callable[[Observation], SupportsIndex]


def as_strategy(policy: Policy) -> Callable[[SeatView], Ask]:
    """The policy gets the very observation that the environment would give it, and returns an action."""

    @wraps(policy, updated=())  # So that the league blames the policy's line for a masked action, not this one.
    def choose(view: SeatView) -> Ask:
        return ask_of(policy(observe(view)), view)

    return choose
