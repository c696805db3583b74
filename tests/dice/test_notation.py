from contextlib import suppress

import d20
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletopo.dice.hand import HandDice
from tabletopo.dice.notation import parse_dice
from tabletopo.faults import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total", "dropped"),
    [
        ("2D6", [2, 5], 7, []),
        (" d 3 + 3 ", [2], 5, []),
        ("d%", [100], 100, []),
        ("D66", [4, 1], 41, []),
        ("4d6 KH 3", [1, 6, 3, 4], 13, [0]),
        ("2d20kl", [17, 4], 4, [0]),
        ("d6*10+d6", [3, 2], 32, []),
        ("2 x (d4 - d6)", [1, 6], -10, []),
        ("10-2-3", [], 5, []),
        ("-d6", [2], -2, []),
        ("5d6>=4", [4, 3, 6, 1, 5], 3, []),
        ("3d6 ≤ 2 + 1", [2, 3, 1], 3, []),
        ("2d6ro1", [1, 1, 4], 5, [0]),
        ("2d6!", [6, 6, 2, 3], 17, []),
        ("d6!", [6] * 10, 60, []),
        ("2d6ro1!6>=5", [1, 6, 1, 5, 4], 2, [0, 2]),
        ("2d6!!kl1", [6, 1, 5], 5, [0, 1]),
        ("4d6dl1", [3, 1, 6, 1], 10, [3]),
        ("4d6d1", [3, 1, 6, 2], 11, [1]),
        ("3d6ro1dh1", [1, 6, 2, 3], 5, [0, 1]),
        ("2d6/2", [3, 4], 3, []),
        ("-d6/2", [3], -2, []),
        ("2*(d6/2)", [3], 2, []),
        ("3d6min2max5", [1, 6, 3], 10, []),
        ("2W6 + 2К6", [1, 2, 3, 4], 10, []),
        ("d6 # 2d6 + x", [5], 5, []),
        ("d468%", [4, 1, 8], 418, []),
        ("d66ro<=16", [1, 2, 3, 4], 34, [0, 1]),
        ("d666", [666], 666, []),
        ("1d6x6", [6], 36, []),
    ],
)
def test_an_expression_adds_up_its_faces(text, faces, total, dropped):
    shown, left_out = [], []
    assert parse_dice(text).roll(HandDice(faces), shown, left_out) == total
    assert (shown, left_out) == (faces, dropped)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "found the end"),
        ("2d", "number of sides"),
        ("0d6", "at least one die"),
        ("2d6kh3", "keeps 3 of 2"),
        ("(2d6", "closing bracket"),
        ("2d6 7", 'found "7"'),
        ("1001d6", "dice in an expression"),
        ("d10001", "sides on a die"),
        ("99999*99999", "32 bits"),
        ("1+" * 100 + "1", "characters"),
        ("4d6 d3", "%2B"),
        ("d6! 2", "%2B"),
        ("4d6dl4", "drops 4 of 4"),
        ("d6/(d2-1)", "divides by"),
        ("d6!>=1", "every face would explode"),
        ("d6ro7", "no face of its d6 is 7"),
        ("2d6min7", "each die, not the total"),
        ("d100%", "2 to 9 sides"),
        ("d99999%", "results of digit dice"),
        ("900d6!", "dice in an expression"),
        ("4d6kh3ro1", "in this order"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("/r 2d6", "chat command"),
        ("[[2d6]]", "inline roll"),
        ("1d20+@{strength}", "attributes"),
        ("2d6[fire]", "square brackets"),
        ("{2d6,1d8}kh1", "groups"),
        ("ceil(d6/2)", r"\(d6\+1\)/2"),
        ("max(1,d6-2)", "functions"),
        ("d6 (min 3)", "least or greatest total"),
        ("4dF", "Fate dice"),
        ("2d6r1", "once in Foundry"),
        ("2d6rr1", "a single one"),
        ("2d6ro<2", "takes in 2 in Roll20"),
        ("10d6>4", "takes in 4 in Roll20"),
        ("1d6x", "explode with !"),
        ("1d6xo", "only once"),
        ("1d6!p", "penetrating"),
        ("4d6!kh3", "With !!"),
        ("10d6>=4f1", "failures"),
        ("10d6>=4df=1", "failures"),
        ("8d6sd", "sort"),
        ("10d6 3+", "10d6>=3"),
        ("10d6@5+", "10d6>=5"),
        ("2d6>=7", "test of a total"),
        ("2d6<=7", "test of a total"),
        ("1d20+5>=15", "test of a total"),
        ("4d6-L", "4d6dl1"),
        ("D3D6", "itself worked out"),
        ("2k6", "as in 2d6"),
        ("3#2d6", "count of rolls"),
        ("½d6", "half a D6"),
        ("2(d6+1)", "without a sign"),
        ("3d6b2", "3d6kh2"),
        ("2d6*1.5", "whole numbers"),
        ('2d6"', "unit"),
        ("D3 mortal wounds", "put # before it"),
    ],
)
def test_a_form_that_we_do_not_read_is_refused_as_what_it_is(text, form):
    with pytest.raises(Refusal, match=form) as refused:
        parse_dice(text)
    assert "expected" not in str(refused.value)


WORDS = [*"0123466dddDwkhl%+-*x/()!=<># ²٣", "d6", "3d6", "ro", "min", "max", "dl", "cs", ">=", "<="]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_any_text_is_refused_or_reads_the_same_as_its_usual_spelling(text):
    with suppress(Refusal):
        expression = parse_dice(text)
        assert parse_dice(str(expression)).bounds == expression.bounds


ARITHMETIC = st.recursive(
    st.integers(0, 20).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map("".join) | inner.map("({})".format),
    max_leaves=6,
)


@given(ARITHMETIC)
def test_precedence_agrees_with_d20(text):
    assert parse_dice(text).roll(HandDice([]), [], []) == d20.roll(text).total
