"""The terrain that goes along in a Foundry scene and in a Universal VTT file."""

import json
import random
from urllib.parse import parse_qs, urlsplit

import pytest
import shapely

from tabletopo.limits import DEFAULT_LIMITS
from tests.boards import area, box, points, position, strip
from tests.servers import ROOT
from tests.worst_boards import heap, stars

GRID = 100
CAVE = position(
    "underway",
    area("scree", box(4, 14, 12, 20)),
    area("stalagmites", box(14, 24, 22, 30)),
    strip("stream", [[30, 0], [30, 48]], 2, crossings=[{"kind": "bridge", "at": [30, 10]}]),
    strip("chasm", [[50, 0], [50, 48]], 3, crossings=[{"kind": "bridge", "at": [50, 20]}]),
) | {"objectives": points((40, 24))}
DESERT = (ROOT / "docs/examples/desert.yaml").read_text()
TINY_PICTURE = {"pixelsPerInch": 4, "style": "plainDiagram"}


def scene_of(http, layout, **options):
    body = {"layout": layout, "pixelsPerInch": GRID} | options
    return http.post("/v1/layouts/scene.json", json=body).raise_for_status().json()


def ground_of(region):
    """In inches, built as Foundry builds it: each shape is added to those before it, or cut from them."""
    ground = shapely.Polygon()
    for shape in region["shapes"]:
        if shape["type"] == "ellipse":
            added = shapely.Point(shape["x"] / GRID, shape["y"] / GRID).buffer(shape["radiusX"] / GRID)
        else:
            inches = [pixels / GRID for pixels in shape["points"]]
            added = shapely.make_valid(shapely.Polygon(list(zip(inches[::2], inches[1::2], strict=True))))
        ground = ground.difference(added) if shape["hole"] else ground.union(added)
    return ground


def regions_at(scene, x, y):
    return [region for region in scene["regions"] if ground_of(region).contains(shapely.Point(x, y))]


def behaviours(region):
    return {behaviour["type"]: behaviour["system"] for behaviour in region["behaviors"]}


def one_line(note):
    return " ".join(note["text"].split())


def walls_of(http, layout, **options):
    file = http.post("/v1/layouts/map.uvtt", json={"layout": layout} | TINY_PICTURE | options).raise_for_status().json()
    return shapely.MultiLineString([[(point["x"], point["y"]) for point in wall] for wall in file["line_of_sight"]])


@pytest.mark.parametrize(
    ("at", "names"),
    [
        ((8, 17), ["p1 Scree (difficult)"]),
        ((18, 27), ["p2 Stalagmites (difficult, dangerous)"]),
        ((30, 24), ["p3 Stream (difficult)"]),
        ((30, 10), ["North deployment zone"]),
        ((40, 40), ["South deployment zone"]),
        ((40.5, 24), ["Objective o1"]),
        ((42, 24), []),
    ],
)
def test_regions_lie_on_their_ground(http, at, names):
    assert [region["name"] for region in regions_at(scene_of(http, CAVE), *at)] == names


def test_difficult_ground_halves_a_walk_and_dangerous_ground_warns(http):
    scene = scene_of(http, CAVE)
    (scree,), (stalagmites,) = regions_at(scene, 8, 17), regions_at(scene, 18, 27)
    assert behaviours(scree) == {"modifyMovementCost": {"difficulties": {"walk": 2}}}
    assert behaviours(stalagmites)["displayScrollingText"]["text"] == "Danger: Stalagmites"


def test_where_pieces_overlap_only_the_upper_one_has_a_region(http):
    scene = scene_of(http, position("underway", area("scree", box(4, 14, 12, 20)), area("scree", box(8, 14, 16, 20))))
    assert [ground_of(region).bounds for region in scene["regions"][:2]] == [(4, 14, 8, 20), (8, 14, 16, 20)]


def test_no_cost_is_made_up_and_a_clearing_is_a_hole_in_the_jungle(http):
    scene = scene_of(http, position("jungle", area("clearing", box(30, 20, 40, 28))))
    (jungle,) = regions_at(scene, 10, 24)
    assert (jungle["name"], jungle["behaviors"], regions_at(scene, 35, 24)) == ("Jungle (cost not given)", [], [])


@pytest.mark.parametrize("theme", ["lost-dwarf-realm", "countryside", "fungal-forest"])
def test_a_step_costs_in_foundry_what_the_ruling_says(http, rest, theme):
    layout = rest("layout", theme=theme, seed="s11", generator=2)
    scene = scene_of(http, layout)
    costs = [
        (ground_of(region), behaviours(region)["modifyMovementCost"]["difficulties"]["walk"])
        for region in scene["regions"]
        if "modifyMovementCost" in behaviours(region)
    ]
    assert costs
    luck = random.Random(theme)
    for ground, _ in luck.sample(costs, min(4, len(costs))):
        spot = ground.buffer(-0.2).representative_point()
        step = {"model": {"movement": 20}, "path": [[spot.x, spot.y], [spot.x + 0.1, spot.y]]}
        ruled = rest("move", layout=layout, **step)["spent"] / 0.1
        assert [cost for other, cost in costs if other.contains(spot)] == [pytest.approx(ruled, abs=0.1)]


