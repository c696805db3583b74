"""Whatever version 1.0 read keeps its spelling, its dice and its odds."""

from hashlib import sha256

from tabletopo.dice.notation import parse_dice
from tabletopo.dice.odds import count_ways
from tabletopo.dice.stream import Stream, roll_stream, root

# What the code of version 1.0 gives for the same expressions.
RELEASED = "706cf68e2a39d982765a3313fba2f8a91ac36c4ce8a4eb4e76d71d4aa3a6d80e"


def released_form(luck, depth):
    space = luck.pick(["", "", " "])
    if depth:
        left = released_form(luck, depth - 1)
        right = released_form(luck, luck.die(depth) - 1)
        return luck.pick(["{}", "({})", "-({})"]).format(left) + space + luck.pick("++-*xX×−") + space + right
    if luck.chance(0.3):
        return str(luck.die(6))
    die = luck.pick("dD") + space + luck.pick(["2", "3", "6", "6", "10", "36", "66", "066"])
    if luck.chance(0.3):
        return luck.pick("23") + die + space + luck.pick(["k", "kh", "KL", "k l"]) + luck.pick(["", "1", "2"])
    return luck.pick(["", "1", "2"]) + die


def digest():
    key = root("released")
    luck = Stream(key, "expressions")
    seen = sha256()
    for index in range(600):
        expression = parse_dice(released_form(luck, depth=index % 3))
        faces, dropped = [], []
        total = expression.roll(roll_stream(key, index), faces, dropped)
        ways = count_ways(expression) if expression.dice <= 4 else None
        seen.update(repr((str(expression), total, faces, dropped, ways)).encode())
    return seen.hexdigest()


def test_released_expressions_keep_their_meaning_and_their_dice():
    assert digest() == RELEASED
