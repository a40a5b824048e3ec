"""Improves a policy from the games that it played, by advantage actor-critic.

The reward is the learner's books less the other players' mean. An ask's advantage is how much better the game then
went than the critic expected, and the policy moves toward the asks with the higher advantages.
"""

import numpy as np
from numba import njit

from tuning.experience import Experience
from tuning.model import Model, Policy
from tuning.table import MAX_RANKS, NOBODY

TRACE = 0.85
"""The λ of generalised advantage estimation: at 0 an ask is judged by the critic alone, and at 1 by the result."""
OWN_CREDIT = 0.2
"""How much of the credit for other ranks an ask keeps to itself. See `_policy_gradient`."""
CRITIC_RATE, TRUST_RATE = 0.7, 3
"""As multiples of the policy's."""


def learn(policy: Policy, critic: Model, tables: np.recarray, log: Experience, rate: float, entropy: float) -> None:
    """One step for each model. `entropy` is the reward for keeping the policy's choices open."""
    owners = tables.booked_by[log.table]
    lost = -1 / (tables.players[log.table, None] - 1)
    results = np.where(owners == log.seat[:, None], 1, np.where(owners == NOBODY, 0, lost))
    expected = results.copy()
    expected[log.in_play] = critic.scores(log.critic_inputs)
    errors = _errors(log.table, expected, results)

    critic.ascend(log.critic_inputs, errors[log.in_play], rate * CRITIC_RATE)
    policy.ascend(log.features, _policy_gradient(log, errors, entropy), rate)
    policy.correct_trust(log.clue_errors, rate * TRUST_RATE)


@njit
def _errors(table: np.ndarray, expected: np.ndarray, results: np.ndarray) -> np.ndarray:
    """For each decision and rank, the λ-return less what the critic expected."""
    errors = np.empty_like(expected)
    for row in range(len(table) - 1, -1, -1):
        is_last = row == len(table) - 1 or table[row + 1] != table[row]
        for rank in range(MAX_RANKS):
            later = results[row, rank] if is_last else expected[row + 1, rank] + TRACE * errors[row + 1, rank]
            errors[row, rank] = later - expected[row, rank]
    return errors


@njit
def _policy_gradient(log: Experience, errors: np.ndarray, entropy: float) -> np.ndarray:
    """How much each choice's score should rise.

    Most of a game's luck is in ranks that an ask never touched. What became of such a rank would have been much the
    same after any other ask with the same outcome, so all of those asks share the credit for it, and the luck cancels.
    """
    chances, ranks, outcomes = log.chance, log.rank, log.outcome
    wanted, surprise = np.zeros_like(chances), -np.log(chances + 1e-30)
    for row, start in enumerate(log.first_choice):
        end = log.first_choice[row + 1] if row + 1 < len(log.first_choice) else len(chances)
        chosen, advantage, mean_surprise = log.chosen[row], errors[row].sum(), 0.0
        for choice in range(start, end):
            mean_surprise += chances[choice] * surprise[choice]
        for choice in range(start, end):
            wanted[choice] = chances[choice] * (entropy * (surprise[choice] - mean_surprise) - advantage)
        for rank in range(MAX_RANKS):
            error = errors[row, rank]
            if rank == ranks[chosen]:
                wanted[chosen] += error
            elif error:
                wanted[chosen] += OWN_CREDIT * error
                alike = 0.0
                for choice in range(start, end):
                    alike += chances[choice] * (outcomes[choice] == outcomes[chosen] and ranks[choice] != rank)
                for choice in range(start, end):
                    if outcomes[choice] == outcomes[chosen] and ranks[choice] != rank:
                        wanted[choice] += (1 - OWN_CREDIT) * error * chances[choice] / alike
    return wanted
