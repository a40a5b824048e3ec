"""Play from a program: an agent is one function from a `SeatView` to an `Ask`. Nothing here needs Django."""

from game.view import Ask, SeatView
from lobby.agent.plan import Outcome
from lobby.agent.run import play
from lobby.agent.strategy import Strategy
from lobby.client.errors import AgentError, StrategyError

__all__ = ["AgentError", "Ask", "Outcome", "SeatView", "Strategy", "StrategyError", "play"]
