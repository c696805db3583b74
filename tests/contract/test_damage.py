"""No input gives a 500. Sound requests are damaged here and there, so that they get past the schema to the rules.

Most damage is refused by the schema, and how much is a matter of luck. So each test goes on until enough damaged
requests have been accepted, and fails if that takes implausibly many.
"""

import copy
import os
import random

import pytest
import yaml

from tests.boards import box
from tests.clients import Game, Refused
from tests.servers import ROOT

WANTED = int(os.environ.get("DAMAGE_TRIES", 12))
"""The damaged requests that each test must see accepted. Raise it for a long hunt."""
SEED = os.environ.get("DAMAGE_SEED", "damage")
"""Change it to try other damage."""
MOST_TRIES = 30 * WANTED

NUMBERS = [0, -1, 1, 2, 0.01, 0.004, 0.3, 3.5, 24, 48, 72, 100, 240, 999, 9999, -9999]
IDS = ["p1", "p2", "t1", "north"]
KINDS = ["road", "ford", "wall", "stream", "clearing", "cleared-ground", "trail"]
WORDS = [*IDS, *KINDS, "d1", "0", "<&>"]
BOARD_FIELDS = {"theme", "board", "width", "depth", "zones", "pieces", "trails"}
PIECE_FIELDS = {"id", "kind", "outline", "path", "parts", "crossings", "at", "road", "anchor", "variant", "from", "to"}


def places(value):
    """Each (container, key) in a document. Of a list of points, only the first two and the last are entered."""
    if isinstance(value, dict):
        for key, child in value.items():
            yield value, key
            yield from places(child)
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield value, index
            # Long lists of points would otherwise draw nearly all the damage.
            if index in (0, 1, len(value) - 1) or isinstance(child, dict):
                yield from places(child)


def odd_values(old, luck):
    """Values that might stand in the place of another, mostly of its own type."""
    if isinstance(old, bool):
        return [not old]
    if isinstance(old, int | float):
        return NUMBERS
    if isinstance(old, str):
        return WORDS
    if isinstance(old, list) and old:
        return [[], old[:1], old[:2], old[:3], old[::-1], old + old, [old[0]] * 3, luck.sample(old, len(old))]
    return [None]


def damaged(document, luck):
    """A copy in which a few values are odd, or are borrowed from a like field elsewhere in it."""
    document = copy.deepcopy(document)
    for _ in range(luck.choice([1, 1, 2, 4])):
        everywhere = list(places(document))
        container, key = luck.choice(everywhere)
        old = container[key]
        if luck.random() < 2 / 3:
            candidates = odd_values(old, luck)
        else:
            namesakes = [other[key] for other, other_key in everywhere if other_key == key]
            candidates = [value for value in namesakes if type(value) is type(old)]
        container[key] = copy.deepcopy(luck.choice(candidates))
    return document


def try_until_accepted(attempt, wanted=WANTED):
    """Call `attempt(number)` until it has so often said that its damaged request was accepted."""
    accepted = 0
    for number in range(MOST_TRIES):
        if attempt(number):
            accepted += 1
        if accepted == wanted:
            return
    pytest.fail(f"Only {accepted} of {MOST_TRIES} damaged requests got past the schema and the rules.")


def is_accepted(http, path, body):
    status = http.post(path, json=body).status_code
    assert status < 500, (path, body)
    return status < 300


def is_taken(game, action, seat):
    try:
        game.send(action, seat)
    except Refused as refused:
        assert refused.status < 500, action
        return False
    return True


def geometry(value):
    """A layout less all that the referee ignores."""
    if isinstance(value, list):
        return [geometry(item) for item in value]
    if isinstance(value, dict):
        read = BOARD_FIELDS | PIECE_FIELDS
        return {key: geometry(child) for key, child in value.items() if key in read and child not in (None, [])}
    return value


