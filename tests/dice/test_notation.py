from contextlib import suppress

import d20
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletopo.dice.hand import HandDice
from tabletopo.dice.notation import parse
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
    ],
)
def test_an_expression_adds_up_its_faces(text, faces, total, dropped):
    shown, left_out = [], []
    assert parse(text).roll(HandDice(faces), shown, left_out) == total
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
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text)


@given(st.text("0123456789dDkhl%+-*x() ²٣", max_size=30))
def test_any_text_is_refused_or_reads_the_same_as_its_usual_spelling(text):
    with suppress(Refusal):
        expression = parse(text)
        assert parse(str(expression)).bounds == expression.bounds


ARITHMETIC = st.recursive(
    st.integers(0, 20).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map("".join) | inner.map("({})".format),
    max_leaves=6,
)


@given(ARITHMETIC)
def test_precedence_agrees_with_d20(text):
    assert parse(text).roll(HandDice([]), [], []) == d20.roll(text).total
