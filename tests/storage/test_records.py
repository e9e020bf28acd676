from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import numpy as np
import pytest
import sqlalchemy as sa

from app.auth.staff import generated_key
from app.domain.message import CustomerDetails, ReplyDetails
from app.domain.values import now
from app.storage.approvals import Approval
from app.storage.counters import TokenUsage
from app.storage.embeddings import EmbeddingCache
from app.storage.outbox import OutboxMessage
from app.storage.tickets import Ticket
from tests.helpers import STAFF, chat, staff


def at_once(store, work, times=8):
    def run(_):
        with store.writing() as records:
            return work(records)

    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(run, range(times)))


@pytest.fixture
def conversation(store):
    with store.writing() as records:
        return records.conversations.start()


def test_a_failed_transaction_leaves_nothing(store, conversation):
    with pytest.raises(sa.exc.IntegrityError), store.writing() as records:
        records.conversations.add(conversation, "user", "Hello", CustomerDetails())
        for _ in range(2):
            records.tickets.add(Ticket(conversation, "legal", 1, "Subject", "en"))
    with store.reading() as records:
        assert (records.conversations.transcript(conversation), records.tickets.open_in(conversation)) == (
            [],
            None,
        )


def test_only_one_of_many_gets_an_outbox_message_a_claim_or_a_notice(store, conversation):
    with store.writing() as records:
        records.outbox.add(message := OutboxMessage("webhook", {}))
    for work in (
        lambda records: records.outbox.take(message, timedelta(minutes=1)),
        lambda records: records.approvals.add(Approval(conversation, {}, "en", "claim")),
        lambda records: records.notices.add("key", "Text"),
    ):
        assert sum(map(bool, at_once(store, work))) == 1


def test_tallies_lose_no_count_and_start_again(store):
    counts = at_once(store, lambda records: records.rate_counters.add("a", timedelta(hours=1)).count)
    assert sorted(counts) == [*range(1, 9)]
    with store.writing() as records:
        assert [records.rate_counters.add("b", timedelta(0)).count for _ in range(2)] == [1, 1]
        assert (
            timedelta(minutes=59)
            < records.rate_counters.add("a", timedelta(0)).ends_at - now()
            <= timedelta(hours=1)
        )


def test_the_token_cap_holds_against_calls_made_together(engine):
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(lambda _: TokenUsage(engine).add("2026-01-01", 30, 100), range(8))) == 3


def test_embeddings_come_back_whole(engine):
    cache, vector = EmbeddingCache(engine), np.arange(4, dtype=np.float32)
    for _ in range(2):
        cache.put("model", {"é": vector})
    assert [(text, list(found)) for text, found in cache.get("model", ["é", "b"]).items()] == [
        ("é", [0, 1, 2, 3])
    ]


def test_a_generated_key_is_private_and_shown_once(store, tmp_path):
    (_, shown), (_, again) = (generated_key(store, tmp_path) for _ in range(2))
    path = tmp_path / "staff.key"
    assert (shown, again, path.stat().st_mode & 0o777) == (path.read_text().strip(), None, 0o600)


def test_a_nul_in_a_stored_value_or_an_id_breaks_nothing(client, store):
    reply = chat(client, "Do you sell bicycles?")
    with store.writing() as records:
        records.conversations.add(reply["conversation_id"], "staff", "Hi", ReplyDetails(author="a\0\\u0000"))
    assert (
        client.get(f"/v1/conversations/{reply['conversation_id']}").json()["messages"][-1]["author"]
        == "a\\u0000"
    )
    assert client.get("/v1/tickets/a%00", headers=STAFF).status_code in (404, 422)
    assert (
        staff(client, "reports/summary")["conversations"] == len(staff(client, "reports/gaps")["items"]) == 1
    )
