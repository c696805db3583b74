import pytest
import yaml

from tabletopo.faults import Refusal
from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.packs.document import read_yaml
from tabletopo.packs.library import load_library
from tests.clients import Game, Refused
from tests.servers import ROOT

HEAD = "id: house\nname: House\ntables:\n  - id: loot\n    name: Loot\n    dice: d6\n    entries:\n"
DESERT = (ROOT / "docs/examples/desert.yaml").read_text()


def pack(*entries):
    return HEAD + "".join(f"      - {{{entry}}}\n" for entry in entries)


@pytest.mark.parametrize(
    ("text", "rule", "message"),
    [
        (pack("roll: 1-2, name: A", "roll: 5-6, name: B"), "gap", "house.yaml:4: table loot: No entry holds 3-4"),
        (
            pack("roll: 1-4, name: A", "roll: 4-6, name: B"),
            "overlap",
            "house.yaml:9: table loot, entry 4-6: .* both hold 4",
        ),
        (pack("roll: 1-7, name: A"), "impossible-roll", "house.yaml:8: .*cannot roll 7"),
        (pack("roll: 1-6, features: [jungle/hil]"), "unknown-reference", "entry 1-6: .*Did you mean jungle/hill"),
        (pack("roll: 1-6, name: A, followUps: [{id: x, table: lot}]"), "unknown-reference", "Did you mean loot"),
        (pack("roll: 1-6, name: A, followUps: [{id: x, table: loot}]"), "cycle", "Entry 1 .* loot > loot"),
        (pack("roll: 1-6, reroll: true"), "cycle", "no roll would ever end"),
        (pack("roll: 1-6, nme: A"), "unknown-field", "house.yaml:8: .*nme"),
        (pack("roll: 1-6, name: A, effects: [{type: toll}]"), "invalid-field", "house.yaml:8: .*toll takes amount"),
        (pack("roll: 1-6, name: A, effects: [{type: stuck, amount: 1}]"), "invalid-field", "stuck takes no parameters"),
        (pack("roll: 1-6, name: A, effects: [{type: tol}]"), "invalid-field", "house.yaml:8: .*type is one of kills, "),
        (
            pack("roll: 1-6, name: A") + '\nversion: "2"',
            "invalid-field",
            "version is a number in quotes",
        ),
        (pack("roll: 1-6, name: A").replace("loot", "jungle"), "duplicate-id", "already taken"),
        (HEAD.replace("  - id", "\t- id"), "yaml", "house.yaml:4: .*not tabs"),
        (HEAD.replace("id: house", "id:\N{NO-BREAK SPACE}house"), "yaml", "no-break space"),
        ('{\n  // Ours\n  "id": "house",\n  "name": "House"\n}', "yaml", "JSON has no comments"),
        (HEAD + "  - [", "yaml", "house.yaml:9: This is not valid YAML"),
    ],
)
def test_loading_names_the_file_and_the_entry(tmp_path, text, rule, message):
    (tmp_path / "house.yaml").write_text(text)
    with pytest.raises(Refusal, match=message) as refused:
        load_library(KNOWN_EFFECTS, (tmp_path,))
    assert refused.value.faults[0].rule == rule


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "house.yml").write_bytes(
        pack("roll: 01–06, name: Forêt, text: no").replace("\n", "\r\n").encode(encoding)
    )
    (entry,) = load_library(KNOWN_EFFECTS, (tmp_path,)).catalogue().table("loot").entries
    assert (entry.min, entry.max, entry.name, entry.text) == (1, 6, "Forêt", "no")


def test_an_older_pack_version_stays_beside_the_new(tmp_path):
    (tmp_path / "old.yaml").write_text(pack("roll: 1-6, name: Old"))
    (tmp_path / "new.yaml").write_text("version: 2\n" + pack("roll: 1-6, name: New"))
    library = load_library(KNOWN_EFFECTS, (tmp_path,))
    assert [library.catalogue(*version).table("loot").entries[0].name for version in ((), (1,), (2,))] == [
        "Old",
        "Old",
        "New",
    ]


def test_a_variant_keeps_what_its_own_rows_leave_of_its_parents(tmp_path):
    variant = "  - {id: poor, name: Poor, variantOf: loot, entries: [{roll: 2-3, name: Dust}]}\n"
    (tmp_path / "house.yaml").write_text(pack("roll: 1-5, name: Coin", "roll: 6, name: Gem") + variant)
    entries = load_library(KNOWN_EFFECTS, (tmp_path,)).catalogue().table("poor").entries
    assert [(entry.min, entry.max, entry.name, entry.odds.fraction) for entry in entries] == [
        (1, 1, "Coin", "1/6"),
        (2, 3, "Dust", "1/3"),
        (4, 5, "Coin", "1/3"),
        (6, 6, "Gem", "1/6"),
    ]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(("text", "cause"), [(BOMB, "expands to more than"), ("[" * 100, "nested more than 64")])
def test_yaml_is_bounded(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_yaml(text, "pack", DEFAULT_LIMITS)


def test_check_reports_every_fault(api):
    report = api("checkPack", pack=pack("roll: 1-3, features: [nothing]", "roll: 3-5, name: B"))
    assert (report["valid"], [fault["rule"] for fault in report["faults"]]) == (
        False,
        ["unknown-reference", "overlap", "gap"],
    )
    assert api("checkPack", pack=DESERT)["pack"]["themes"] == ["desert"]


def test_an_inline_pack_may_build_on_ours_and_touches_no_other_request(api, http):
    variant = """{id: mine, name: Mine,
      tables: [{id: damp, name: Damp, variantOf: jungle, entries: [{roll: 7, name: Puddle}]}]}"""
    assert [api("lookup", table="damp", roll=roll, pack=variant)["entry"]["name"] for roll in (7, 8)] == [
        "Puddle",
        "Barren hill",
    ]
    made = api("rolls", table="damp", count=3, pack=variant)
    assert (made["link"], http.post("/v1/rolls", json=made["replay"]).json()) == (None, made)
    with pytest.raises(Refused, match="not-found"):
        api("lookup", table="damp", roll=7)


def test_the_manuals_desert_generates_draws_and_plays(api, http):
    layout = api("layout", theme="desert", seed="sand", pack=DESERT)
    assert api("checkLayout", layout=layout)["legal"]
    assert http.post("/v1/layouts", json=layout["replay"]).json() == layout
    drawn = http.post(
        "/v1/layouts", json={"theme": "desert", "seed": "sand", "pack": yaml.safe_load(DESERT), "format": "svg"}
    )
    assert layout["pieces"][0]["name"] in drawn.text
    played = Game(api, theme="desert", pack=DESERT).play_out()["state"]["layout"]
    assert api("checkLayout", layout=played, pack=DESERT)["legal"]
    event = {"name": "Dune", "tables": 1, "rounds": [{"theme": "desert"}], "pack": DESERT}
    assert (
        http.post("/v1/layouts", json=api("plan", **event)["rounds"][0]["tables"][0]["replay"]).json()["theme"]
        == "desert"
    )
