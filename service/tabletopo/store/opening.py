"""Chooses the store that the settings name."""

from tabletopo.redis_settings import SENTINEL_PORT, parse_redis_url
from tabletopo.settings import Settings
from tabletopo.store.log import Store
from tabletopo.store.sqlite import SqliteStore


def open_store(settings: Settings) -> Store:
    """The store connects when it is first used, so this succeeds while Redis is down."""
    if not settings.redis_url:
        return SqliteStore(settings.data_dir)

    # Imported here, since the Redis client is slow to load.
    from tabletopo.store.redis import RedisStore
    from tabletopo.store.redis_primaries import AddressedPrimary, ClusterPrimaries, SentinelPrimary

    if settings.redis_cluster:
        return RedisStore(ClusterPrimaries(parse_redis_url(settings.redis_url)))
    if settings.redis_sentinel_service:
        primary = SentinelPrimary(
            parse_redis_url(settings.redis_url, SENTINEL_PORT),
            settings.redis_sentinel_service,
            settings.redis_sentinel_username,
            settings.redis_sentinel_password,
        )
        return RedisStore(primary)
    return RedisStore(AddressedPrimary(parse_redis_url(settings.redis_url)))
