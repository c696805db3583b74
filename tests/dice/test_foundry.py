import pytest

from tabletopo.dice.foundry import from_foundry, to_foundry
from tabletopo.dice.notation import parse_dice
from tabletopo.dice.odds import count_ways
from tabletopo.faults import Refusal


@pytest.mark.parametrize(
    ("formula", "ours"),
    [
        ("1d6x6", "1d6!"),
        ("1d6x", "1d6!"),
        ("2d10x>8", "2d10!>=9"),
        ("2d6r1", "2d6ro1"),
        ("2d6r", "2d6ro1"),
        ("2d6r<3", "2d6ro<=2"),
        ("10d6cs>4", "10d6>=5"),
        ("10d6xcs>=4", "10d6!6>=4"),
        ("4d6max5", "4d6max5"),
        ("2d6[fire] * 10", "2d6*10"),
        ("floor((1d6+1)/2)", "(1d6+1)/2"),
    ],
)
def test_a_formula_is_read_as_foundry_reads_it(formula, ours):
    assert str(parse_dice(from_foundry(formula))) == ours


@pytest.mark.parametrize("formula", ["1d6xo", "2d6rr1", "4d6r1x", "4d6min2x6", "floor(1d6+1/2)"])
def test_a_formula_that_we_would_roll_otherwise_is_refused(formula):
    with pytest.raises(Refusal):
        parse_dice(from_foundry(formula))


@pytest.mark.parametrize(
    ("ours", "formula"),
    [
        ("1d6!", "1d6x6"),
        ("4d6ro<=2dl1", "4d6r<=2kh3"),
        ("10d6>=4", "10d6cs>=4"),
        ("(d6+1)/2+1", "floor((1d6+1)/2)+1"),
        ("d36%*2", "(1d3*10+1d6)*2"),
    ],
)
def test_dice_are_written_for_foundry_and_come_back_with_the_same_odds(ours, formula):
    assert to_foundry(parse_dice(ours)) == formula
    assert count_ways(parse_dice(from_foundry(formula))) == count_ways(parse_dice(ours))


@pytest.mark.parametrize("ours", ["2d66", "d66ro11", "3d6!!kh1", "d6ro1!"])
def test_foundry_cannot_say_some_dice(ours):
    assert to_foundry(parse_dice(ours)) is None