def test_each_piece_has_a_note_with_the_legends_sentence(http, rest):
    layout = rest("layout", theme="underway", seed="x1", generator=2)
    notes = {note["text"].split()[0]: note for note in scene_of(http, layout)["notes"]}
    assert list(notes) == [piece["id"] for piece in layout["pieces"]]
    sentences = {piece: entry["inPlay"] for entry in layout["legend"] for piece in entry["pieces"]}
    for piece in layout["pieces"]:
        note = notes[piece["id"]]
        assert one_line(note).startswith(f"{piece['id']} {piece['name']}: {sentences[piece['id']]}")
        assert shapely.Polygon(piece["outline"]).contains(shapely.Point(note["x"] / GRID, note["y"] / GRID))


def test_users_text_can_open_no_tag(http):
    markup = "<img src=x onerror=alert(1)>"
    pack = DESERT.replace("name: Dunes", f"name: {markup}").replace("name: Desert", f"name: {markup}")
    pack = pack.replace("Soft sand.", markup).replace("raised: true", "effects: [{type: kills, trait: camel}]")
    layout = position("desert", area("dunes", box(4, 14, 14, 22), id="<b>"))
    layout["objectives"] = [{"id": "<i>", "at": [40, 24]}]
    text = json.dumps(scene_of(http, layout, pack=pack), ensure_ascii=False)
    assert "<" not in text and ">" not in text
    assert text.count("‹img") == 5


def test_each_version_has_its_shape_and_is_lit(http):
    old, usual, new = (scene_of(http, CAVE, foundryVersion=version) for version in (12, None, 14))
    assert all(scene["environment"]["globalLight"]["enabled"] for scene in (old, usual, new))
    assert ("_stats" in old, old["globalLight"], any(map(behaviours, old["regions"]))) == (False, True, False)
    assert (usual["_stats"], "levels" in usual) == ({"coreVersion": "13.341"}, False)
    (level,) = new["levels"]
    assert (new["_stats"], "background" in new) == ({"coreVersion": "14.353"}, False)
    assert (level["background"], level["_id"]) == (usual["background"], new["initialLevel"])
    released = http.post("/v1/layouts/render", json={"layout": CAVE, "format": "foundry", "pixelsPerInch": GRID})
    assert released.json() == old


@pytest.mark.parametrize(
    ("options", "grid"),
    [({"pixelsPerInch": 20}, 50), ({"width": 240, "depth": 240}, 50), ({"pixelsPerInch": 999}, 999)],
)
def test_the_grid_is_at_least_50_pixels_and_the_picture_fits_the_limit(http, options, grid):
    asked = {"theme": "underway", "seed": "s", "rolls": 1, "width": 72, "depth": 48, "baseUrl": "https://a.example"}
    asked |= options
    scene = http.get("/v1/layouts/scene.json", params=asked).json()
    assert (scene["grid"]["size"], scene["width"]) == (grid, grid * asked["width"])
    (pixels_per_inch,) = parse_qs(urlsplit(scene["background"]["src"]).query)["pixelsPerInch"]
    assert asked["width"] * asked["depth"] * int(pixels_per_inch) ** 2 <= DEFAULT_LIMITS.max_pixels


@pytest.mark.parametrize(
    ("options", "stopped"),
    [
        ({}, []),
        ({"wallImpassable": True}, ["chasm"]),
        ({"wallWoods": True}, ["stalagmites"]),
        ({"wallImpassable": True, "wallWoods": True}, ["chasm", "stalagmites"]),
    ],
)
def test_universal_vtt_walls_off_what_is_asked(http, options, stopped):
    walks = {
        "chasm": [(45, 30), (55, 30)],
        "bridge": [(45, 20), (55, 20)],
        "stalagmites": [(10, 27), (18, 27)],
        "stream": [(27, 24), (33, 24)],
    }
    walls = walls_of(http, CAVE, **options)
    assert [name for name, walk in walks.items() if walls.intersects(shapely.LineString(walk))] == stopped


@pytest.mark.parametrize("seed", ["catachan", "a", "b"])
def test_a_token_can_follow_every_trail_of_a_walled_jungle_to_its_ends(http, rest, seed):
    layout = rest("layout", theme="jungle", seed=seed, generator=2)
    walls = walls_of(http, layout, wallWoods=True).difference(walls_of(http, layout).buffer(0.05))
    inland = shapely.box(1, 1, 71, 47)
    assert walls.length > 200
    for trail in layout["trails"]:
        assert shapely.LineString(trail["path"]).intersection(inland).distance(walls) > 0.4 * trail["width"]


@pytest.mark.parametrize(
    ("file", "theme", "kind", "options", "is_refused"),
    [
        ("scene.json", "fungal-forest", "toadstools", {}, True),
        ("map.uvtt", "fungal-forest", "toadstools", {"wallWoods": True}, True),
        ("map.uvtt", "fungal-forest", "toadstools", {}, False),
        ("map.uvtt", "jungle", "clearing", {}, True),
    ],
)
def test_a_tangle_is_refused_where_it_would_be_walled(http, file, theme, kind, options, is_refused):
    answer = http.post(f"/v1/layouts/{file}", json={"layout": stars(theme, kind, heap(4))} | TINY_PICTURE | options)
    assert answer.status_code == (422 if is_refused else 200)
    assert ("cross one another" in answer.text) == is_refused
