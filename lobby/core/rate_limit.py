"""Rate limits as token buckets. The caller gives the time, in milliseconds."""

from collections import OrderedDict
from math import ceil
from typing import NamedTuple

MAX_BUCKETS = 100_000


class Rate(NamedTuple):
    burst: int
    per_second: float


class TokenBucket:
    __slots__ = ("_at", "_level", "_rate")

    def __init__(self, rate: Rate, now: int) -> None:
        self._rate = rate
        self._level = float(rate.burst)
        self._at = now

    def add(self, amount: float, now: int) -> float:
        """Returns the new level, which is negative when more has been spent than was allowed."""
        refill = max(0, now - self._at) * self._rate.per_second / 1000
        self._level = min(self._rate.burst, min(self._rate.burst, self._level + refill) + amount)
        self._at = now
        return self._level


class RateLimiter:
    """A bucket for each key that has spent anything lately."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def allows(self, key: str, now: int) -> bool:
        return key not in self._buckets or self._buckets[key].add(0, now) >= 1

    def allowed_from(self, key: str, now: int) -> int:
        """0 if it is allowed already."""
        if self.allows(key, now):
            return 0
        return now + ceil((1 - self._buckets[key].add(0, now)) * 1000 / self._rate.per_second)

    def spend(self, key: str, now: int, amount: float = 1) -> None:
        if key in self._buckets:
            self._buckets.move_to_end(key)
        else:
            self._forget_some(now)
            self._buckets[key] = TokenBucket(self._rate, now)
        self._buckets[key].add(-amount, now)

    def _forget_some(self, now: int) -> None:
        """A full bucket is the same as none. Looking at two for each new one needs no pause to sweep them all."""
        for _ in range(min(2, len(self._buckets))):
            key, bucket = self._buckets.popitem(last=False)
            if bucket.add(0, now) < self._rate.burst and len(self._buckets) + 1 < MAX_BUCKETS:
                self._buckets[key] = bucket
