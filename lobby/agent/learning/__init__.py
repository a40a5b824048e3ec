"""Go Fish for reinforcement learning. It needs the `learning` extra.

`env` makes a PettingZoo environment, and `as_strategy` lets a policy trained in it play in the league or on a server.
"""

from lobby.agent.learning.adapter import Policy, as_strategy
from lobby.agent.learning.encoding import ACTIONS, FIELDS, WANTED, Observation, action_of, ask_of, observe, unpack
from lobby.agent.learning.environment import GoFishEnv, env

__all__ = [
    "ACTIONS",
    "FIELDS",
    "WANTED",
    "GoFishEnv",
    "Observation",
    "Policy",
    "action_of",
    "as_strategy",
    "ask_of",
    "env",
    "observe",
    "unpack",
]
