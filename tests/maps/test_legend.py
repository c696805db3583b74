"""What a map says: its labels, its legend, its keys and its letters."""

import io
import os
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from tabletopo.battlefield.effects import EFFECTS
from tabletopo.battlefield.legend import in_play
from tabletopo.maps.lettering import text_width
from tabletopo.maps.name_plates import name_plates
from tabletopo.packs.effects import Effect
from tabletopo.packs.themes import Pace
from tabletopo.packs.traits import Traits
from tests.boards import area, box, deathburgh, finished, points, position, strip
from tests.maps.test_maps import SVG, get, render, texts
from tests.servers import ROOT, TABLETOPO

SCALE = 14


def plate_of(label, scale=1):
    x, y, width, height = (float(label.find("{*}rect").get(key)) / scale for key in ("x", "y", "width", "height"))
    return shapely.box(x, y, x + width, y + height)


def leader_of(label, scale=1):
    ends = [pair.split(",") for pair in label.find("{*}path").get("d").removeprefix("M").split()]
    return shapely.LineString([(float(x) / scale, float(y) / scale) for x, y in ends])


def labels_of(field):
    groups = ElementTree.fromstring(f"<g>{''.join(name_plates(field, SCALE))}</g>")
    return {group.get("data-label"): group for group in groups}


@pytest.mark.parametrize("theme", ["jungle", "underway", "putrid-pit", "dead-cavern"])
def test_labels_stand_near_their_pieces_and_off_the_art(theme):
    for seed in "abc":
        field = finished(theme, seed).field
        shapes = {piece.id: piece.shape for piece in field.pieces if not field.rules[piece.kind].band}
        shapes |= {trail.id: shapely.LineString(trail.path).buffer(1, cap_style="flat") for trail in field.trails}
        labels = {name: plate_of(label, SCALE) for name, label in labels_of(field).items()}
        art = shapely.union_all(list(shapes.values()))
        assert [name for name, plate in labels.items() if plate.intersection(art).area > 0.01] == []
        assert [name for name, shape in shapes.items() if labels[name].distance(shape) > 7] == []
        assert not any(one.intersects(other) for one, other in combinations(labels.values(), 2))


def test_no_label_is_dropped_from_a_crowded_board(http):
    tiles = [area("scree", box(x, y, x + 2, y + 2)) for x in range(0, 20, 2) for y in range(0, 20, 2)]
    shown = texts(render(http, position("underway", *tiles, width=20, depth=20), style="diagram").content)
    assert {f"p{number}" for number in range(1, 101)} <= {words.split()[0] for words in shown}


@pytest.mark.parametrize(
    ("theme", "piece", "sentence"),
    [
        ("jungle", strip("stream", [[0, 9], [72, 9]], 2), "Difficult ground except at a ford."),
        ("underway", strip("stream", [[0, 9], [72, 9]], 2), "Difficult ground (half speed) except at a bridge."),
        ("underway", area("pillars", box(9, 9, 19, 19), variant="intact"), "Open ground. Gives hard cover."),
        (
            "underway",
            area("pillars", box(9, 9, 19, 19), variant="broken"),
            "Difficult ground (half speed). Gives hard cover.",
        ),
        (
            "putrid-pit",
            strip("polluted-watercourse", [[0, 9], [72, 9]], 2),
            "Impassable to infantry models except at a bridge. To others it is difficult ground (half speed). "
            "Contact removes infantry models.",
        ),
    ],
)
def test_the_legend_says_what_a_piece_does(http, theme, piece, sentence):
    for style in ("map", "print"):
        assert sentence in " ".join(texts(render(http, position(theme, piece), style=style).content))


def test_the_json_has_the_maps_own_sentences(http):
    layout = get(http).json()
    shown = " ".join(texts(get(http, format="svg").content))
    assert sorted(name for entry in layout["legend"] for name in entry["pieces"]) == [
        piece["id"] for piece in sorted(layout["pieces"], key=lambda piece: piece["id"])
    ]
    assert {"trail", "jungle"} < {entry["kind"] for entry in layout["legend"]}
    assert [entry for entry in layout["legend"] if not entry["inPlay"] or entry["inPlay"] not in shown] == []


@pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: effect.name)
def test_every_effect_is_put_into_words(effect):
    values = {"amount": 3.0, "trait": "troll", "movement": "difficult", "dice": "d6", "text": "luck"}
    given = Effect(type=effect.name, **{name: values[name] for name in effect.parameter_names()})
    assert in_play(Traits(effects=[given]), Pace()) != in_play(Traits(), Pace())


def test_a_callers_own_rules_text_stays_in_the_legend(http):
    pack = (
        (ROOT / "docs/examples/desert.yaml")
        .read_text()
        .replace("name: Oasis\n    text: ", "name: Oasis\n    text: Heals. ")
    )
    layout = position("desert", area("oasis", box(9, 9, 19, 19)))
    assert "Heals." in " ".join(texts(render(http, layout, pack=pack).content))


@pytest.mark.parametrize("units", ["in", "cm"])
def test_the_scale_bar_keeps_clear_of_the_keys_on_the_smallest_board(http, units):
    layout = position("underway", width=20, depth=20) | {"objectives": [{"id": "o1", "at": [10, 10]}]}
    shown = {
        each.text: each for each in ElementTree.fromstring(render(http, layout, units=units).content).iter(f"{SVG}text")
    }
    (caption,) = (words for words in shown if words.endswith("north is up"))
    assert float(shown[caption].get("x")) + text_width(caption, 12) < float(shown["Objective"].get("x")) - 20


def font_with(characters, path):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "peak"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "peak"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "peak": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "peak": (1000, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Peaks", "styleName": "Regular", "psName": "Peaks"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)


def test_the_machines_fonts_serve_where_ours_cannot_and_the_rest_is_warned_of(tmp_path):
    font_with("森", tmp_path / "peaks.ttf")
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    command = [*TABLETOPO, "layout", "deathburgh", "--seed", "森숲", "--style", "print", "--output", tmp_path / "s.pdf"]
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    warning = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stderr
    assert ("U+C232" in warning, "U+68EE" in warning) == (True, False)
    sheet = (tmp_path / "s.pdf").read_bytes()
    assert "森" in PdfReader(io.BytesIO(sheet)).pages[0].extract_text()
    assert b"Peaks" in sheet


def test_one_of_a_thing_is_not_a_plural(http):
    layout = deathburgh(area("difficult", box(14, 14, 20, 20)), scenario="control-points", objectives=points((18, 18)))
    faults = http.post("/v1/layouts/check", json={"layout": layout}).json()["faults"]
    said = " ".join(fault["message"] for fault in faults)
    assert ("1 difficult piece;" in said, "1 control point;" in said, "has 1 piece;" in said) == (True, True, True)


def test_graphql_has_the_same_legend(http):
    query = '{ layout(theme: "jungle", seed: "catachan") { legend { kind variant name pieces inPlay } } }'
    assert http.post("/graphql", json={"query": query}).json()["data"]["layout"]["legend"] == get(http).json()["legend"]


def test_the_legend_lists_every_id_where_labels_have_no_names(http):
    tiles = [area("scree", box(x, y, x + 6, y + 6)) for x in range(0, 240, 24) for y in range(0, 240, 24)]
    shown = " ".join(texts(render(http, position("underway", *tiles, width=240, depth=240), style="diagram").content))
    assert f"Scree ({', '.join(f'p{number}' for number in range(1, 101))})" in shown


def test_a_lines_label_does_not_point_at_its_bridge():
    field = finished("fungal-forest", "xmas24").field
    labels = labels_of(field)
    bridges = [(piece.id, shapely.Polygon(each.outline)) for piece in field.pieces for each in piece.crossings]
    assert len(bridges) == 2
    assert [name for name, bridge in bridges if leader_of(labels[name], SCALE).distance(bridge) < 0.5] == []


def test_no_leader_strikes_through_another_label(http):
    options = {"theme": "ruins", "seed": "a", "width": 20, "depth": 120, "format": "svg"}
    groups = [each for each in ElementTree.fromstring(get(http, **options).content).iter() if each.get("data-label")]
    struck = [
        under.get("data-label")
        for under, over in combinations(groups, 2)
        if leader_of(over).intersects(plate_of(under))
    ]
    assert (len(groups) > 25, struck) == (True, [])
