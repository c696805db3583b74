"""An announcement holds its stock as it was typed, so what a name finds decides its boards."""

import json

import pytest

from tabletopo.setup.naming import kind_named, stock_kinds
from tests.promises.digests import RECORDS, RESOURCES

RECORD = json.loads((RECORDS / "stock-names.json").read_text())
THEMES = pytest.mark.parametrize("record", RECORD["themes"], ids=lambda each: f"{each['theme']}-{each['packVersion']}")


def rules_of(record):
    return RESOURCES.library.catalogue(record["packVersion"]).rules(record["theme"])


def names_of(feature):
    return [feature.name, *(variant.name for variant in feature.variants), *(feature.also_called or ())]


@THEMES
def test_a_kind_keeps_its_names(record):
    rules = rules_of(record)
    assert {kind: names_of(rules[kind]) for kind in stock_kinds(rules)} == record["names"]


@THEMES
def test_a_typed_name_finds_the_same_kind_or_still_none(record):
    found = {typed: kind_named(typed, rules_of(record)) for typed in RECORD["typed"]}
    assert {typed: kind for typed, kind in found.items() if kind} == record["found"]
