"""Rate limits as token buckets. The caller gives the time, in milliseconds."""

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
        self._buckets: dict[str, TokenBucket] = {}

    def allows(self, key: str, now: int) -> bool:
        return key not in self._buckets or self._buckets[key].add(0, now) >= 1

    def allowed_from(self, key: str, now: int) -> int:
        """0 if it is allowed already."""
        if self.allows(key, now):
            return 0
        return now + ceil((1 - self._buckets[key].add(0, now)) * 1000 / self._rate.per_second)

    def spend(self, key: str, now: int, amount: float = 1) -> None:
        bucket = self._buckets.pop(key, None) or TokenBucket(self._rate, now)
        bucket.add(-amount, now)
        self._buckets[key] = bucket
        if len(self._buckets) > MAX_BUCKETS:
            del self._buckets[next(iter(self._buckets))]

    def forget_full(self, now: int) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if bucket.add(0, now) < self._rate.burst}
