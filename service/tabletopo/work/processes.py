"""Starting a work process, and the bounds that it sets on itself."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from tabletopo.settings import MEGABYTE

Result = TypeVar("Result")

COUNTS_PROCESSOR_TIME = sys.platform != "win32"
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def collect_seldom() -> None:
    """Rolls and geometry make many small objects and few cycles, and what is loaded by now lives for good."""
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)


def leave_signals_to_the_server() -> None:
    """Ctrl-C and a service manager signal the whole tree, while the server still has requests to finish."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)


@dataclass(frozen=True)
class ProcessSetup:
    """How every work process begins."""

    preload: str
    """A module that is imported once, by the process from which all the others are forked."""
    warm_up: Callable[[], object]
    megabytes: int

    def context(self) -> Any:
        """Forking from a loaded process replaces a killed one in milliseconds. Windows can only start afresh."""
        if sys.platform == "win32":
            return multiprocessing.get_context("spawn")
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([self.preload])
        return context

    def begin(self, niceness: int) -> None:
        leave_signals_to_the_server()
        threading.Thread(target=_exit_with_the_server, daemon=True).start()
        self.warm_up()
        collect_seldom()
        if sys.platform != "win32":
            os.nice(niceness)
        if sys.platform == "linux":
            _cap_memory(self.megabytes * MEGABYTE)


def within_processor_time(seconds: float, call: Callable[[], Result]) -> Result:
    """The system ends this process if the call takes longer, even in native code. Windows has no such timer."""
    if sys.platform == "win32":
        return call()
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return call()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def was_out_of_processor_time(exit_code: int) -> bool:
    return sys.platform != "win32" and exit_code == -signal.SIGPROF


def _exit_with_the_server() -> None:
    server = multiprocessing.parent_process()
    if server:
        server.join()
        os._exit(1)


def _cap_memory(size: int) -> None:
    import resource

    _, inherited = resource.getrlimit(resource.RLIMIT_DATA)
    if inherited != resource.RLIM_INFINITY:
        size = min(size, inherited)
    resource.setrlimit(resource.RLIMIT_DATA, (size, size))
    # Native code aborts when it runs out, and a core dump of that would fill the disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
