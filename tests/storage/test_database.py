import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.errors import SetupError
from app.storage.conversations import UnknownConversation
from app.storage.database import open_database
from app.storage.drafts import Draft
from app.storage.outbox import Letter
from app.storage.store import Store
from app.storage.tables import metadata
from app.storage.tickets import Ticket
from tests.helpers import chat, staff, transcript


@pytest.fixture
def engine(tmp_path):
    return open_database(f"sqlite:///{tmp_path}/test.db")


def test_the_migrations_build_the_schema_in_the_code(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer release"):
        open_database(engine.url)


def test_erasure_takes_everything_and_a_late_reply_does_not_bring_it_back(engine, tmp_path):
    store = Store(engine)
    with store.writing() as records:
        conversation = records.conversations.start()
        records.conversations.add(conversation, "user", "a private remark")
        records.tickets.add(Ticket(conversation, "legal", 1, "a private remark", "en"))
        records.drafts.add(Draft(conversation, "a private remark", "a", {}, {}, "topic"))
        records.outbox.add(Letter("customer_email", {"text": "a private remark"}, conversation))
    store.erase(conversation)
    with pytest.raises(UnknownConversation), store.writing() as records:
        records.conversations.add(conversation, "assistant", "late")
    assert not any(b"private remark" in path.read_bytes() for path in tmp_path.glob("test.db*"))


def test_turns_stored_at_once_stay_in_pairs(client):
    first = chat(client, "hello")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: chat(client, "hello", first), range(24)))
    assert [message["role"] for message in transcript(client, first)["messages"]] == [
        "user",
        "assistant",
    ] * 25


@pytest.mark.parametrize(
    "dump", sorted(Path(__file__).with_name("released").iterdir()), ids=lambda path: path.stem
)
def test_a_released_database_opens_whole_and_carries_on(serve, tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(dump.read_text("utf-8"))
        rows = old.execute("SELECT conversation_id, content FROM messages ORDER BY position").fetchall()
    with serve(database_url=f"sqlite:///{tmp_path}/old.db") as client:
        conversations = [{"conversation_id": key} for key in dict(rows)]
        stored = [m["content"] for one in conversations for m in transcript(client, one)["messages"]]
        assert stored == [content for _, content in rows]
        assert all(chat(client, "yes please", one)["handoff"]["ticket_id"] for one in conversations)
        for report in ("summary?days=366", "gaps?days=366", "review?week_of=2026-12-31"):
            assert staff(client, f"reports/{report}")
