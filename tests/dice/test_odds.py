from fractions import Fraction

import pytest
from icepool import d

from tabletopo.dice.notation import parse
from tabletopo.dice.odds import count_ways, odds_of, odds_work
from tabletopo.faults import Refusal

D66 = d(6) * 10 + d(6)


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
    ],
)
def test_odds_agree_with_icepool(text, oracle):
    ways = count_ways(parse(text))
    outcomes = sum(ways.values())
    expected = {total: Fraction(count, oracle.denominator()) for total, count in oracle.items()}
    assert {total: Fraction(count, outcomes) for total, count in ways.items()} == expected


def test_a_fraction_is_in_lowest_terms():
    assert odds_of(9, 36).model_dump() == {"fraction": "1/4", "probability": 0.25}


@pytest.mark.parametrize("text", ["1000d10000", "200d100kh100", "d10000*d10000"])
def test_costly_odds_are_refused_before_counting(text):
    with pytest.raises(Refusal, match="too long"):
        odds_work(parse(text))
