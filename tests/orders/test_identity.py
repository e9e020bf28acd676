import time

import httpx
import pytest
from fastapi.testclient import TestClient

from app.api.server import create_api
from app.orders.identity import PER_CLIENT, PER_ORDER
from tests.helpers import ANA, SECRET, chat, staff, token

OWN = f"Where is my order NM-10234? {ANA}"


@pytest.fixture
def through(start, configure):
    """Gives a client whose requests come from that address."""

    def client(peer, **settings):
        settings |= {"orders": "demo", "rate_limit": "off"}
        return TestClient(
            create_api(start(**settings), configure(**settings), "staff-key"), client=(peer, 5000)
        )

    return client


@pytest.mark.parametrize(
    ("peer", "header", "value", "are_staff_told"),
    [
        ("127.0.0.1", "X-Forwarded-For", "{}", False),
        ("127.0.0.1", "X-Forwarded-For", "{}, 10.0.0.5", True),
        ("127.0.0.1", "X-Real-IP", "{}", True),
        ("127.0.0.1", "Host", "help.shop.example", True),
        ("10.0.0.5", "X-Forwarded-For", "{}", True),
        ("192.0.2.7", "X-Forwarded-For", "{}", True),
        ("192.0.2.7", "Via", "1.1 proxy", True),
        ("172.17.0.1", "User-Agent", "a browser behind a gateway", False),
    ],
)
def test_one_guests_typos_shut_out_nobody_else(through, peer, header, value, are_staff_told):
    client, reply = through(peer), None
    careless, other = ({header: value.format(guest)} for guest in ("203.0.113.1", "203.0.113.2"))
    for n in range(PER_CLIENT + 2):
        reply = chat(client, f"Where is my order NM-7{n:04}? guest{n}@example.com", reply, headers=careless)
    assert "For security" in reply["answer"]
    assert chat(client, OWN, headers=other)["outcome"] == "answered"
    notices = [notice["text"] for notice in staff(client, "reports/notices")["items"]]
    assert ["NOVA_TRUSTED_PROXIES" in text for text in notices] == [True] * are_staff_told


def test_an_invented_forwarded_address_gains_no_guesses(through):
    unlisted, listed = through("10.0.0.5"), through("127.0.0.1")
    for n in range(PER_ORDER + 1):
        headers = {"X-Forwarded-For": f"203.0.113.{n}"}
        reply = chat(unlisted, f"Where is my order NM-10234? guest{n}@example.com", headers=headers)
    assert "For security" in reply["answer"]
    for n in range(PER_CLIENT + 1):
        headers = {"X-Forwarded-For": f"203.0.113.{n}, 198.51.100.1"}
        reply = chat(listed, f"Where is my order NM-7{n:04}? other{n}@example.com", headers=headers)
    assert "For security" in reply["answer"]


def test_an_ordinary_token_signs_a_customer_in(with_orders):
    def status(**claims):
        body = {"message": "Where is my order?", "customer_token": token("pat@example.com", **claims)}
        response = client.post("/v1/chat", json=body)
        return response.status_code, "ZX991" in response.text

    with with_orders(customer_token_secret=SECRET) as client:
        soon = int(time.time()) + 20
        assert status(aud="shop", iss="shop", sub=42, jti=7, nbf=soon, iat=soon, roles="x" * 2000) == (
            200,
            True,
        )
        assert status(nbf=soon + 300) == (401, False)


def test_an_order_systems_endless_answer_is_not_read(client, system, monkeypatch):
    async def endless():
        while True:
            yield b" " * 1_000_000

    async def answer(*_):
        return httpx.Response(200, content=endless())

    monkeypatch.setattr(type(system), "__call__", answer)
    assert chat(client, "Where is my order TS-50001? pat@example.com")["handoff"]["reason"] == "unavailable"
    assert "over 10 MB" in staff(client, "reports/notices")["items"][0]["text"]
