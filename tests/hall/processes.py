"""Looking at a server's work processes from outside."""

from contextlib import suppress
from pathlib import Path

from tests.servers import eventually

LONG_JOB = "/v1/layouts?theme=jungle&width=240&depth=240&rolls=100&balance=true&seed={}"
"""It takes several seconds."""
TICKS_INTO_A_JOB = 20
"""Hundredths of a second of processor time, which no process spends while it waits."""


def ticks(server):
    """The processor time that each work process has used."""
    used = {}
    for pid in server.children():
        with suppress(FileNotFoundError, ProcessLookupError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            used[pid] = int(fields[11]) + int(fields[12])
    return used


def at_work(server, before):
    """The processes that have begun a long job since `ticks` gave `before`."""
    return [pid for pid, used in ticks(server).items() if used - before.get(pid, 0) > TICKS_INTO_A_JOB]


def wait_until_at_work(server, before):
    return eventually(lambda: at_work(server, before))
