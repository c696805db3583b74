"""Whatever a shaky finger draws across an empty board, the referee accepts the line that is made of it."""

import math
import random

from tests.clients import Game

INCHES_PER_PIXEL = 0.2
LINES_OF = """async ([strokes, inchesPerPixel]) => {
    const { lineOf } = await import("/static/page/play/drawing/strokes.js");
    const { edgesOf, fingerReach } = await import("/static/page/play/drawing/places.js");
    const fit = { width: 4, places: edgesOf({ width: 72, depth: 48 }), reach: fingerReach(inchesPerPixel) };
    return strokes.map((stroke) => lineOf(stroke, fit).path);
}"""


def shaky_stroke(chance):
    """From west to east. It may stop short of an edge, or run past it and so along it."""
    start, end = chance.uniform(-4, 3), chance.uniform(69, 76)
    middle, swing, wave = chance.uniform(16, 32), chance.uniform(0, 9), chance.uniform(5, 12)
    count = chance.choice([8, 60, 600])
    xs = [start + (end - start) * step / count for step in range(count + 1)]
    return [[min(72, max(0, x)), middle + swing * math.sin(x / wave) + chance.uniform(-0.4, 0.4)] for x in xs]


def test_a_shaky_stroke_from_edge_to_edge_is_a_legal_road(device, rest):
    chance = random.Random(18)
    strokes = [shaky_stroke(chance) for _ in range(30)]
    game = Game(rest, theme="jungle", handDice=True)
    game.act("roll", dice=[5, 5])
    for stroke, path in zip(
        strokes, device("/?view=play").evaluate(LINES_OF, [strokes, INCHES_PER_PIXEL]), strict=True
    ):
        game.send({"type": "place", "path": path, "width": 4}, dryRun=True)
        assert (path[0][0], path[-1][0]) == (0, 72)
        assert max(min(math.dist(drawn, point) for point in path) for drawn in stroke) < 4
