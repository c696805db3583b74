"""Edits for tests and benchmarks."""

EDIT_TYPES = ("move", "turn", "remove", "add", "reroll")
LONGEST_DRAGS = (2, 5, 15)
TURNS = (15, -15, 45, -30, 90, 180)


def move(piece, east, south):
    return {"type": "move", "piece": piece, "by": [east, south]}


def turn(piece, degrees):
    return {"type": "turn", "piece": piece, "degrees": degrees}


def remove(piece):
    return {"type": "remove", "piece": piece}


def reroll(piece, **more):
    return {"type": "reroll", "piece": piece, **more}


def add(kind, **more):
    return {"type": "add", "kind": kind, **more}


def random_edit(layout, kinds, luck, sort):
    """As a user might make, with no regard for whether it is legal."""
    if sort == "add":
        at = [luck.randint(0, int(layout["board"][extent])) for extent in ("width", "depth")]
        return add(luck.choice(kinds), at=at)
    piece = luck.choice(layout["pieces"])["id"]
    if sort == "move":
        reach = luck.choice(LONGEST_DRAGS)
        return move(piece, *(round(luck.uniform(-reach, reach), 1) for _ in "xy"))
    return turn(piece, luck.choice(TURNS)) if sort == "turn" else {"type": sort, "piece": piece}


def amended(edits, faults):
    """The edits with each fault's `nearest` put in, as the manual says."""
    edits = list(edits)
    for nearest in (fault["nearest"] for fault in faults if fault["nearest"]):
        changes = {name: value for name, value in nearest.items() if name != "edit" and value is not None}
        edits[nearest["edit"]] = edits[nearest["edit"]] | changes
    return edits
