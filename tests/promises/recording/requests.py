"""The requests whose whole answers a release records."""

from tests.boards import area, box, position
from tests.promises.recording.seeded import DESERT, STANDING

GETS = [
    "scenarios",
    "themes?packVersion=2",
    "tables/countryside?packVersion=2",
    "features?table=jungle&kind=ravine&packVersion=2",
    "tables/toxic-river/lookup?roll=65",
    "dice/odds?expression=3d6>=4",
    "dice/rolls?expression=4d6dl1&seed=1",
    "layouts?theme=ruins&seed=1&scenario=diagonal",
    "layouts?theme=deathburgh&seed=1&generator=2&scenario=control-points",
]
QUERY = """{
  scenarios { id name }
  layout(theme: "countryside", seed: "1", scenario: "corners") { link objectives { id at } play { clearLines } }
}"""


def event_posts(rest, board):
    event = STANDING | {"rounds": [*STANDING["rounds"], {"layout": board}]}
    plan = rest("plan", **event)
    yield "/v1/tournaments/plan", event
    for planned in plan["rounds"][1], plan["rounds"][-1]:
        yield "/v1/tournaments/verify", {"announcement": plan["announcement"], "reveal": planned["reveal"]}


def requests(rest):
    """Each as a method, a path and a body."""
    board = position("deathburgh", area("difficult", box(11, 17, 16, 23), height=2), width=36, depth=36)
    model = {"movement": 6, "footprint": {"diameter": 1}}
    hand_made = position("countryside", area("wood", box(30, 18, 38, 24))) | {"packVersion": 2}
    posts = [
        ("/v1/packs", {"pack": DESERT}),
        ("/v1/layouts/check", {"layout": board}),
        ("/v1/layouts/edit", {"layout": board, "edits": [{"type": "move", "piece": "p1", "by": [2, -1]}]}),
        ("/v1/rulings/move", {"layout": board, "model": model, "path": [[8, 20], [20, 20]]}),
        ("/v1/rulings/route", {"layout": board, "model": model, "from": [2, 2], "to": [6, 5]}),
        *event_posts(rest, hand_made),
        ("/graphql", {"query": QUERY}),
    ]
    yield from (("GET", f"/v1/{path}", None) for path in GETS)
    yield from (("POST", path, body) for path, body in posts)
