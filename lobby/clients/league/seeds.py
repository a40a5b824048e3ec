"""Derives the seed of each of a league's random generators from the league's own.

A generator's seed can be worked out from its state or its output, and a competitor sees some of both. So each one is a
keyed hash, which says nothing about the league's seed or about any other generator.
"""

import hmac


def derive(seed: int, *purpose: object) -> int:
    return int.from_bytes(hmac.digest(str(seed).encode(), repr(purpose).encode(), "sha256"))
