import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from typer.testing import CliRunner

from app.cli.commands import cli
from app.errors import SetupError
from app.storage.database import open_database
from app.storage.tables import metadata
from tests.helpers import ANA, STAFF, chat, everything, run_command, staff, transcript


def test_the_migrations_build_the_schema_in_the_code(engine):
    with engine.connect() as connection:
        # Each database has a full-text index of its own kind, which only the migration describes.
        options = {"include_name": lambda name, *_: not (name or "").startswith(("message_words", "words"))}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_replicas_that_start_together_migrate_once(database_url, tmp_path):
    script = "import sys; from app.storage.database import open_database as o; input(); o(sys.argv[1])"
    command = [sys.executable, "-c", script, database_url or f"sqlite:///{tmp_path}/new.db"]
    replicas = [subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) for _ in range(3)]
    time.sleep(1.5)  # For their imports, so that they set off at the same moment.
    for replica in replicas:
        replica.stdin.write(b"\n")
    assert [replica.wait(60) for replica in replicas] == [0] * 3


def test_a_database_from_a_newer_release_is_refused(engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer release"):
        open_database(engine.url)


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
def test_a_released_database_opens_whole_and_carries_on(serve, tmp_path, dump, database_url):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "assistant.db")) as old:
        old.executescript(dump.read_text("utf-8"))
        rows = old.execute("SELECT conversation_id, content FROM messages ORDER BY position").fetchall()
    if database_url:
        assert (
            "Copied"
            in CliRunner().invoke(cli, ["move-to-postgres", database_url], catch_exceptions=False).stdout
        )
    with serve(retention_days="off") as client:
        conversations = [{"conversation_id": key} for key in dict(rows)]
        stored = [m["content"] for one in conversations for m in transcript(client, one)["messages"]]
        assert stored == [content for _, content in rows]
        assert all(
            chat(client, "I want to talk to a person", one)["handoff"]["ticket_id"] for one in conversations
        )
        for report in ("summary?days=366", "gaps?days=366", "review?week_of=2026-12-31"):
            assert staff(client, f"reports/{report}")


def test_all_that_0_3_0_stored_is_there_and_its_written_answers_are_masked(
    serve, configure, tmp_path, database_url
):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "assistant.db")) as old:
        old.executescript(Path(__file__).with_name("released").joinpath("0.3.0.sql").read_text("utf-8"))
        (cited,) = old.execute("SELECT conversation_id FROM messages WHERE details LIKE '%ngozi%'").fetchone()
    if database_url:
        run_command("move-to-postgres", database_url)
    with serve(kb=None, retention_days="off") as client:
        names = [document["name"] for document in staff(client, "documents")["items"]]
        assert names[1:] == ["delivery.md", "hours.txt", "returns.md", "staff.md"]
        assert [len(staff(client, queue)["items"]) for queue in ("tickets", "approvals", "drafts")] == [
            1,
            1,
            1,
        ]
        assert "[NAME_1]" in client.get("/v1/reports/eval-cases.jsonl", headers=STAFF).text
        assert "six free spaces" in chat(client, "Is there a car park?")["answer"]
        (citation,) = transcript(client, {"conversation_id": cited})["messages"][1]["citations"]
        assert staff(client, f"document-versions/{citation['version']}")["name"] == names[0]
    assert "ngozi" not in repr(everything(open_database(configure().database))).lower()


def load_released(tmp_path, version):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "assistant.db")) as old:
        old.executescript(Path(__file__).with_name("released").joinpath(f"{version}.sql").read_text("utf-8"))
        return old.execute("SELECT conversation_id, id, content FROM messages ORDER BY position").fetchall()


def test_0_3_0_keeps_its_idempotency_keys_and_its_proof_of_orders(serve, tmp_path, database_url):
    (_, _, question), (conversation_id, reply_id, answer), *rest = load_released(tmp_path, "0.3.0")
    (tracked,) = {key for key, _, text in rest if text.startswith("Where is my order")}
    if database_url:
        run_command("move-to-postgres", database_url)
    with serve(kb=None, retention_days="off") as client:
        again = chat(client, question, headers={"Idempotency-Key": "0123456789abcdef"})
        assert (again["conversation_id"], again["message_id"], again["answer"]) == (
            conversation_id,
            reply_id,
            answer,
        )
        exported = staff(client, "customers/export", {"email": ANA})["items"]
        assert {one["conversation_id"]: one["found_by"] for one in exported}[tracked] == "order"


def test_an_offer_of_a_person_from_0_1_0_still_stands(serve, tmp_path):
    offers = {key for key, _, text in load_released(tmp_path, "0.1.0") if "a person from our team" in text}
    with serve(retention_days="off", database_url=None) as client:
        last = [transcript(client, {"conversation_id": key})["messages"][-1] for key in offers]
    assert [message["offers_person"] for message in last] == [True, True]
