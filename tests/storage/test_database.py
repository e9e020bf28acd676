from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.errors import SetupError
from app.storage.conversations import Conversations, UnknownConversation
from app.storage.database import open_database
from app.storage.tables import messages, metadata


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


def test_turns_stored_at_once_stay_in_pairs(engine):
    store = Conversations(engine)
    conversation = store.add_turn(None, "q", "a", {}).conversation_id
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: store.add_turn(conversation, f"q{n}", f"a{n}", {}), range(24)))
    texts = [message.content for message in store.transcript(conversation)]
    assert len(texts) == 50
    assert [text[1:] for text in texts[::2]] == [text[1:] for text in texts[1::2]]


def test_erasure_takes_the_messages_and_a_late_reply_does_not_bring_them_back(engine):
    store = Conversations(engine)
    conversation = store.add_turn(None, "q", "a", {}).conversation_id
    store.erase(conversation)
    with pytest.raises(UnknownConversation):
        store.add_turn(conversation, "late", "reply", {})
    with engine.connect() as connection:
        assert connection.execute(messages.select()).all() == []


def test_erased_text_leaves_the_files(engine, tmp_path):
    store = Conversations(engine)
    store.erase(store.add_turn(None, "a private remark", "a", {}).conversation_id)
    assert not any(b"private remark" in path.read_bytes() for path in tmp_path.glob("test.db*"))
