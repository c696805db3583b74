"""What was saved in an earlier format opens, and keeps its id."""

import json

import pytest

from tests.promises.compatibility import differences
from tests.promises.digests import RECORDS
from tests.store.rigs import play

FORMATS = sorted(RECORDS.glob("saved-format-*.json"))


@pytest.mark.parametrize("file", FORMATS, ids=lambda file: file.stem)
def test_what_was_saved_in_any_format_opens(server, rest, file):
    saved = json.loads(file.read_text())

    async def restore(store):
        for key, document in saved["documents"].items():
            assert await store.put_document(key, document.encode(), 600)

    play(restore, {"data_dir": server.folder})
    assert rest("pack", id=saved["packId"])["pack"] == saved["pack"]
    assert rest("savePack", pack=saved["pack"])["id"] == saved["packId"]
    assert list(differences(saved["layout"], rest("board", id=saved["boardId"]))) == []
    assert rest("checkLayout", board=saved["boardId"])["legal"]
