"""The seeded calls whose answers a release freezes as digests. Those of earlier releases need not be here again."""

from tests.boards import LIBRARY
from tests.servers import ROOT

CATALOGUE = LIBRARY.catalogue(2)
THEMES = list(CATALOGUE.book.themes)
SEEDS_PER_THEME = 6
DESERT = (ROOT / "docs/examples/desert.yaml").read_text()

DICE = [
    "10d6>=4",
    "2d6ro1",
    "1d6!",
    "4d6dl1",
    "2d6/2",
    "2W6+1",
    "2к6",
    "2d6 # charge",
    "d666",
    "d36%",
    "d666%",
    "2d6ro<=2",
    "3d6min2",
    "3d6max5",
    "1d6!>=5",
    "5d10!!kh3",
    "4d6dh",
    "10d6<=2",
    "10d6=6",
    "10d6ro1!6>=4",
    "(2d6-7)/2",
]
OPTIONS = [
    {"width": 44.5, "depth": 60, "gap": 1, "deployment": "shortEdges", "deploymentDepth": 8},
    {"width": 30, "depth": 30, "deployment": "none"},
    {"longFeatures": True},
    {"arrangement": "again"},
    {"symmetry": "rotational"},
    {"symmetry": "none", "snap": False},
    {"openness": 0.3, "passage": 3},
    {"keep": "p1", "arrangement": "again"},
]
COLLECTION = [
    {"kind": "hill", "name": "Hill", "count": 7, "footprint": {"length": 12, "width": 8}},
    {"kind": "hill", "name": "Small hill", "count": 3, "footprint": {"length": 9, "width": 6}},
    {"kind": "woods", "count": 9, "footprint": {"length": 10, "width": 7}},
    {"kind": "ruin", "count": 5, "footprint": {"length": 8, "width": 6}},
    {"kind": "wall", "count": 12, "footprint": {"length": 6, "width": 0.75}},
]
EVENT = {
    "name": "Open é",
    "secret": "frozen",
    "tables": 3,
    "generator": 2,
    "theme": "countryside",
    "stock": COLLECTION,
    "stockOnly": True,
    "beaconSource": {"source": "drand", "time": "round 1", "spelling": "hex"},
    "beacon": "0xC0FFEE",
    "rounds": [
        {"name": "Opening", "time": "9:30", "scenario": "long-edges"},
        {"scenario": "diagonal"},
        {"scenario": "corners"},
    ],
}
STANDING = EVENT | {"mode": "standing", "rounds": [*EVENT["rounds"], {"reset": True}]}
EVENTS = [
    STANDING,
    STANDING | {"symmetry": "rotational"},
    *(EVENT | {"mode": mode} for mode in ("same-map", "own-box", "all-different")),
    {"name": "Five", "secret": "frozen", "tables": 2, "mode": "standing", "theme": "ruins", "rounds": 5},
]


def rolls():
    for table in CATALOGUE.tables:
        yield "rolls", {"table": table, "packVersion": 2, "seed": "forêt", "count": 200}
        yield "rolls", {"table": table, "packVersion": 2, "seed": 7, "count": 2, "modifier": 1, "unique": True}
    for expression in DICE:
        yield "diceRolls", {"expression": expression, "seed": "密林", "count": 200}


def layouts():
    for theme in THEMES:
        for seed in range(SEEDS_PER_THEME):
            yield {"theme": theme, "seed": seed}
        for scenario in CATALOGUE.scenarios:
            yield {"theme": theme, "seed": "scenarios", "scenario": scenario}
        for options in OPTIONS:
            yield {"theme": theme, "seed": "options", **options}
    for theme in ("jungle", "underway", "ruins", "countryside"):
        yield {"theme": theme, "seed": "large", "width": 144, "depth": 96}
    yield {"theme": "fungal-forest", "seed": "largest", "width": 240, "depth": 240, "rolls": 100}
    yield {"theme": "ruins", "seed": "three", "scenario": "long-edges,diagonal,corners", "drawn": "diagonal"}
    yield {"theme": "jungle", "seed": "kept", "keep": "p3", "keepFrom": "/v1/layouts?theme=jungle&seed=catachan"}
    yield {"theme": "fungal-forest", "seed": "stock", "stock": "scree:4,river:1,plateau:3", "stockOnly": True}
    yield {"theme": "countryside", "seed": "stock", "stock": COLLECTION, "stockOnly": True}
    yield {"theme": "desert", "seed": "sand", "pack": DESERT}


def seeded_calls(answer_to):
    """Each as an operation and its fields. A plan builds no board, so those of its first table are calls too."""
    yield from rolls()
    for fields in layouts():
        yield "layout", {"generator": 2} | fields
    for event in EVENTS:
        yield "plan", event
        for planned in answer_to("plan", event)["rounds"]:
            table = planned["tables"][0]
            yield "layout", table["replay"] or {"link": table["link"]}
