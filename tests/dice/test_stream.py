import json
from hashlib import sha256
from pathlib import Path

import pytest

from tabletopo.dice.stream import Stream, child, commitment, normal_seed, roll_stream, root

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text())


def test_keys_and_words_match_the_vectors():
    keys = VECTORS["keys"]
    key = root(keys["seed"])
    assert key.hex() == keys["root"]
    assert child(key, keys["child_label"]).hex() == keys["child"]
    stream = Stream(key, keys["child_label"])
    assert [stream.word() for _ in keys["child_first_words"]] == keys["child_first_words"]


@pytest.mark.parametrize("vector", VECTORS["rolls"])
def test_faces_match_the_vectors(vector):
    stream = roll_stream(root(normal_seed(vector["seed"])), vector["index"])
    assert [stream.die(sides) for sides in vector["sides"]] == vector["faces"]


def test_a_commitment_is_the_digest_that_the_manual_gives():
    assert commitment("forêt") == sha256("tabletopo/commit/1\0forêt".encode()).hexdigest()


def test_a_whole_number_is_its_decimal_text():
    assert normal_seed(0) == "0"


@pytest.mark.parametrize("seed", ["", " \t\r\n", "x" * 201, True, 1.5, None, "\ud800"])
def test_what_is_no_seed(seed):
    with pytest.raises(ValueError, match="a seed"):
        normal_seed(seed)
