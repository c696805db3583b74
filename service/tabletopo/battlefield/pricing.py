"""What it costs to judge a caller's layout. A unit of work is about a microsecond of CPU."""

from math import comb

from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.intricate import is_intricate_path
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.play.pricing import play_work
from tabletopo.faults import MOST_FAULTS

WORK_PER_LAYOUT = 5_000
WORK_PER_PIECE_OR_TRAIL = 500
WORK_PER_PART_OR_CROSSING = 250
"""Each gets its traits and its outline, and is tested against every line of sight."""
WORK_PER_POINT = 2.5
WORK_PER_WALL_POINT = 12
"""More, for a point of a wall: it makes two corners of an outline, and is measured from the rim."""
WORK_PER_INTRICATE_POINT = 7
"""More, for a point of an intricate shape, which is widened a few edges at a time."""
WORK_PER_INTRICATE_OVERLAP = 5_000
"""Any two intricate pieces or parts may overlap, until the referee has found as many faults as it can list."""
MOST_WORK = 4_000_000
"""The slowest layouts that fit in a request take about this long. So any layout can be judged and drawn within a
request's budget."""


def judging_work(layout: Layout) -> float:
    """The units of work to list a layout's faults and measure it. It must be within the limits on points."""
    parts = [part for piece in layout.pieces for part in piece.parts]
    crossings = [crossing for piece in layout.pieces for crossing in piece.crossings]
    piece_paths = _piece_paths(layout)
    other_paths = [zone.outline for zone in layout.zones] + [trail.path for trail in layout.trails]
    intricate_in_pieces = [path for path in piece_paths if is_intricate_path(path)]
    intricate = intricate_in_pieces + [path for path in other_paths if is_intricate_path(path)]

    work: float = WORK_PER_LAYOUT
    work += WORK_PER_PIECE_OR_TRAIL * (len(layout.pieces) + len(layout.trails))
    work += WORK_PER_PART_OR_CROSSING * (len(parts) + len(crossings))
    work += WORK_PER_POINT * sum(len(path) for path in piece_paths + other_paths)
    work += WORK_PER_WALL_POINT * sum(len(part.path) for part in parts if part.path)
    work += WORK_PER_INTRICATE_POINT * sum(len(path) for path in intricate)
    work += WORK_PER_INTRICATE_OVERLAP * min(MOST_FAULTS, comb(len(intricate_in_pieces), 2))
    scenarios = 1 + len(layout.play.other_scenarios) if layout.play else 1
    work += scenarios * play_work(layout.board, layout.pieces, layout.zones)
    return min(MOST_WORK, work)


def _piece_paths(layout: Layout) -> list[Points]:
    """Each outline and centre line of a piece or a part that the referee reads."""
    paths: list[Points | None] = []
    for piece in layout.pieces:
        paths += [piece.outline, piece.path]
        paths += [part.path or part.outline for part in piece.parts]
    return [path for path in paths if path]
