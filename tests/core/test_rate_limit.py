"""A rate limiter's memory is bounded, and what it forgets makes no difference."""

from hypothesis import given
from hypothesis import strategies as st

from lobby.core import rate_limit
from lobby.core.rate_limit import Rate, RateLimiter, TokenBucket

RATE = Rate(burst=3, per_second=1)


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.integers(0, 8))))
def test_it_allows_what_buckets_that_were_kept_for_ever_would(requests):
    limiter, kept, now = RateLimiter(RATE), {}, 0
    for key, quarter_seconds in requests:
        now += quarter_seconds * 250
        bucket = kept.setdefault(key, TokenBucket(RATE, now))
        assert limiter.allows(key, now) == (bucket.add(0, now) >= 1)
        limiter.spend(key, now)
        bucket.add(-1, now)


def test_a_crowd_that_has_gone_is_forgotten_as_others_come_but_a_debt_is_not():
    limiter = RateLimiter(RATE)
    limiter.spend("debtor", 0, amount=10_000)
    for number in range(500):
        limiter.spend(f"crowd {number}", 0)
    for second in range(1, 1000):
        limiter.spend(f"later {second}", second * 1000)
    assert len(limiter._buckets) <= 3
    assert not limiter.allows("debtor", 1_000_000)


def test_there_are_never_more_buckets_than_the_limit(monkeypatch):
    monkeypatch.setattr(rate_limit, "MAX_BUCKETS", 10)
    limiter = RateLimiter(RATE)
    for number in range(50):
        limiter.spend(str(number), 0, amount=3)
    assert len(limiter._buckets) == 10
    assert not limiter.allows("49", 0)
