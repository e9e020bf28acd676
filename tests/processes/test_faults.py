import json
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from uuid import uuid4

import httpx
import pytest
import sqlalchemy as sa

from app.domain.values import now
from app.storage.database import open_database
from app.storage.tables import approvals
from tests.helpers import STAFF, chat, events, eventually, staff, transcript
from tests.orders.stores import Shopify, on_loopback

ORDER = {"number": "T-50001", "email": "pat@example.com", "status": "delivered", "placed_on": "2026-03-01"}
ORDERS = {"orders": [{**ORDER, "delivered_on": "2026-03-04", "items": [{"sku": "K1", "name": "Kettle"}]}]}
WHERE = "Where is my order T-50001? pat@example.com"


class Held:
    """An order system that answers on one path only when it is let go."""

    def __init__(self, far_end, path):
        self.path, self.keys, self.is_called, self.let_go = path, [], threading.Event(), threading.Event()
        self.settings, far_end.handle = {"orders": "http", "orders_url": far_end.url}, self

    def __call__(self, path, headers, _):
        if path == self.path:
            self.keys.append(headers["Idempotency-Key"])
            self.is_called.set()
            self.let_go.wait(9)
        return {**ORDERS, "reference": "R-77"}


@pytest.mark.parametrize("database_kind", ["sqlite", "postgresql"])
def test_a_kill_under_load_loses_nothing_acknowledged_and_doubles_nothing(launch, far_end, configure):
    system, numbers, sent, acknowledged = Held(far_end, "/returns"), count(), [], []
    server = launch(**system.settings)
    returning = chat(server.client, "I want to return order T-50001, pat@example.com")
    for message in ("faulty", "yes"):
        chat(server.client, message, returning)
    (approval,) = staff(server.client, "approvals")["items"]

    def customer():
        with suppress(httpx.TransportError):
            while True:
                sent.append(one := (["Hello", "I want to talk to a person"][next(numbers) % 2], str(uuid4())))
                acknowledged.append((one, chat(server.client, one[0], headers={"Idempotency-Key": one[1]})))

    with ThreadPoolExecutor(7) as pool:
        customers = [pool.submit(customer) for _ in range(6)]
        eventually(lambda: len(acknowledged) > 40)
        pool.submit(server.client.post, f"/v1/approvals/{approval['id']}/approve", headers=STAFF)
        assert system.is_called.wait(30)
        server.kill()
    assert [one.result() for one in customers] == [None] * 6
    system.let_go.set()
    with open_database(
        configure().database
    ).begin() as connection:  # In place of waiting out the dead one's lease.
        connection.execute(sa.update(approvals).values(due_at=now()))

    client = launch(**system.settings).client
    for _, reply in acknowledged:
        stored = transcript(client, reply)
        assert stored["messages"][-1]["content"] == reply["answer"]
        assert (stored["ticket"] or {}).get("id") == reply["handoff"]["ticket_id"]
    retried = {one: chat(client, one[0], headers={"Idempotency-Key": one[1]}) for one in sent}
    assert all(retried[one] == reply for one, reply in acknowledged)
    assert staff(client, "reports/summary")["conversations"] == len(sent) + 1
    eventually(lambda: "R-77" in transcript(client, returning)["messages"][-1]["content"])
    assert system.keys == [approval["id"]] * 2


@pytest.mark.parametrize(("moment", "status", "made"), [("before", "failed", 0), ("after", "completed", 1)])
def test_after_a_kill_a_cancellation_is_made_once_or_staff_are_told(launch, configure, moment, status, made):
    store = Shopify()
    with on_loopback(store) as settings:
        server = launch(**settings)
        reply = chat(server.client, "yes", chat(server.client, "Cancel my order #1001, pat@example.com"))
        path = f"approvals/{staff(server.client, 'approvals')['items'][0]['id']}"
        getattr(store, moment).append(lambda: server.kill() or httpx.Response(502))
        with suppress(httpx.TransportError):
            server.client.post(f"/v1/{path}/approve", headers=STAFF)
        client, engine = launch(**settings).client, open_database(configure().database)

        def is_settled():
            with engine.begin() as connection:  # In place of the waits.
                connection.execute(sa.update(approvals).values(due_at=now()))
            return staff(client, path)["status"] == status

        eventually(is_settled)
    assert (len(store.changes), transcript(client, reply)["ticket"] is None) == (made, bool(made))


