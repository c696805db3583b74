"""Each connection is an open file. Out of them, the event loop resets new connections and tells nobody."""

import asyncio
import os
import sys
from contextlib import suppress

from tabletopo.api.telemetry import Telemetry

WANTED_FILES = 65_536
NEARLY_ALL = 0.9
SECONDS_BETWEEN_COUNTS = 5
OWN_FILES = "/dev/fd"


def raise_file_limit() -> int | None:
    """Lift the usual 1,024 as far as the system allows, and give the limit. Windows has none."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
    if soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


async def warn_when_short_of_files(most: int, telemetry: Telemetry) -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_COUNTS)
        try:
            open_files = len(await asyncio.to_thread(os.listdir, OWN_FILES))
        except OSError:
            # Counting takes a file too.
            open_files = most
        if open_files >= NEARLY_ALL * most:
            telemetry.short_of_files(open_files, most)
