import json
import random
import time
from datetime import timedelta

import anyio
import jwt
import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from app.cli.commands import cli
from app.domain.message import CustomerDetails, ReplyDetails
from app.domain.trace import Trace
from app.domain.values import now
from app.errors import SetupError
from app.storage.approvals import Approval
from app.storage.drafts import Draft
from app.storage.outbox import OutboxMessage
from app.storage.tables import conversations, messages
from app.storage.tickets import Ticket
from tests.helpers import ANA, SECRET, STAFF, chat, everything, is_stored, return_requested, staff, transcript


def test_a_customer_is_exported_and_erased_from_everywhere(start, serve, engine, tmp_path):
    settings = {"orders": "demo", "customer_token_secret": SECRET}
    service = start(**settings)
    with serve(service, **settings) as client:
        returning = return_requested(client, "Do you sell xylophonic widgets?")
        ticket = client.post(
            f"/v1/conversations/{returning['conversation_id']}/handoff", json={"email": ANA}
        ).json()
        with service.store.writing() as records:
            records.drafts.add(
                Draft(returning["conversation_id"], "xylophonic", "a", ReplyDetails(), Trace(), "topic")
            )
            records.outbox.add(
                OutboxMessage("customer_email", {"text": "xylophonic"}, returning["conversation_id"])
            )
        token = jwt.encode({"email": ANA, "exp": time.time() + 60}, SECRET)
        client.post("/v1/chat", json={"message": "Any xylophonic teas?", "customer_token": token})
        other = chat(client, f"My address is mari{ANA}")
        gift = chat(client, "Can you send a voucher to JOSÉ@example.com?")
        client.post(f"/v1/conversations/{gift['conversation_id']}/handoff", json={"email": "kim@example.com"})
        spared = staff(client, "customers/erase", {"email": "josé@example.com"})
        assert spared == {"conversations": 0, "spared": [gift["conversation_id"]]}

        exported = staff(client, "customers/export", {"email": ANA.upper()})["items"]
        assert sorted(item["found_by"] for item in exported) == ["return", "signed_in"]
        assert json.dumps(exported).count("xylophonic widgets") > 1
        assert staff(client, "customers/erase", {"email": ANA}) == {"conversations": 2, "spared": []}

        for text in ("xylophonic", f" {ANA}", f'"{ANA}', "NM-10235", returning["conversation_id"]):
            assert not is_stored(text, engine, tmp_path), text
        assert len(service.chat.cache.entries) == service.chat.models.router.read.cache_info().currsize == 0
        assert "xylophonic" not in json.dumps(staff(client, "reports/gaps"))
        blank = staff(client, f"tickets/{ticket['handoff']['ticket_id']}")
        assert (blank["status"], blank["subject"], blank["email"], blank["transcript"]) == (
            "resolved",
            "",
            None,
            [],
        )
        (approval,) = staff(client, "approvals?status=all")["items"]
        assert (approval["status"], approval["request"]) == ("cancelled", None)
        staff(client, f"approvals/{approval['id']}/approve", {}, 409)
        assert {"customer.erased", "return.confirmed"} <= {
            entry["action"] for entry in staff(client, "audit")["items"]
        }
        assert len(transcript(client, other)["messages"]) == 2
        late = client.post(
            "/v1/chat", json={"message": "Hello", "conversation_id": returning["conversation_id"]}
        )
        assert late.status_code == 404


