"""Where the ink of a sheet's SVG lies. Letters are measured by Pillow, in the fonts that print them."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from xml.etree import ElementTree

import shapely
from PIL import ImageFont
from shapely import affinity

SVG = "{http://www.w3.org/2000/svg}"
MEASURED_SIZE = 200
PAIR = r"(-?[\d.]+(?:e-?\d+)?),(-?[\d.]+(?:e-?\d+)?)"


class Words(NamedTuple):
    text: str
    box: shapely.Polygon
    is_on_plan: bool


class Ink(NamedTuple):
    words: list[Words]
    lines: list[shapely.Geometry]
    """Every stroke at its width, and every dot and arrowhead."""
    arrow_tips: list[shapely.Point]
    frame: shapely.Polygon


def ink_of(svg):
    words, lines, tips, frames = [], [], [], []

    def walk(element, x, y, scale, is_on_plan):
        name = element.tag.removeprefix(SVG)
        if name in ("defs", "clipPath") or element.get("shape-rendering"):
            return
        if moved := re.fullmatch(r"translate\((\S+) (\S+)\) scale\((\S+)\)", element.get("transform", "")):
            x, y, scale = x + scale * float(moved[1]), y + scale * float(moved[2]), scale * float(moved[3])

        def on_page(shape):
            return affinity.affine_transform(shape, [scale, 0, 0, scale, x, y])

        half_width = float(element.get("stroke-width", 0)) / 2
        if name == "text":
            words.append(Words(element.text, on_page(_letters(element)), is_on_plan))
        elif name == "circle":
            centre = shapely.Point(float(element.get("cx")), float(element.get("cy")))
            lines.append(on_page(centre.buffer(float(element.get("r")) + half_width)))
        elif name == "path" and half_width:
            lines.extend(on_page(shapely.LineString(run).buffer(half_width, 2)) for run in _runs(element))
            if element.get("stroke-linejoin") == "miter":
                frames.append(on_page(shapely.Polygon(_runs(element)[0])))
        elif name == "path" and element.get("fill") is None:
            lines.extend(on_page(shapely.Polygon(run)) for run in _runs(element))
            tips.extend(on_page(shapely.Point(run[0])) for run in _runs(element))
        for child in element:
            walk(child, x, y, scale, is_on_plan or element.get("data-plan") is not None)

    walk(ElementTree.fromstring(svg), 0, 0, 1, False)
    return Ink(words, lines, tips, frames[0] if frames else None)


def collisions(ink):
    """Each text that touches a line or another text."""
    boxes = [words.box for words in ink.words]
    on_lines, _ = shapely.STRtree(ink.lines).query(boxes, predicate="intersects")
    first, second = shapely.STRtree(boxes).query(boxes, predicate="intersects")
    return [ink.words[number].text for number in [*on_lines, *first[first != second]]]


def _runs(path):
    runs = []
    for data in path.get("d").split("M")[1:]:
        points = [(float(x), float(y)) for x, y in re.findall(PAIR, data)]
        runs.append(points + points[:1] if data.endswith("Z") else points)
    return runs


@cache
def _font(weight):
    return ImageFont.truetype(str(files("tabletopo.maps") / "fonts" / f"NotoSans-{weight}.ttf"), MEASURED_SIZE)


@cache
def _extent(text, weight, anchor):
    return _font(weight).getbbox(text, anchor=anchor)


def _letters(element):
    anchor = {"middle": "ms", "end": "rs"}.get(element.get("text-anchor"), "ls")
    extent = _extent(element.text, "Bold" if element.get("font-weight") else "Regular", anchor)
    left, top, right, bottom = (side * float(element.get("font-size")) / MEASURED_SIZE for side in extent)
    x, y = float(element.get("x")), float(element.get("y"))
    return shapely.box(x + left, y + top, x + right, y + bottom)
