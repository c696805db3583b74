"""Sets up a table from the words of a sheet, as a person would. It sees no layout, and uses none of the service."""

import math
import re
from dataclasses import dataclass, field

import shapely
from shapely import LineString, Point, Polygon, affinity
from shapely.ops import nearest_points

NUMBER = r"(?:\d+(?:\.\d+)?[¼½¾]?|[¼½¾])"
READING = rf"\b[NESW] {NUMBER}"
WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
HEADINGS = ("Scenario: ", "Zones and objectives", "Deviations", "Rules", "How it plays", "Tabletopo")


@dataclass
class Table:
    width: float
    depth: float
    inches_per_unit: float
    areas: dict = field(default_factory=dict)
    """By id, a polygon. None for a turned piece whose shape only the picture gives."""
    lines: dict = field(default_factory=dict)
    crossings: dict = field(default_factory=dict)
    """By the id of their line."""
    objectives: dict = field(default_factory=dict)
    zones: list = field(default_factory=list)
    entries: dict = field(default_factory=dict)
    """By id, the heading and the instructions."""

    def inches(self, figure):
        return number(figure) * self.inches_per_unit

    def coordinate(self, reading):
        """Which axis, and where on it."""
        inches = self.inches(reading[2:])
        return {"W": (0, inches), "E": (0, self.width - inches), "N": (1, inches), "S": (1, self.depth - inches)}[
            reading[0]
        ]

    def point(self, words):
        readings = re.findall(READING, words)
        readings += [f"{edge.upper()} 0" for edge in re.findall(r"\b([nesw])(?:orth|ast|outh|est)\b", words.lower())]
        by_axis = dict(map(self.coordinate, readings))
        return by_axis[0], by_axis[1]


def number(figure):
    return float(figure.rstrip("¼½¾") or 0) + ("¼½¾".find(figure[-1]) + 1) / 4


def set_up(printed):
    """`printed` is every line of text on a sheet, in order."""
    width, depth, units = re.search(rf"({NUMBER}) × ({NUMBER}) (in|cm)\b", " ".join(printed)).groups()
    per_unit = 1 if units == "in" else 1 / 2.54
    table = Table(number(width) * per_unit, number(depth) * per_unit, per_unit)
    table.entries = _entries(printed)
    for name, (heading, words) in table.entries.items():
        if name.startswith("t") or words.startswith("All round"):
            continue
        if words.startswith("a: "):
            table.lines[name] = LineString(_lettered(table, words))
            table.crossings[name] = [
                _crossing(table, name, at) for at in re.findall(r"\. [^.:]+ at (.+?)(?=\.\D|\.$)", words)
            ]
        else:
            table.areas[name] = _area(table, heading, words)
    _lay_trails(table)
    _mark_scenario(table, " ".join(printed))
    return table


def _entries(printed):
    entries = {}
    for line in printed[printed.index("Put down") + 1 :] if "Put down" in printed else ():
        if line.startswith(HEADINGS):
            break
        if re.match(r"[pt]\d+[a-z]* [A-Z0-9]", line):
            name = line.split()[0]
            entries[name] = line
        else:
            entries[name] += f" {line}"
    opening = r" (?=a: |Rim |From |All round |[A-Z][a-z-]+ (?:corner|tip) [NESW] )"
    return {name: tuple(re.split(opening, words, maxsplit=1)) for name, words in entries.items()}


def _lettered(table, words):
    return [table.point(place) for place in re.findall(rf"\b[a-e]: ((?:\w+ edge|{READING}), {READING})", words)]


def _crossing(table, name, words):
    if "," in words:
        return Point(table.point(words))
    axis, at = table.coordinate(words)
    tape = LineString([(at, -1), (at, 999)] if axis == 0 else [(-1, at), (999, at)])
    return nearest_points(table.lines[name], tape)[0]


def _size(table, heading):
    if typed := re.search(r"([\d.]+) x ([\d.]+)", heading):
        return float(typed[1]), float(typed[2])
    size = re.search(rf"({NUMBER})(?: × ({NUMBER}))? (?:in|cm)", heading)
    return table.inches(size[1]), table.inches(size[2] or size[1])


