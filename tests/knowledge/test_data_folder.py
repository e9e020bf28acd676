import shutil

import pytest

from app.errors import SetupError
from app.settings import DEMO
from tests.conftest import SHOP
from tests.helpers import chat, look, staff


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    return request.param


def served(service):
    return set(service.indexes.snapshot.indexed)


def test_a_data_folder_remembers_its_documents_and_the_demo_stays_out(start, serve):
    start()
    assert served(start(kb=None, role="command")) == set(SHOP)
    service = start(kb=None, orders="demo")
    with serve(service, kb=None) as client:
        assert (served(service), "NovaMarket" in client.get("/").text) == (set(SHOP), False)
        assert chat(client, "Where is NM-10234? ana.garcia@example.com")["handoff"]["reason"] == "unavailable"
    with pytest.raises(SetupError, match="Give the demo another"):
        start(kb=DEMO / "knowledge_base")
    assert served(start(kb=None)) == set(SHOP)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_the_remembered_folder_is_watched_and_its_loss_deletes_nothing(start, serve, kb):
    start()
    service = start(kb=None)
    (kb / "new.txt").write_text("We open at nine.")
    assert "new.txt" in look(service).indexed
    shutil.rmtree(kb)
    assert served(start(kb=None)) == {*SHOP, "new.txt"}
    kb.mkdir()
    with serve(start(kb=None)) as client:
        assert len(staff(client, "documents")["items"]) == len(SHOP) + 1
        assert "missing or empty" in staff(client, "reports/notices")["items"][0]["text"]


def test_a_file_that_staff_deleted_is_not_served_again_by_moving_it(start, kb):
    service = start()
    service.editor.delete("kettle.md", "Ana")
    (kb / "archive").mkdir()
    (kb / "kettle.md").rename(kb / "archive" / "kettle.md")
    (kb / "returns.md").rename(kb / "archive" / "returns.md")
    assert set(look(service).indexed) == {"archive/returns.md", "delivery.md", "staff.md"}
