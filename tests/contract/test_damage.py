"""No input gives a 500. Sound requests are damaged here and there, so that they get past the schema to the rules."""

import copy
import os
import random

import pytest
import yaml

from tests.boards import box
from tests.clients import Game, Refused
from tests.servers import ROOT

TRIES = int(os.environ.get("DAMAGE_TRIES", 25))
"""Raise this for a long hunt."""
NUMBERS = [0, -1, 1, 2, 0.01, 0.004, 0.3, 3.5, 24, 48, 72, 100, 240, 999, 9999, -9999]
WORDS = [
    "p1",
    "p2",
    "t1",
    "north",
    "road",
    "ford",
    "wall",
    "stream",
    "clearing",
    "cleared-ground",
    "trail",
    "d1",
    "0",
    "<&>",
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        # Long lists of points would otherwise draw nearly all the damage.
        if isinstance(key, str) or key < 2 or key == len(value) - 1 or isinstance(value[key], dict):
            yield from places(value[key])


def damaged(document, luck):
    document = copy.deepcopy(document)
    for _ in range(luck.choice([1, 1, 2, 4])):
        spots = list(places(document))
        holder, key = luck.choice(spots)
        old = holder[key]
        kin = [copy.deepcopy(each[other]) for each, other in spots if other == key and type(each[other]) is type(old)]
        if isinstance(old, list) and old:
            new = [old[:1], old[:2], old[:3], old[::-1], old + old, old[:1] * 3, luck.sample(old, len(old)), []]
        else:
            new = (
                [not old]
                if isinstance(old, bool)
                else NUMBERS
                if isinstance(old, int | float)
                else WORDS
                if isinstance(old, str)
                else [None]
            )
        holder[key] = luck.choice(luck.choice([new, new, kin]))
    return document


def geometry(value):
    """A layout less all that the referee ignores."""
    read = {"theme", "board", "width", "depth", "zones", "pieces", "trails", "id", "kind", "outline", "path", "parts"}
    read |= {"crossings", "at", "road", "anchor", "variant", "from", "to"}
    if isinstance(value, dict):
        return {key: geometry(each) for key, each in value.items() if key in read and each not in (None, [])}
    return list(map(geometry, value)) if isinstance(value, list) else value


@pytest.mark.parametrize(("theme", "seed"), [("jungle", "catachan"), ("underway", "x1"), ("lost-dwarf-realm", "s11")])
def test_damaged_layouts(rest, http, theme, seed):
    layout, luck, judged = geometry(rest("layout", theme=theme, seed=seed)), random.Random(seed), 0
    for _ in range(TRIES):
        sent = {"layout": damaged(layout, luck)}
        for path, more in (
            ("layouts/check", {}),
            ("layouts/render", luck.choice([{}, {"style": "print"}, {"format": "foundry"}])),
            ("rulings/move", {"model": {"movement": 500}, "path": [[0, 0], [72, 48], [0, 48], [72, 0]]}),
            ("rulings/sight", {"from": [3, 40], "to": [70, 9]}),
        ):
            status = http.post(f"/v1/{path}", json=sent | more).status_code
            assert status < 500, (path, sent | more)
            judged += status == 200
    assert judged > TRIES


@pytest.mark.parametrize(
    "file",
    [
        "docs/examples/desert.yaml",
        *(str(each.relative_to(ROOT)) for each in sorted(ROOT.glob("tables/[dw][ea][ar][th]*/*.yaml"))),
    ],
)
def test_damaged_packs(http, file):
    pack, luck, built = yaml.safe_load((ROOT / file).read_text()) | {"id": "own"}, random.Random(file), 0
    pack["themes"] = [pack["themes"][0] | {"id": "own"}]
    pack["tables"] = [each | {"id": f"own-{n}"} for n, each in enumerate(pack.get("tables", [])[:1])]
    pack["themes"][0] |= {"table": "own-0"} if pack["tables"] else {}
    for number in range(TRIES // 2):
        sent = {"theme": "own", "seed": number, "format": luck.choice(["json", "svg"]), "pack": damaged(pack, luck)}
        status = http.post("/v1/layouts", json=sent).status_code
        assert status < 500, sent
        built += status == 200
    assert built


FALL = {"type": "fall", "fighters": [{"name": "p1", "at": [20, 22], "base": 1}], "enemies": [{"along": 24, "base": 2}]}
RIVER = {
    "path": [[0, 24], [20, 24], [20, 48]],
    "width": 3,
    "crossings": [{"along": 24}],
    "terrain": [box(10, 26, 17, 30)],
}


@pytest.mark.parametrize("theme", ["jungle", "underway", "dead-cavern", None])
def test_damaged_actions(rest, theme):
    luck, game, taken = random.Random(theme or "river"), None, 0
    for number in range(3 * TRIES):
        try:
            if game is None or game.now["status"] == "finished" or (not theme and number % 5 == 0):
                options = (
                    {"theme": theme, "rolls": 4, "longFeatures": True} if theme else {"river": damaged(RIVER, luck)}
                )
                game = Game(rest, "terrain-setup" if theme else "toxic-river", seed=f"d{number}", **options)
            choice = game.now["choices"][0]
            action = damaged(choice["action"] if theme or choice["id"].startswith("land") else FALL, luck)
            game.send(choice["action"] if luck.random() < 0.3 and theme else action, choice["seat"])
            taken += 1
        except Refused as refused:
            assert refused.status < 500
    assert taken > TRIES / 5
