"""The engine as a PettingZoo AEC (agent-environment cycle) environment. An episode is one game."""

from collections.abc import Mapping
from random import Random
from typing import Any, SupportsIndex

import msgspec
import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from game.arena import deal
from game.engine import Game
from game.record import Record, record_of
from game.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules
from game.transcript import transcript
from game.view import SeatView, seat_view
from lobby.agent.learning.encoding import ACTIONS, OBSERVATION_SIZE, Observation, ask_of, observe

RENDER_MODES = ["ansi", "human"]


def env(**options: Any) -> OrderEnforcingWrapper:
    """A `GoFishEnv` that also refuses to be used before `reset`."""
    return OrderEnforcingWrapper(GoFishEnv(**options))


class GoFishEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    metadata = {"name": "gofish_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self, players: int = 2, rules: str | Rules = "standard", render_mode: str | None = None, **house_rules: Any
    ) -> None:
        super().__init__()
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is one of {RENDER_MODES}, not {render_mode!r}")
        self.rules = _rules(rules, house_rules)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._rng = Random()
        self._dealt = 0
        self._game: Game

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng, self._dealt = Random(int(seed)), 0
        players = len(self.possible_agents)
        first = self._dealt % players if self.rules.opener == "rotating" else 0
        self._game = deal(self.rules, players, self._rng, first)
        self._dealt += 1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[first]
        self._advance()

    def step(self, action: SupportsIndex | None) -> None:
        """Raises `ValueError` for a masked action, and the game is then unchanged."""
        if self._game.active is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, so its action can't be None")
        self._game.ask(self._game.active, *ask_of(action, self.view(self.agent_selection)))
        self._advance()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        return observe(view, on_turn=view.seat == self._game.active)

    def view(self, agent: str) -> SeatView:
        """All that the agent may know, for a bot of ours to play its seat, or to build other features from."""
        return seat_view(self._game, self.possible_agents.index(agent))

    def record(self) -> Record:
        """The game so far, with every card, as `gofish replay` reads it."""
        return record_of(self._game, self.possible_agents)

    def render(self) -> str | None:
        """The transcript for `ansi`. For `human`, prints the latest ask, and the result if there is one."""
        if self.render_mode is None:
            logger.warn("render() needs the environment to be made with a render_mode")
            return None
        lines = transcript(self.record())
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines[len(self._game.moves) :], sep="\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this wherever there is a `render`."""

    def _advance(self) -> None:
        """Select the next to ask or, at the end, pay out. The limit on asks is a rule, so it too is a termination."""
        if self._game.active is not None:
            self.agent_selection = self.possible_agents[self._game.active]
            return
        winners, players = self._game.winners(), len(self.agents)
        for seat, agent in enumerate(self.agents):
            share = (seat in winners) / len(winners) if winners else 1 / players
            self.rewards[agent] = (share * players - 1) / (players - 1)
            self.terminations[agent] = True
        self._accumulate_rewards()


def _rules(base: str | Rules, changes: dict[str, Any]) -> Rules:
    presets: dict[str, Rules] = {str(name): rules for name, rules in PRESETS.items()}
    if isinstance(base, str) and base.strip().lower() not in presets:
        raise ValueError(f"{base!r} is not a preset: choose from {', '.join(presets)}")
    rules = presets[base.strip().lower()] if isinstance(base, str) else base
    return msgspec.convert(msgspec.structs.asdict(rules) | changes, Rules)


def _observation_space() -> spaces.Dict:
    vector, mask = spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32), spaces.Box(0, 1, (ACTIONS,), np.int8)
    return spaces.Dict({"observation": vector, "action_mask": mask})