@pytest.mark.parametrize(("theme", "seed"), [("jungle", "catachan"), ("underway", "x1"), ("lost-dwarf-realm", "s11")])
def test_damaged_layouts(rest, http, theme, seed):
    layout = geometry(rest("layout", theme=theme, seed=seed))
    luck = random.Random(f"{SEED} {theme}")

    def attempt(_):
        board = {"layout": damaged(layout, luck)}
        requests = {
            "/v1/layouts/check": {},
            "/v1/layouts/render": luck.choice([{}, {"style": "print"}, {"format": "foundry"}]),
            "/v1/rulings/move": {"model": {"movement": 500}, "path": [[0, 0], [72, 48], [0, 48], [72, 0]]},
            "/v1/rulings/sight": {"from": [3, 40], "to": [70, 9]},
            "/v1/rulings/reach": {"from": [36, 24], "model": {"movement": 20, "footprint": {"width": 2, "depth": 1}}},
            "/v1/rulings/view": {"from": [36, 24], "model": {"height": 5}},
            "/v1/rulings/route": {"from": [3, 40], "to": [70, 9], "model": {"movement": 6}},
        }
        answers = [is_accepted(http, path, board | fields) for path, fields in requests.items()]
        return all(answers)

    try_until_accepted(attempt)


def own_copy(file):
    """A pack's first theme and table, under ids that are not taken."""
    pack = yaml.safe_load((ROOT / file).read_text())
    theme = pack["themes"][0] | {"id": "own"}
    tables = []
    if pack.get("tables"):
        tables = [pack["tables"][0] | {"id": "own-table"}]
        theme["table"] = "own-table"
    return pack | {"id": "own", "themes": [theme], "tables": tables}


@pytest.mark.parametrize(
    "file",
    [
        "docs/examples/desert.yaml",
        "tables/deathburgh/deathburgh.yaml",
        "tables/warhammer-40000/jungle.yaml",
        "tables/warhammer-fantasy/putrid-pit.yaml",
        "tables/warhammer-fantasy/underground.yaml",
    ],
)
def test_damaged_packs(http, file):
    pack = own_copy(file)
    luck = random.Random(f"{SEED} {file}")

    def attempt(number):
        body = {"theme": "own", "seed": number, "format": luck.choice(["json", "svg"]), "pack": damaged(pack, luck)}
        return is_accepted(http, "/v1/layouts", body)

    # A pack that is accepted costs a whole board.
    try_until_accepted(attempt, wanted=max(1, WANTED // 3))


@pytest.mark.parametrize("theme", ["jungle", "underway", "dead-cavern"])
def test_damaged_setup_actions(rest, theme):
    luck = random.Random(f"{SEED} {theme}")
    game = None

    def attempt(number):
        nonlocal game
        if game is None or game.now["status"] == "finished":
            game = Game(rest, seed=f"{SEED}{number}", theme=theme, rolls=4, longFeatures=True)
        choice = game.now["choices"][0]
        if is_taken(game, damaged(choice["action"], luck), choice["seat"]):
            return True
        # Now and then the game moves on, so that every phase gets its share of damage.
        if luck.random() < 0.4:
            game.take_first()
        return False

    try_until_accepted(attempt)


RIVER = {
    "path": [[0, 24], [20, 24], [20, 48]],
    "width": 3,
    "crossings": [{"along": 24}],
    "terrain": [box(10, 26, 17, 30)],
}
FALL = {"type": "fall", "fighters": [{"name": "p1", "at": [20, 22], "base": 1}], "enemies": [{"along": 24, "base": 2}]}


def test_damaged_rivers(rest):
    luck = random.Random(f"{SEED} river")

    def attempt(number):
        try:
            game = Game(rest, "toxic-river", seed=f"{SEED}{number}", river=damaged(RIVER, luck))
        except Refused as refused:
            assert refused.status < 500
            return False
        game.act("fall", fighters=[{"name": f"F{fighter}", "along": 0} for fighter in range(6)])
        assert game.play_out()["status"] == "finished"
        return True

    try_until_accepted(attempt)


def test_damaged_falls(rest):
    """Each has a new battle. A fighter that is stuck or out of action would be refused before its fall was read."""
    luck = random.Random(f"{SEED} fall")

    def attempt(number):
        game = Game(rest, "toxic-river", seed=f"{SEED}{number}", river=RIVER)
        if not is_taken(game, damaged(FALL, luck), seat=1):
            return False
        assert game.play_out()["status"] == "finished"
        return True

    try_until_accepted(attempt)


def test_damaged_landings(rest):
    luck = random.Random(f"{SEED} landing")

    def attempt(_):
        game = Game(rest, "toxic-river", river=RIVER, handDice=True)
        strong_swimmer = [6, 2]
        (fighter,) = game.send(FALL | {"dice": strong_swimmer}, seat=1)["state"]["fighters"]
        landing = {"type": "land", "fighter": fighter["name"], "at": fighter["landing"]["suggested"]}
        return is_taken(game, damaged(landing, luck), seat=1)

    try_until_accepted(attempt)
