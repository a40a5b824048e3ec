"""What the agents for the two dialects share: their options, and the results of their games."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.bots import Level
from lobby.clients.narration.events import scores
from lobby.clients.narration.wording import Wording
from lobby.clients.strategies import Strategy
from lobby.clients.transport import Connector
from lobby.protocol.views import Player

COMPUTER_OPPONENTS = 2
RETRY_SECONDS = 1


class Outcome(NamedTuple):
    you: str
    winners: tuple[str, ...]
    books: dict[str, int]

    @property
    def won(self) -> bool:
        return self.you in self.winners


@dataclass(kw_only=True)
class BaseAgent:
    connect: Connector
    strategy: Strategy
    code: str | None
    """The room to join. If None, a new one is opened."""
    against: Level | None
    """The level of the bots to fill a new room with. If None, it waits for people."""
    games: int | None
    players: int | None = None
    """How many must be seated, the agent included, before it starts a game in the room that it hosts."""
    log: Callable[[str], None]
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def done(self) -> bool:
        return self.games is not None and len(self.outcomes) >= self.games

    def record(self, you: str, winners: list[str], players: list[Player]) -> None:
        self.outcomes.append(Outcome(you, tuple(winners), {player.name: len(player.books) for player in players}))
        wins = sum(outcome.won for outcome in self.outcomes)
        self.log(f"{scores(players, Wording(you))} You have won {wins} of {len(self.outcomes)}.")
