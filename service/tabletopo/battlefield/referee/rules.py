"""The id of every rule that the referee or a set-up can find broken. Released ids never change."""

from enum import Enum, StrEnum
from typing import Self


class Subject(Enum):
    """What a rule is about. The value heads its section of the manual."""

    FORM = "Kinds, ids and outlines"
    PIECE = "Any piece"
    AREA = "Areas and bands"
    LINE = "Lines"
    CROSSING = "Crossings"
    PART = "Parts"
    TRAIL = "Trails"
    OBJECTIVE = "Objectives"
    BOARD = "The whole board"
    TURN = "Turns of a set-up"
    OPTIONS = "Options and stock"


class Rule(StrEnum):
    """A rule's id, as in a fault's `rule`, with its subject and a sentence on what it demands."""

    subject: Subject
    demand: str

    def __new__(cls, rule_id: str, subject: Subject, demand: str) -> Self:
        member = str.__new__(cls, rule_id)
        member._value_ = rule_id
        member.subject = subject
        member.demand = demand
        return member

    UNKNOWN_KIND = ("unknown-kind", Subject.FORM, "Every piece, part and crossing is of a kind that the theme has.")
    DUPLICATE_ID = (
        "duplicate-id",
        Subject.FORM,
        "No two pieces or trails share an id, nor do two objectives, and no id is the name of an edge.",
    )
    OUTLINE = (
        "outline",
        Subject.FORM,
        "An outline encloses some ground and does not cross itself. A line, and nothing else, has a path and a width; "
        "its path does not cross itself, and its outline follows that path.",
    )

    ON_BOARD = ("on-board", Subject.PIECE, "Every piece and trail lies wholly on the board.")
    VARIANT = (
        "variant",
        Subject.PIECE,
        "A piece has one of its kind's variants, if there are any. In a set-up it is one that the dice allow.",
    )
    OVERLAP = (
        "overlap",
        Subject.PIECE,
        "Pieces do not overlap, except on a band, at a bridge, or where a line ends at a piece that it may end at. "
        "A road may run on into that piece, clear of its buildings.",
    )
    PIECE_DISTANCE = (
        "piece-distance",
        Subject.PIECE,
        "Two pieces are as far apart as the kind of either demands, unless they abut and their kinds may.",
    )

    SIZE = (
        "size",
        Subject.AREA,
        "An area is as far across as its kind allows, and round if it must be. A band has its kind's width.",
    )
    AGAINST_EDGE = (
        "against-edge",
        Subject.AREA,
        "A piece that belongs against an edge has at least 2 in of its rim on one.",
    )
    IN_ZONE = ("in-zone", Subject.AREA, "A piece that is barred from the deployment zones stays outside both.")
    EDGE_DISTANCE = ("edge-distance", Subject.AREA, "An area keeps its kind's distance from the board's edges.")
    ZONE_DISTANCE = ("zone-distance", Subject.AREA, "An area keeps its kind's distance from both deployment zones.")
    BARRIER = (
        "barrier",
        Subject.AREA,
        "Like areas that stand less than 1 in apart measure no more across, together, than their kind allows.",
    )
    ANCHOR = (
        "anchor",
        Subject.AREA,
        "A band surrounds a piece of a kind that it may, which no other band of its kind surrounds.",
    )

    WIDTH = ("width", Subject.LINE, "A line is as wide as its kind allows.")
    LENGTH = ("length", Subject.LINE, "A line is as long as its kind allows, measured along its path.")
    ENDS = ("ends", Subject.LINE, "A line's ends lie on the edges or pieces that its kind calls for.")
    CONSENT = (
        "consent",
        Subject.LINE,
        "A line longer than half the board's longest edge has both players' consent, if its kind needs that.",
    )

    CROSSING_COUNT = (
        "crossing-count",
        Subject.CROSSING,
        "A line has as many crossings as its kind and length call for. Those of roads do not count.",
    )
    CROSSING_KIND = (
        "crossing-kind",
        Subject.CROSSING,
        "A crossing is of a kind that its line, or the road that it carries, allows.",
    )
    CROSSING_SITE = (
        "crossing-site",
        Subject.CROSSING,
        "A crossing lies on the centre line, as far from the ends and from other crossings as its line calls for, and "
        "at the midpoint if it must be. One that carries a road lies where that road crosses.",
    )

    PARTS = (
        "parts",
        Subject.PART,
        "A piece has the kinds and numbers of parts that it should, within its outline and laid out as its kind says.",
    )
    WALL_LENGTH = ("wall-length", Subject.PART, "A piece's walls together are no longer than its kind allows.")
    WALL_GAP = ("wall-gap", Subject.PART, "Walls that must have gaps leave one of at least 1 in on every side.")

    TRAIL_SOURCE = (
        "trail-source",
        Subject.TRAIL,
        "A trail leaves a piece on the board, in a theme with trails. In a set-up that piece still owes it.",
    )
    TRAIL_WIDTH = ("trail-width", Subject.TRAIL, "A trail has the theme's width.")
    TRAIL_PATH = ("trail-path", Subject.TRAIL, "A trail does not cross itself.")
    TRAIL_START = (
        "trail-start",
        Subject.TRAIL,
        "A trail starts on its source. From a line, it starts at a crossing, on a bank that has no other.",
    )
    TRAIL_RETURN = (
        "trail-return",
        Subject.TRAIL,
        "A trail does not run back through its source, or end on it or on another of its trails.",
    )
    TRAIL_END = ("trail-end", Subject.TRAIL, "A trail reaches the edge, piece or trail that it leads to.")
    TRAIL_LENGTH = (
        "trail-length",
        Subject.TRAIL,
        "A trail is as long as the theme allows, from leaving its source to first touching its destination.",
    )
    TRAIL_DESTINATION = ("trail-destination", Subject.TRAIL, "No two trails from one piece lead to the same place.")
    TRAIL_CROSSING = (
        "trail-crossing",
        Subject.TRAIL,
        "A trail passes over a line that bars trails only at a crossing.",
    )
    TRAIL_CLEARANCE = (
        "trail-clearance",
        Subject.TRAIL,
        "A trail keeps the theme's distance from each piece that bars trails, except at its own ends.",
    )
    TRAIL_OVERLAP = (
        "trail-overlap",
        Subject.TRAIL,
        "A trail runs on another for no longer than the theme allows. Version 1 of the jungle sets no limit.",
    )

    OBJECTIVE = (
        "objective",
        Subject.OBJECTIVE,
        "An objective lies on the board, and not on impassable ground. For a control point, that holds for all of it.",
    )
    CONTROL_POINT_COUNT = (
        "control-point-count",
        Subject.OBJECTIVE,
        "There are as many control points as the scenario's dice can show.",
    )
    CONTROL_POINT_SPACING = (
        "control-point-spacing",
        Subject.OBJECTIVE,
        "No two control points are nearer than the scenario allows, and none is too far from the nearest other.",
    )
    CONTROL_POINT_CENTRE = (
        "control-point-centre",
        Subject.OBJECTIVE,
        "One control point is as near the board's centre as can be, and one is far from both zones. In a set-up the "
        "first is both.",
    )
    CONTROL_POINT_ZONE = (
        "control-point-zone",
        Subject.OBJECTIVE,
        "Each zone has a control point near it. In a set-up the last ones go to any zone that has none.",
    )

    ZONES = (
        "zones",
        Subject.BOARD,
        "The deployment zones, if there are any, are two. Each lies on the board and is at least 1 in deep, and they "
        "do not overlap.",
    )
    ZONES_APART = (
        "zones-apart",
        Subject.BOARD,
        "A theme's own zones are as far apart as it demands, or as the board allows.",
    )
    TRAIL_COUNT = (
        "trail-count",
        Subject.BOARD,
        "A piece has as many trails as its dice can show. A line whose crossings owe trails has one from each bank of "
        "each. In a set-up the count is the one rolled.",
    )
    PIECE_COUNT = (
        "piece-count",
        Subject.BOARD,
        "In a theme with a quota, the board has as many pieces as the dice can show.",
    )
    QUOTA = ("quota", Subject.BOARD, "In a theme with a quota, there are more pieces of each kind than of the next.")
    KIND_COUNT = (
        "kind-count",
        Subject.BOARD,
        "The board has as many pieces of each kind as the theme's counts or its fixed list call for.",
    )
    IMPASSABLE_COVER = (
        "impassable-cover",
        Subject.BOARD,
        "Impassable pieces cover no more of the board than the theme allows.",
    )
    PARTED = ("parted", Subject.BOARD, "Where the theme says so, a model 2 in wide can walk from zone to zone.")
    EMPTY_QUARTER = (
        "empty-quarter",
        Subject.BOARD,
        "Where the theme says so, a piece reaches into each quarter of the board.",
    )
    JUNGLE_COVER = (
        "jungle-cover",
        Subject.BOARD,
        "The theme's ground, such as jungle, covers a share of the board within the theme's range.",
    )

    PHASE = ("phase", Subject.TURN, "An action is the one that the set-up is waiting for.")
    KIND = ("kind", Subject.TURN, "A player places a kind that the roll, the quota and the stock allow.")
    NO_ROOM = ("no-room", Subject.TURN, "A piece that is due is placed wherever there is room for it, and only there.")
    TRAIL_ROUTE = ("trail-route", Subject.TURN, "A trail that the server is to route has a way to the place asked for.")
    TRAIL_WAIVED = ("trail-waived", Subject.TURN, "A trail is left out only where none fits.")
    UNDO = ("undo", Subject.TURN, "A seat undoes only its own last placement, and only until the next roll.")

    LIMIT = (
        "limit",
        Subject.OPTIONS,
        "The board's size, its rolls and the depth of its zones are within the service's and the theme's limits.",
    )
    UNKNOWN_ID = ("unknown-id", Subject.OPTIONS, "The stock lists only kinds that the theme has.")
    STOCK = (
        "stock",
        Subject.OPTIONS,
        "The stock lists pieces in legal sizes, and a board has no more crossings than it.",
    )
    STOCK_SHORTFALL = ("stock-shortfall", Subject.OPTIONS, "The stock can supply every piece that the board needs.")
