"""The settings that say where Redis is. A mistake in them is refused at the start, without asking any server."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

REDIS_PORT = 6379
SENTINEL_PORT = 26379

_FORM = "write it as redis://host:6379, rediss://host:6379 or unix:///path, and percent-encode the password"
_OPTIONS = {
    "client_name",
    "db",
    "health_check_interval",
    "max_connections",
    "password",
    "protocol",
    "retry_on_error",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_read_size",
    "socket_timeout",
    "timeout",
    "username",
}
"""What redis-py takes from a URL's query, but for those that would change how records are read."""
_POSITIVE_OPTIONS = ("max_connections", "socket_connect_timeout", "socket_read_size", "socket_timeout")


class Address(NamedTuple):
    host: str
    port: int


@dataclass(frozen=True)
class RedisUrl:
    addresses: list[Address]
    """Empty for a Unix socket."""
    options: dict[str, Any]
    """All else that the URL says, as arguments of redis-py's clients."""


def parse_redis_url(url: str, default_port: int = REDIS_PORT) -> RedisUrl:
    """Reads redis-py's URLs, with several hosts allowed. A ValueError never quotes the URL, which holds a password."""
    # Imported here, since it is slow to load and most commands have no Redis.
    from redis.asyncio.connection import parse_url

    try:
        parts = urlsplit(url)
    except ValueError:
        raise ValueError(_FORM) from None
    if not url.lower().startswith(("redis://", "rediss://", "unix://")) or parts.fragment:
        raise ValueError(_FORM)

    credentials, at_sign, hosts = parts.netloc.rpartition("@")
    options: dict[str, Any] = dict(parse_url(f"{parts.scheme}://{credentials}{at_sign}{parts.path}?{parts.query}"))
    options.pop("connection_class", None)
    if parts.scheme == "unix":
        if "path" not in options:
            raise ValueError(_FORM)
        _check_options({name: value for name, value in options.items() if name != "path"}, tls=False)
        return RedisUrl([], {"unix_socket_path": options.pop("path"), **options})

    addresses = [_address(host, default_port) for host in hosts.split(",")]
    if not re.fullmatch(r"/?\d*/?", parts.path):
        raise ValueError("only a database's number may follow the port, as in redis://host:6379/0")
    tls = parts.scheme == "rediss"
    _check_options(options, tls)
    return RedisUrl(addresses, {"ssl": tls, **options})


def _address(text: str, default_port: int) -> Address:
    try:
        parts = urlsplit(f"//{text}")
        host = parts.hostname or "localhost"
        port = default_port if parts.port is None else parts.port
        host.encode("idna")
    except ValueError:
        raise ValueError(_FORM) from None
    if port == 0 or re.search(r"\s", host):
        raise ValueError(_FORM)
    return Address(host, port)


def _check_options(options: dict[str, Any], tls: bool) -> None:
    tls_options = {name: value for name, value in options.items() if name.startswith("ssl_")}
    if options.keys() - tls_options.keys() - _OPTIONS:
        raise ValueError(f"it has an unknown option. The options are {', '.join(sorted(_OPTIONS))} and those for TLS")
    if options.get("protocol", 3) not in (2, 3):
        raise ValueError("its protocol must be 2 or 3")
    if options.get("db", 0) < 0:
        raise ValueError("its database's number cannot be negative")
    for name in _POSITIVE_OPTIONS:
        if not options.get(name, 1) > 0:
            raise ValueError(f"its {name} must be above 0")
    if tls:
        _check_tls(tls_options)
    elif tls_options:
        raise ValueError("its options for TLS need rediss://")


def _check_tls(options: dict[str, Any]) -> None:
    """Loads the certificates, which redis-py would do only at the first request."""
    from redis.asyncio import SSLConnection
    from redis.exceptions import RedisError

    try:
        SSLConnection(**options).ssl_context.get()
    except OSError as error:
        raise ValueError(f"its certificates or key cannot be loaded ({error.strerror})") from None
    except (TypeError, ValueError, RedisError):
        raise ValueError("one of its options for TLS is unknown, or has a wrong value") from None


class RedisSettings(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, hide_input_in_errors=True)

    redis_cluster: bool = False
    """Whether the URL names nodes of a Redis Cluster."""
    redis_sentinel_service: str | None = None
    """If set, the URL names Sentinels, and this is their name for the primary."""
    redis_sentinel_username: str | None = None
    """The user for the Sentinels themselves. The URL's is for Redis."""
    redis_sentinel_password: str | None = Field(None, repr=False)
    """The password for the Sentinels themselves."""
    # It comes last, so that its validator sees the others.
    redis_url: str | None = Field(None, repr=False, validate_default=True)
    """Keep sessions in this Redis. Without it they go to SQLite."""

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None, info: ValidationInfo) -> str | None:
        cluster = info.data.get("redis_cluster")
        sentinel = info.data.get("redis_sentinel_service")
        if cluster and sentinel:
            raise ValueError("it can name the nodes of a Cluster or Sentinels, but both are asked for")
        if url is None:
            if sentinel:
                raise ValueError("it must name the Sentinels")
            return None

        parsed = parse_redis_url(url)
        if (cluster or sentinel) and not parsed.addresses:
            raise ValueError("a Cluster or a Sentinel cannot be reached by a Unix socket")
        if len(parsed.addresses) > 1 and not (cluster or sentinel):
            raise ValueError("several hosts need TABLETOPO_REDIS_CLUSTER or TABLETOPO_REDIS_SENTINEL_SERVICE")
        if cluster and parsed.options.get("db"):
            raise ValueError("a Cluster has only database 0")
        for name in ("ssl_ca_path", "ssl_password"):
            if cluster and name in parsed.options:
                raise ValueError(f"{name} cannot be used with a Cluster")
        return url
