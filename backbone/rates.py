"""Counting requests a minute: in Redis on the scaled profile, so that all processes agree."""

import logging
from functools import cache
from math import ceil
from threading import Lock
from time import monotonic

from django.conf import settings
from redis import Redis, RedisError

from backbone.errors import TooMany

logger = logging.getLogger(__name__)

MINUTE = 60
REDIS_TIMEOUT_SECONDS = 0.25
REDIS_REST_SECONDS = 5  # after a failure, so that an outage does not delay every request


class Counts:
    """A key's minute starts at its first use. While Redis is down, each process counts alone."""

    def __init__(self, redis: Redis | None = None, prefix: str = "") -> None:
        self._redis, self._prefix = redis, prefix
        self._redis_rests_until = 0.0
        self._lock = Lock()
        self._own: dict[str, tuple[int, float]] = {}  # uses and end, the earliest end first

    def add(self, key: str) -> tuple[int, float]:
        """The uses in this minute, and the seconds that are left of it."""
        own = self._add_here(key)
        return self._add_in_redis(key) or own

    def _add_here(self, key: str) -> tuple[int, float]:
        with self._lock:
            now = monotonic()
            while self._own and self._own[oldest := next(iter(self._own))][1] <= now:
                del self._own[oldest]
            uses, end = self._own.get(key, (0, now + MINUTE))
            self._own[key] = uses + 1, end
        return uses + 1, end - now

    def _add_in_redis(self, key: str) -> tuple[int, float] | None:
        if self._redis is None or monotonic() < self._redis_rests_until:
            return None
        key, batch = f"{self._prefix}:rate:{key}", self._redis.pipeline()
        batch.set(key, 0, ex=MINUTE, nx=True)
        batch.incr(key)
        batch.pttl(key)
        try:
            _, uses, milliseconds = batch.execute()
        except RedisError:
            self._redis_rests_until = monotonic() + REDIS_REST_SECONDS
            logger.warning("Redis does not answer, so this process counts requests alone")
            return None
        return uses, milliseconds / 1000


@cache
def counts() -> Counts:
    if not settings.RATES_REDIS_URL:
        return Counts()
    redis = Redis.from_url(
        settings.RATES_REDIS_URL,
        socket_timeout=REDIS_TIMEOUT_SECONDS,
        socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
    )
    return Counts(redis, settings.REDIS_PREFIX)


def spend(key: str, a_minute: int) -> None:
    """Raises `TooMany` once the key has been used `a_minute` times. 0 is no limit."""
    if not a_minute:
        return
    uses, left = counts().add(key)
    if uses > a_minute:
        seconds = min(MINUTE, max(1, ceil(left)))
        limit = f"The limit is {a_minute} requests a minute."
        raise TooMany(f"{limit} Try again in {seconds} s.", seconds)
