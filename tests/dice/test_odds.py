import random
from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d

from tabletopo.dice.notation import parse_dice
from tabletopo.dice.odds import count_ways, odds_of, odds_work
from tabletopo.faults import Refusal

D66 = d(6) * 10 + d(6)
EXPLOSIONS = 9


def chances(ways):
    outcomes = sum(ways.values())
    return {total: Fraction(count, outcomes) for total, count in ways.items() if count}


def hits(die, is_hit):
    return die.map(lambda face: int(is_hit(face)))


def hits_with_extra_dice(die, is_hit, explodes):
    """Each extra die is counted by itself."""
    counted = hits(die, is_hit)
    for _ in range(EXPLOSIONS):
        counted = die.map({face: int(is_hit(face)) + (counted if explodes(face) else 0) for face in die.outcomes()})
    return counted


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6", 2 @ d(6)),
        ("10d10-3", 10 @ d(10) - 3),
        ("d66", D66),
        ("2d66kh1", D66.highest(2, 1)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("7d8kl2", d(8).lowest(7, 2)),
        ("d4*d6-d%", d(4) * d(6) - d(100)),
        ("10d6>=4", 10 @ hits(d(6), lambda face: face >= 4)),
        ("6d10cs<=3", 6 @ hits(d(10), lambda face: face <= 3)),
        ("5d6=6", 5 @ hits(d(6), lambda face: face == 6)),
        ("3d6>=1", Die([3])),
        ("2d6ro1", 2 @ d(6).reroll([1], depth=1)),
        ("2d6ro<=2", 2 @ d(6).reroll([1, 2], depth=1)),
        ("1d6!", d(6).explode(depth=EXPLOSIONS)),
        ("3d6!>=5", 3 @ d(6).explode([5, 6], depth=EXPLOSIONS)),
        ("2d4!1", 2 @ d(4).explode([1], depth=EXPLOSIONS)),
        ("5d10!!k3", d(10).explode(depth=EXPLOSIONS).highest(5, 3)),
        ("4d6!!6>=8", 4 @ hits(d(6).explode(depth=EXPLOSIONS), lambda value: value >= 8)),
        ("8d6!6>=4", 8 @ hits_with_extra_dice(d(6), lambda face: face >= 4, lambda face: face == 6)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("5d6dh2", d(6).lowest(5, 3)),
        ("2d6/2", (2 @ d(6)) // 2),
        ("(d6-4)/d3", (d(6) - 4) // d(3)),
        ("3d6min2", 3 @ d(6).clip(2, None)),
        ("2d8min3max6", 2 @ d(8).clip(3, 6)),
        ("2W6+2к6", 4 @ d(6)),
        ("d36%", d(3) * 10 + d(6)),
        ("2d468%", 2 @ (d(4) * 100 + d(6) * 10 + d(8))),
    ],
)
def test_odds_agree_with_icepool(text, oracle):
    assert chances(count_ways(parse_dice(text))) == chances(oracle)


def random_target(luck, values):
    number = luck.choice(values)
    tests = {"=": number.__eq__, ">=": number.__le__, "<=": number.__ge__}
    sign = luck.choice(list(tests))
    return f"{sign}{number}", tests[sign]


def random_pool(luck):
    """A pool with any of its options, as text and as icepool has it."""
    count = luck.randint(1, 4)
    name, die = luck.choice([("d3", d(3)), ("d4", d(4)), ("d6", d(6)), ("d22%", d(2) * 10 + d(2))])
    text = f"{count}{name}"
    if luck.random() < 0.4:
        target, is_rerolled = random_target(luck, die.outcomes())
        text += f"ro{target}"
        fresh = die
        die = die.map(lambda face: fresh if is_rerolled(face) else face)
    if luck.random() < 0.3:
        least, greatest = sorted(luck.sample(list(die.outcomes()), 2))
        text += f"min{least}max{greatest}"
        die = die.clip(least, greatest)
    target, explodes = random_target(luck, die.outcomes())
    mark = "" if all(map(explodes, die.outcomes())) else luck.choice(["", "!", "!!"])
    whole = die
    if mark:
        text += mark + target.removeprefix("=")
        whole = die.explode(list(filter(explodes, die.outcomes())), depth=EXPLOSIONS)
    keep = count if mark == "!" else luck.randint(1, count)
    keeps_highest = luck.random() < 0.5
    if keep < count:
        text += luck.choice([f"kh{keep}", f"dl{count - keep}"] if keeps_highest else [f"kl{keep}", f"dh{count - keep}"])
    kept = whole.pool(count).highest(keep) if keeps_highest else whole.pool(count).lowest(keep)
    if luck.random() < 0.6:
        return text, kept.sum()
    target, is_hit = random_target(luck, (die if mark == "!" else whole).outcomes())
    if mark == "!":
        return text + target, count @ hits_with_extra_dice(die, is_hit, explodes)
    return text + target, kept.keep_outcomes(list(filter(is_hit, whole.outcomes()))).size()


@pytest.mark.parametrize("seed", range(60))
def test_any_mix_of_forms_agrees_with_icepool(seed):
    luck = random.Random(seed)
    text, oracle = random_pool(luck)
    text, oracle = luck.choice(
        [(text, oracle), (f"{text}/d3", oracle // d(3)), (f"d4*((5-{text})/2)", d(4) * ((5 - oracle) // 2))]
    )
    expression = parse_dice(text)
    ways = count_ways(expression)
    assert chances(ways) == chances(oracle), text
    assert list(ways) == sorted(chances(oracle))
    lowest, highest = expression.bounds
    assert lowest <= min(ways) <= max(ways) <= highest
    assert parse_dice(str(expression)) == expression


def chances_by_rolling(expression, faces=(), chance=Fraction(1)):
    """Every way that the dice can fall, as (total, chance), found by handing over one more face while one is wanted."""

    class Script:
        def __init__(self):
            self.left = list(faces)

        def die(self, sides):
            if not self.left:
                raise LookupError(sides)
            return self.left.pop(0)

    try:
        yield expression.roll(Script(), [], []), chance
    except LookupError as wanted:
        (sides,) = wanted.args
        for face in range(1, sides + 1):
            yield from chances_by_rolling(expression, (*faces, face), chance / sides)


@pytest.mark.parametrize(
    "text",
    ["2d3!", "d3ro1!", "2d2!!kl1", "2d3!3>=2", "2d2!!2>=4", "3d4ro<=2min2dl1", "3d4max3kh2>=3", "2d23%ro11dh1/2"],
)
def test_rolls_fall_as_the_odds_say(text):
    expression = parse_dice(text)
    found = Counter()
    for total, chance in chances_by_rolling(expression):
        found[total] += chance
    assert found == chances(count_ways(expression))


def test_a_fraction_is_in_lowest_terms():
    assert odds_of(9, 36).model_dump() == {"fraction": "1/4", "probability": 0.25}


@pytest.mark.parametrize(
    "text", ["1000d10000", "200d100kh100", "d10000*d10000", "d10000!>=5000", "100d100!", "50d20!!kh25"]
)
def test_costly_odds_are_refused_before_counting(text):
    with pytest.raises(Refusal, match="too long"):
        odds_work(parse_dice(text))