def assert_unavailable(client, conversation):
    response = client.post(
        "/v1/chat", json={"message": "Hello", "conversation_id": conversation["conversation_id"]}
    )
    assert (response.status_code, "Retry-After" in response.headers) == (503, True)
    assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_database_that_crashes_gives_503_and_then_recovers(launch, postgres):
    server = launch()
    before = chat(server.client, "Hello")
    postgres.crash()
    try:
        assert_unavailable(server.client, before)
        assert "nova_database_up 0" in server.client.get("/metrics", headers=STAFF).text
    finally:
        postgres.start()
    assert len(transcript(server.client, chat(server.client, "Thanks", before))["messages"]) == 4


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process.")
@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_disk_that_takes_no_more_gives_503_and_then_recovers(launch):
    server = launch()
    before = chat(server.client, "Hello")
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert_unavailable(server.client, before)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert server.is_ready()
    assert len(transcript(server.client, chat(server.client, "Thanks", before))["messages"]) == 4


def test_past_capacity_it_refuses_and_on_sigterm_it_finishes_what_it_has(launch, far_end):
    system = Held(far_end, "/orders/search")
    server = launch(max_turns=2, **system.settings)
    client = server.client

    def streamed():
        with client.stream("POST", "/v1/chat/stream", json={"message": WHERE}) as response:
            return dict(events(response))["done"]

    def is_closed():
        try:
            httpx.get(client.base_url.join("/healthz"))
        except httpx.TransportError:
            return True

    idle = f"/v1/conversations/{chat(client, 'Hello')['conversation_id']}/events"
    with ThreadPoolExecutor(2) as pool, client.stream("GET", idle):
        turns = [pool.submit(chat, client, WHERE), pool.submit(streamed)]
        eventually(lambda: len(system.keys) == 2)
        for path in ("/v1/chat", "/v1/chat/stream"):
            refused = client.post(path, json={"message": "Hello"})
            assert (refused.status_code, "Retry-After" in refused.headers) == (503, True)
        assert client.get("/healthz").status_code == 200
        server.process.terminate()
        eventually(is_closed)
        system.let_go.set()
        assert [turn.result()["outcome"] for turn in turns] == ["answered"] * 2
        server.process.join(30)
    assert not server.process.is_alive()


@pytest.mark.parametrize("database_kind", ["sqlite", "postgresql"])
def test_two_messages_at_once_keep_their_order(launch, far_end, database_url):
    system = Held(far_end, "/orders/search")
    first = launch(**system.settings).client
    second = launch(**system.settings).client if database_url else first
    conversation = chat(first, "Hello")
    with ThreadPoolExecutor(2) as pool:
        pool.submit(chat, first, WHERE, conversation)
        assert system.is_called.wait(30)
        quick = pool.submit(chat, second, "Hello", conversation)
        with pytest.raises(TimeoutError):
            quick.result(1)
        system.let_go.set()
    assert [m["content"] for m in transcript(first, conversation)["messages"][::2]] == [
        "Hello",
        WHERE,
        "Hello",
    ]


@pytest.mark.parametrize(("proxies", "statuses"), [(None, [201, 429, 201]), ("10.0.0.0/8", [201, 429, 429])])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(launch, proxies, statuses):
    client = launch(rate_limit="1/hour", trusted_proxies=proxies).client
    chains = ["203.0.113.1", "198.51.100.9, 203.0.113.1", "203.0.113.2"]
    assert [
        client.post("/v1/conversations", headers={"X-Forwarded-For": c}).status_code for c in chains
    ] == statuses


def test_logs_metrics_and_traces_hold_no_text_key_or_conversation_id(launch, far_end):
    exported = []
    far_end.handle = lambda _path, _headers, body: exported.append(body)
    server = launch(otlp_url=f"{far_end.url}/v1/traces")
    reply = chat(server.client, "Do you sell xylophonic widgets?", headers={"X-Request-ID": "request-0001"})
    transcript(server.client, reply)
    server.client.get(
        f"/v1/nowhere/{reply['conversation_id']}", headers={"Authorization": "Bearer wrong-key"}
    )
    metrics = server.client.get("/metrics", headers=STAFF).text
    server.process.terminate()
    server.process.join(30)

    lines, spans = (
        [*map(json.loads, server.log.read_text().splitlines())],
        b"".join(exported).decode("latin-1"),
    )
    assert [line["route"] for line in lines if line.get("request_id") == "request-0001"] == ["/v1/chat"]
    assert 'nova_replies_total{cached="false",outcome="handoff",reason="not_covered"} 1.0' in metrics
    assert ("retrieval documents" in spans, "GET /v1/conversations/{conversation_id}" in spans) == (
        True,
        True,
    )
    for secret in ("xylophonic", "staff-key", "wrong-key", reply["conversation_id"]):
        assert secret not in f"{lines}{metrics}{spans}"
