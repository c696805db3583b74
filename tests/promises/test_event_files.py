import pytest

from tests.promises.compatibility import differences
from tests.promises.digests import recorded
from tests.promises.recording.event_files import run_event


@pytest.mark.parametrize("event", recorded("event-files", "events"))
def test_an_organisers_files_give_the_released_announcement_and_reveals(tmp_path, event):
    assert list(differences(event["gave"], run_event(event["files"], tmp_path))) == []
