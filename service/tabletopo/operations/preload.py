"""Imported only by the process from which work processes are forked, so that each begins with all this done."""

from contextlib import suppress

from pydantic import ValidationError

import tabletopo.operations.registry  # noqa: F401
from tabletopo.faults import Refusal
from tabletopo.operations.warming import draw_small_boards
from tabletopo.settings import Settings
from tabletopo.work.processes import collect_seldom, leave_signals_to_the_server

leave_signals_to_the_server()
# The environment need not be what the server was given, and the server reports any fault in its own settings.
with suppress(ValidationError, Refusal):
    draw_small_boards(Settings())
collect_seldom()
