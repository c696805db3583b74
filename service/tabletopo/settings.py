"""What an operator can set. Each field is an environment variable, as `TABLETOPO_REDIS_URL` is `redis_url`."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tabletopo.limits import Limits
from tabletopo.links import BASE_URL
from tabletopo.redis_settings import RedisSettings

MEGABYTE = 1024 * 1024


def _folders(value: object) -> object:
    return tuple(filter(None, value.split(os.pathsep))) if isinstance(value, str) else value


class Settings(BaseSettings, RedisSettings, Limits):
    model_config = SettingsConfigDict(
        env_prefix="TABLETOPO_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("tabletopo"))
    """The folder of the SQLite file."""
    session_days: float = Field(30, gt=0, le=36_500)
    """How long a session lives after its last action."""
    saved_days: float = Field(400, gt=0, le=36_500)
    """How long a saved pack or board lives after its last use."""
    join_code_minutes: float = Field(60, gt=0, le=7 * 24 * 60)
    """How long a join code works."""
    quota: NonNegativeInt = 256 * MEGABYTE
    """Bytes in the live sessions, packs and boards that one address has stored. 0 is off."""
    tables: Annotated[tuple[Path, ...], NoDecode, BeforeValidator(_folders)] = ()
    """Folders of further packs, separated as in PATH."""
    public_url: str | None = Field(None, pattern=BASE_URL)
    """The service's public address, for QR codes."""
    rate_limit: NonNegativeInt = 1200
    """Costly calls a minute, for each client and worker. 0 is off."""
    trusted_proxies: str = ""
    """Addresses and networks, separated by commas, whose X-Forwarded-For is believed."""
    processes: PositiveInt = Field(default_factory=lambda: min(4, os.cpu_count() or 1))
    """Processes that build boards and draw files, for each worker and address."""
    process_memory: int = Field(1024, ge=128)
    """Megabytes that a work process may take. Only Linux enforces it."""
    deadline: float = Field(10, gt=0)
    """Seconds of processor time after which a job is stopped, unless it is priced at over a third of that."""
    answer_cache: PositiveInt = 16 * MEGABYTE
    """Bytes of seeded boards and files that a worker keeps."""
    session_cache: PositiveInt = 24 * MEGABYTE
    """Bytes of sessions that a worker keeps worked out."""
    queue: PositiveInt = 64
    """Costly calls that may wait or run at once in a worker, for each address. More get 503."""
    max_watchers: PositiveInt = 10_000
    """Long polls, streams and subscriptions open at once in a worker."""
    log_level: Literal["info", "warning", "error"] = "info"
    """`info` logs each request."""

    @property
    def limits(self) -> Limits:
        return Limits(**self.model_dump(include=set(Limits.model_fields)))

    @property
    def session_seconds(self) -> float:
        return timedelta(days=self.session_days).total_seconds()

    @property
    def saved_seconds(self) -> float:
        return timedelta(days=self.saved_days).total_seconds()
