"""All that differs between the embedded profile and the scaled one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from admiralty import service_urls


@dataclass(frozen=True)
class Profile:
    scaled: bool
    database: dict[str, Any]
    channel_layer: dict[str, Any]
    broker_url: str
    broker_options: dict[str, Any]


def choose(data_dir: Path, database_url: str, redis_url: str, redis_prefix: str) -> Profile:
    if database_url and redis_url:
        return _scaled(database_url, redis_url, redis_prefix)
    if database_url or redis_url:
        given, missing = ("DATABASE", "REDIS") if database_url else ("REDIS", "DATABASE")
        raise ImproperlyConfigured(
            f"{given}_URL is set but {missing}_URL is not. Set both to run on PostgreSQL and "
            "Redis, or neither to run without services."
        )
    return _embedded(data_dir)


def _embedded(data_dir: Path) -> Profile:
    return Profile(
        scaled=False,
        database={
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / "admiralty.sqlite3",
            "OPTIONS": {
                # Writers queue at BEGIN; a deferred transaction would fail when it came to write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # FULL, because a power cut must not lose accepted orders.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        },
        channel_layer={"BACKEND": "admiralty.channel_layer.ThreadSafeChannelLayer"},
        # Nothing reads it. `serve` has its own lanes, and its sweeper finds other commands' work.
        broker_url="memory://localhost/",
        broker_options={},
    )


def _scaled(database_url: str, redis_url: str, prefix: str) -> Profile:
    database = service_urls.database_settings(database_url)
    redis_url = service_urls.redis_url(redis_url)
    database["CONN_HEALTH_CHECKS"] = True
    pool = {"min_size": 1, "max_size": 10, "timeout": 10}
    # Left to itself it waits twice as long after each failure, and so doubles an outage.
    database.setdefault("OPTIONS", {})["pool"] = pool | {"reconnect_timeout": 4}
    return Profile(
        scaled=True,
        database=database,
        # The pub/sub layer keeps its sockets through a restart of Redis; the default one does not.
        channel_layer={
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [redis_url], "prefix": prefix},
        },
        broker_url=redis_url,
        # A worker dies of acknowledging a task over a lost connection, and a hint needs no receipt.
        broker_options={"global_keyprefix": f"{prefix}:", "ack_emulation": False},
    )
