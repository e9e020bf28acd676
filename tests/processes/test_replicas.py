import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.helpers import STAFF, chat, events, eventually, staff, transcript

VOUCHERS = "How long are gift vouchers valid?"


@pytest.fixture
def database_kind():
    return "postgresql"


@pytest.fixture
def pair(launch, kb, tmp_path):
    """Two that start together, each with its own data folder and its own copy of the documents."""

    def start(**settings):
        copy = shutil.copytree(kb, tmp_path / "copy")
        servers = [
            launch(False, kb=own, data=tmp_path / f"data-{own.name}", **settings) for own in (kb, copy)
        ]
        eventually(lambda: all(server.is_ready() for server in servers))
        return [server.client for server in servers]

    return start


def test_a_conversation_moves_between_replicas(pair, far_end):
    hooks = []
    far_end.handle = lambda _path, headers, _body: hooks.append(headers["webhook-id"])
    one, other = pair(orders="demo", webhook_url=far_end.url, webhook_secret="whsec_" + "A" * 32)
    reply = chat(one, "How much is delivery to Malta?")
    assert "5 days" in chat(other, "how long does it take?", reply)["answer"]
    for client, message in (
        (one, "I want to return NM-10235"),
        (other, "ana.garcia@example.com"),
        (one, "faulty"),
        (other, "yes"),
    ):
        chat(client, message, reply)
    (approval,) = staff(one, "approvals")["items"]
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda client: staff(client, f"approvals/{approval['id']}/approve", {}), [one, other] * 2
            )
        )
    assert [entry["action"] for entry in staff(one, "audit")["items"]].count("return.created") == 1

    ticket = chat(one, "I want to talk to a person", reply)["handoff"]["ticket_id"]
    with one.stream("GET", f"/v1/conversations/{reply['conversation_id']}/events") as widget:
        staff(other, f"tickets/{ticket}/reply", {"message": "Hello from the desk"})
        assert any(data["messages"][-1]["content"] == "Hello from the desk" for _, data in events(widget))
    eventually(lambda: 'nova_waiting{queue="outbox"} 0.0' in one.get("/metrics", headers=STAFF).text)
    assert len(hooks) == len(set(hooks)) >= 4

    key = {"Idempotency-Key": str(uuid4())}
    with ThreadPoolExecutor(4) as pool:
        first, *repeats = pool.map(lambda client: chat(client, "Hello", headers=key), [one, other] * 2)
    assert (repeats, len(transcript(one, first)["messages"])) == ([first] * 3, 2)


def test_they_share_the_rate_limit_and_a_generated_key(pair, launch, tmp_path):
    one, other = pair(rate_limit="3/hour", staff_key=None)
    assert [client.post("/v1/conversations").status_code for client in (one, other) * 2] == [
        201,
        201,
        201,
        429,
    ]
    (file,) = tmp_path.glob("data-*/staff.key")
    key = {"Authorization": f"Bearer {file.read_text().strip()}"}
    assert [client.get("/v1/tickets", headers=key).status_code for client in (one, other)] == [200, 200]
    assert launch(staff_key="off").client.get("/v1/tickets", headers=key).status_code == 401


def test_a_change_reaches_all_and_an_old_folder_brings_nothing_back(pair, launch, kb, tmp_path):
    one, other = pair()
    assert "18 months" in chat(other, VOUCHERS)["answer"]
    (kb / "returns.md").write_text("Gift vouchers are valid for 7 years.")
    (kb / "kettle.md").unlink()
    one.put("/v1/documents/new.txt?audience=customers", content="We open at nine.", headers=STAFF)
    eventually(
        lambda: "7 years" in chat(other, VOUCHERS)["answer"] and len(staff(other, "documents")["items"]) == 4
    )
    expected = staff(other, "documents")

    old = shutil.copytree(tmp_path / "copy", tmp_path / "old", copy_function=shutil.copy)
    (old / "staff.md").unlink()
    (old / "delivery.md").write_text("Older than any that the database has seen.")
    os.utime(old / "delivery.md", (0, 0))
    for folder in (old, None):
        assert staff(launch(kb=folder, data=tmp_path / "third").client, "documents") == expected