def test_erased_text_leaves_a_file_whose_pages_have_been_shuffled(start, engine, tmp_path):
    service, rng = start(), random.Random(0)
    with service.store.writing() as records:
        ids = [records.conversations.start() for _ in range(120)]
        for n in rng.choices(range(120), k=900):
            text = f"{'gone' if n % 2 else 'kept'}-word " * rng.choice((1, 5, 40, 600))
            message = records.conversations.add(ids[n], "user", text, CustomerDetails())
            records.conversations.update_message(message, details={"key": text})
    for conversation in rng.sample(ids[1::2], 60):
        anyio.run(service.eraser.erase_conversation, conversation, "Ana")
    assert [is_stored(word, engine, tmp_path) for word in ("kept-word", "gone-word")] == [True, False]


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_database_in_use_is_not_moved_and_a_reader_only_delays_the_scrubbing(
    start, engine, store, tmp_path
):
    service = start()
    with service.store.writing() as records:
        records.conversations.add(
            conversation := records.conversations.start(), "user", "xylophonic", CustomerDetails()
        )
    with pytest.raises(SetupError, match="Stop the server"):
        CliRunner().invoke(cli, ["move-to-postgres", "postgresql://unused"], catch_exceptions=False)
    with store.reading() as records:
        records.erasures.number()
        anyio.run(service.eraser.erase_conversation, conversation, "Ana")
    anyio.run(service.eraser.catch_up)
    assert not is_stored("xylophonic", engine, tmp_path)


def test_retention_spares_recent_and_open_work(start, store):
    long_ago = now() - timedelta(days=90, minutes=1)
    with store.writing() as records:
        _, closed, resumed, ticketed, waiting = ids = [records.conversations.start() for _ in range(5)]
        for conversation in ids:
            records.conversations.add(conversation, "user", "Hello", CustomerDetails(), created_at=long_ago)
        records.conversations.add(
            resumed, "user", "Again", CustomerDetails(), created_at=now() - timedelta(days=89)
        )
        records.tickets.add(Ticket(closed, "legal", 1, "Subject", "en", resolved_at=long_ago))
        records.tickets.add(Ticket(ticketed, "legal", 1, "Subject", "en"))
        records.approvals.add(Approval(waiting, {}, "en", "claim"))
    with store.engine.begin() as connection:
        connection.execute(conversations.update().values(created_at=long_ago))

    def kept(**settings):
        anyio.run(start(**settings).eraser.enforce_retention)
        with store.engine.connect() as connection:
            return set(connection.scalars(sa.select(messages.c.conversation_id)))

    assert kept(retention_days="off") == set(ids)
    assert kept() == {resumed, ticketed, waiting}


def test_a_backup_of_a_running_server_restores_whole(
    serve, engine, configure, postgres, monkeypatch, tmp_path
):
    def run(*words):
        return CliRunner().invoke(cli, words, catch_exceptions=False).stdout

    monkeypatch.setenv("NOVA_DATABASE_URL", configure().database_url or "")
    with serve(orders="demo") as client:
        reply = return_requested(client, "I want to talk to a person")
        client.put("/v1/documents/a.txt?audience=customers", content="We open at nine.", headers=STAFF)
        key = run("keys", "add", "Maeve").strip()
        run("backup", "backup.db")
        before = everything(engine)
    with pytest.raises(SetupError, match="already holds"):
        run("restore", "backup.db")

    url = configure().database_url and postgres.new_database()
    monkeypatch.setenv("NOVA_DATABASE_URL", url or "")
    run("restore", "backup.db", "--data", "new")
    restored = sa.create_engine(
        configure(database_url=url, data=tmp_path / "new").database, poolclass=sa.NullPool
    )
    assert (everything(restored), (tmp_path / "backup.db").stat().st_mode & 0o777) == (before, 0o600)
    with serve(orders="demo", database_url=url, data=tmp_path / "new") as client:
        (approval,) = staff(client, "approvals")["items"]
        own = {"Authorization": f"Bearer {key}", "Staff-Name": "Somebody else"}
        assert (
            client.post(f"/v1/approvals/{approval['id']}/approve", headers=own).json()["decided_by"]
            == "Maeve"
        )
        assert "RET-" in transcript(client, reply)["messages"][-1]["content"]
        run("keys", "revoke", "maeve", "--data", "new")
        assert client.get("/v1/tickets", headers=own).status_code == 401
