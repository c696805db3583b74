"""What an operator can set. Each field is an environment variable, as `TABLETOPO_REDIS_URL` is `redis_url`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tabletopo.limits import Limits
from tabletopo.links import BASE_URL


def _folders(value: object) -> object:
    return tuple(filter(None, value.split(os.pathsep))) if isinstance(value, str) else value


def _redis_url(url: str) -> str:
    with suppress(ValueError):
        if (parts := urlsplit(url)).scheme in ("redis", "rediss", "unix") and parts.port != 0:
            return url
    raise ValueError("write it as redis://host:6379, rediss://host:6379 or unix:///path")


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(
        env_prefix="TABLETOPO_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    redis_url: Annotated[str, AfterValidator(_redis_url)] | None = Field(None, repr=False)
    """Keep sessions in this Redis. Without it they go to SQLite."""
    redis_cluster: bool = False
    """Whether that is a node of a Redis Cluster."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("tabletopo"))
    """The folder of the SQLite file."""
    session_days: float = Field(30, gt=0, le=36_500)
    """How long a session lives after its last action."""
    max_session_bytes: PositiveInt = 16 * 1024 * 1024
    """Bytes in a session's log."""
    tables: Annotated[tuple[Path, ...], NoDecode, BeforeValidator(_folders)] = ()
    """Folders of further packs, separated as in PATH."""
    public_url: str | None = Field(None, pattern=BASE_URL)
    """The service's public address, for QR codes."""
    rate_limit: NonNegativeInt = 1200
    """Costly calls a minute, for each client and worker. 0 is off."""
    trusted_proxies: str = ""
    """Addresses and networks, separated by commas, whose X-Forwarded-For is believed."""
    processes: PositiveInt = Field(default_factory=lambda: min(4, os.cpu_count() or 1))
    """Processes that build boards and draw files, for each worker."""
    queue: PositiveInt = 64
    """Costly calls that may wait or run at once in a worker. More get 503."""
    max_watchers: PositiveInt = 10_000
    """Long polls, streams and subscriptions open at once in a worker."""
    log_level: Literal["info", "warning", "error"] = "info"
    """`info` logs each request."""
