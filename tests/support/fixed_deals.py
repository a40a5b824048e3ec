"""The real application, but with the same deal, opener and bots' asks in every run. Codes and secrets stay random.

A browser test can't allow for every deal, such as one that starts with a book. TEST_DEAL_SEED picks another.
"""

import os
from random import Random, SystemRandom

from gofish_site.asgi import application
from lobby.core.room import play
from lobby.realtime.worker import consumer

__all__ = ["application"]
SEED = os.environ.get("TEST_DEAL_SEED", "0")


class FixedChoices(SystemRandom):
    """Each call starts from the seed again, so no test depends on those that ran before it."""

    def shuffle(self, cards):
        Random(SEED).shuffle(cards)

    def sample(self, population, k):
        return Random(SEED).sample(population, k)

    def choice(self, options):
        return Random(SEED).choice(options)

    def randrange(self, stop):
        return Random(SEED).randrange(stop)


def seeded_by_the_turn_alone(salt_and_turn):
    return Random(f"{SEED} {salt_and_turn.split()[-1]}")


consumer.SystemRandom = FixedChoices
play.Random = seeded_by_the_turn_alone