def _area(table, heading, words):
    length, breadth = _size(table, heading)
    first, second, *third = re.findall(READING, words)
    x, y = table.point(f"{first}, {second}")
    landmark = words.split()[0].lower()
    if third:
        return _turned(table, (x, y), landmark, length, breadth, third[0], words)
    across, down = (breadth, length) if "Lies north to south" in words else (length, breadth)
    is_west, is_north = (
        (first[0] == "W", second[0] == "N") if landmark == "rim" else ("west" in landmark, "north" in landmark)
    )
    centre = x + (across if is_west else -across) / 2, y + (down if is_north else -down) / 2
    if " tip " in words:
        east, south = WAYS[landmark]
        centre = x - east * across / 2, y - south * down / 2
    elif landmark == "marked":
        return None
    unit = shapely.box(-0.5, -0.5, 0.5, 0.5) if " corner " in words else Point(0, 0).buffer(0.5)
    return affinity.translate(affinity.scale(unit, across, down), *centre)


def _turned(table, start, landmark, length, breadth, reading, words):
    """Swing it about its first point until its far end meets the third reading."""
    if "Marked" in words and length != breadth:
        return None
    axis, at = table.coordinate(reading)
    sideways = at - start[axis]
    forwards = math.sqrt(length**2 - sideways**2) * sum(WAYS[re.search(r"to the (\w+)", words)[1]])
    east, south = (sideways, forwards) if axis == 0 else (forwards, sideways)
    if " tip " in words:
        lying = [affinity.scale(Point(length / 2, 0).buffer(0.5), length, breadth)]
    else:
        lying = [shapely.box(0, 0, length, breadth), shapely.box(0, -breadth, length, 0)]
    swung = [affinity.rotate(shape, math.atan2(south, east), origin=(0, 0), use_radians=True) for shape in lying]
    # The north corner of a piece has the rest of it to the south.
    outwards = WAYS[landmark]
    shape = min(swung, key=lambda shape: shape.centroid.x * outwards[0] + shape.centroid.y * outwards[1])
    return affinity.translate(shape, *start)


def _lay_trails(table):
    """First through their own points, and then on to what they join."""
    trails = {name: words for name, (_, words) in table.entries.items() if name.startswith("t")}
    for name, words in trails.items():
        points = _lettered(table, words)
        if source := re.match(r"From (the .+? of )?(\w+);", words):
            points.insert(0, _joined(table, source, points[0]))
        if goal := re.search(r"on to (the .+? of )?(\w+)\.", words):
            points.append(_joined(table, goal, points[-1]))
        table.lines[name] = LineString(points) if None not in points else None


def _joined(table, named, bend):
    if named[1]:
        target = shapely.union_all(table.crossings[named[2]])
    else:
        target = table.areas.get(named[2]) or table.lines.get(named[2])
    if target is None or target.is_empty:
        return None
    rim = target.exterior if isinstance(target, Polygon) else target
    return nearest_points(rim, Point(bend))[0].coords[0]


def _mark_scenario(table, words):
    place = rf"(?:\w+ edge|{READING}), {READING}"
    table.objectives = {name: table.point(at) for name, at in re.findall(rf"\b(o\d+): ({place})", words)}
    if strips := re.search(rf"({NUMBER}) (?:in|cm) deep, from the (\w+) and the (\w+)\.", words):
        board = shapely.box(0, 0, table.width, table.depth)
        for east, south in (WAYS[side] for side in strips.groups()[1:]):
            deep = table.inches(strips[1])
            table.zones.append(board.difference(affinity.translate(board, -east * deep, -south * deep)))
    corner = rf"\w+-\w+ corner|[A-Z]: {place}"
    for zone in re.findall(rf"deployment zone ((?:(?:{corner})[;.] ?)+)", words):
        table.zones.append(Polygon([table.point(at) for at in re.findall(corner, zone)]))
