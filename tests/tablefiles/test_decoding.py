import pytest

from tabletopo.faults import Refusal
from tabletopo.packs.decoding import WINDOWS_1252, decode

# Short, and full of signs: a guess from the look of the text gets each of these wrong in some encoding.
WESTERN = ["1-2;£5\n3-4;Épée\n5-6;Épée\n", "d6|Result\n1-2|à\n3-4|à\n", "1–2 •\n3–4 ½\n5–6 “Orc”\n"]
OTHERS = ["1-2\tGoblin\n3-4\tOrc\n5-6\t→\n", "1-2|•\n3-4|★\n5-6|•\n", "Гоблин\nТролль\n", "1-3,哥布林\n4-6,😀\n"]


@pytest.mark.parametrize("text", WESTERN + OTHERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize("text", WESTERN + OTHERS)
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_read_by_its_mark_and_never_guessed_at(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding))[0] == text
    with pytest.raises(Refusal, match=r"UTF-16.*Save it as UTF-8"):
        decode(text.encode(encoding))


@pytest.mark.parametrize("text", WESTERN)
def test_other_bytes_are_windows_1252(text):
    assert decode(text.encode("cp1252")) == (text, WINDOWS_1252)


def test_what_a_file_says_of_its_own_encoding_is_only_text():
    assert decode("# coding: cp1252\nÉpée".encode())[0] == "# coding: cp1252\nÉpée"


def test_padding_and_line_ends_are_dropped():
    assert decode(b"1 Axe\r\n2 Bow\r\x1a\x00\x00")[0] == "1 Axe\n2 Bow\n"


@pytest.mark.parametrize("content", [b"1 Axe\n2 \x81\x8d", b"1 An axe\n2 A\x00bow\n3 A club"])
def test_bytes_that_are_no_text_are_refused(content):
    with pytest.raises(Refusal, match="not text"):
        decode(content)
