import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.settings import DEMO
from tests.helpers import STAFF

JSON = {"Content-Type": "application/json"}


def chat(client, message, **rest):
    return client.post("/v1/chat", json={"message": message, **rest})


def test_swaggers_examples_work_on_the_demo(serve):
    with serve(kb=DEMO / "knowledge_base", orders="demo") as client:
        paths = client.get("/openapi.json").json()["paths"]

        def examples(path):
            listed = paths[path]["post"]["requestBody"]["content"]["application/json"]["examples"]
            return {name: example["value"] for name, example in listed.items()}

        bodies = examples("/v1/chat")
        first = client.post("/v1/chat", json=bodies.pop("question")).json()
        second = client.post(
            "/v1/chat", json=bodies.pop("follow_up") | {"conversation_id": first["conversation_id"]}
        ).json()
        assert ("€6.95" in first["answer"], "€5.95" in second["answer"]) == (True, True)
        assert [reply["citations"][0]["document"] for reply in (first, second)] == ["shipping.md"] * 2
        outcomes = {
            name: client.post("/v1/chat", json=body).json()["outcome"] for name, body in bodies.items()
        }
        assert outcomes == {
            "uncovered": "handoff",
            "person": "handoff",
            "spanish": "answered",
            "order": "answered",
            "return": "clarify",
        }
        for body in examples("/v1/search").values():
            assert (
                client.post("/v1/search", json=body, headers=STAFF).json()["results"][0]["document"]
                == "refunds.md"
            )


def test_swagger_needs_no_internet_and_offers_authorize(client):
    assets = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    assert len(assets) >= 2
    assert all(asset.startswith("/") and client.get(asset).status_code == 200 for asset in assets)
    (scheme,) = client.get("/openapi.json").json()["components"]["securitySchemes"].values()
    assert scheme["scheme"] == "bearer"


def test_a_conversation_outlives_a_restart_and_can_be_erased(serve):
    with serve() as client:
        first = chat(client, "How much is delivery to Norway?").json()
    assert first["handoff"] == {"required": False, "reason": None, "ticket_id": None, "offered": False}
    path = f"/v1/conversations/{first['conversation_id']}"
    with serve() as client:
        assert (
            "€9.10"
            in chat(client, "and to Malta?", conversation_id=first["conversation_id"]).json()["answer"]
        )
        messages = client.get(path).json()["messages"]
        assert [message["role"] for message in messages] == ["user", "assistant"] * 2
        assert (messages[1]["content"], messages[1]["citations"]) == (first["answer"], first["citations"])
        assert [client.delete(path).status_code, client.get(path).status_code] == [204, 404]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"message": ""}', 422, "message"),
        (b'{"message": " \\u200b\\n"}', 422, "empty"),
        (b'{"message": 5}', 422, "string"),
        (b'{"message": "%s"}' % (b"a" * 4001), 422, "4000"),
        (b'{"message": "\\ud800"}', 422, "message"),
        (b'{"message": "a\\u0000"}', 422, "not valid text"),
        (b'{"message": "hi", "\\ud800": 1}', 422, ""),
        (b'{"message": "hi", "conversationId": "x"}', 422, "conversationId"),
        (b'{"message": "hi", "conversation_id": "nope"}', 404, "No conversation"),
        (b'{"message": "hi", "conversation_id": "\\ud800"}', 422, "conversation_id"),
        (b'{"message": ', 422, "not valid JSON"),
        (b'{"message": "\xff"}', 400, "UTF-8"),
        (b"[" * 100_000, 400, "nested"),
        (b"[]", 422, "JSON object"),
        (b"", 422, "JSON object"),
        (b" " * 300_000, 413, "bytes"),
        (iter([b" " * 100_000] * 3), 413, "bytes"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_a_problem_that_names_the_cause(client, body, status, cause):
    response = client.post("/v1/chat", content=body, headers=JSON)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert cause in response.json()["detail"]


def test_odd_but_valid_messages_get_a_reply_with_no_quote(client):
    for message in (
        "?",
        "🙂",
        "a" * 4000,
        "no. " * 1000,
        "{title} %s <script>",
        "'; DROP TABLE messages; --",
    ):
        assert chat(client, message).json()["citations"] == []


def test_search_needs_the_key_and_shows_no_staff_page(client):
    body = {"query": "wholesale discount for cafés", "limit": 50}
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": b"Bearer \xe9"}):
        assert client.post("/v1/search", json=body, headers=headers).status_code == 401
    results = client.post("/v1/search", json=body, headers=STAFF).json()["results"]
    assert {result["document"] for result in results} == {"delivery.md", "returns.md", "kettle.md"}
    assert [result["score"] for result in results] == sorted(
        (result["score"] for result in results), reverse=True
    )


def test_the_rate_limit_spares_staff_and_probes(serve):
    with serve(rate_limit="2/hour") as client:
        responses = [chat(client, "hello") for _ in range(3)]
        assert [response.status_code for response in responses] == [200, 200, 429]
        assert 0 < int(responses[-1].headers["Retry-After"]) <= 3600
        assert client.post("/v1/chat", json={"message": "hello"}, headers=STAFF).status_code == 200
        assert client.get("/readyz").status_code == 200


@pytest.mark.parametrize(
    ("configured", "allowed"), [("", None), ("https://tea.example", "https://tea.example")]
)
def test_cross_origin_access_is_off_until_configured(serve, configured, allowed):
    with serve(cors_origins=configured) as client:
        headers = {
            "Origin": "https://tea.example",
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "content-type",
        }
        assert (
            client.options("/v1/chat", headers=headers).headers.get("access-control-allow-origin") == allowed
        )


def test_health_and_cached_replies_do_not_wait_for_inference(serve, models, monkeypatch):
    busy, judge = threading.Lock(), models.judge.judge

    def judge_when_free(pairs):
        with busy:
            return judge(pairs)

    monkeypatch.setattr(models.judge, "judge", judge_when_free)
    with serve() as client, ThreadPoolExecutor() as pool:
        chat(client, "hello")
        with busy:
            stuck = pool.submit(chat, client, "How much is delivery to Malta?")
            time.sleep(0.3)
            assert [client.get("/healthz").status_code, chat(client, "hello").status_code] == [200, 200]
            assert not stuck.done()
        assert stuck.result().json()["outcome"] == "answered"


def test_customers_at_once_each_get_their_own_answer(client):
    prices = {"Ireland": "4.20", "Norway": "11.80", "Malta": "9.10"}
    questions = [
        (f"{opening} delivery to {country}?", price)
        for country, price in prices.items()
        for opening in ("How much is", "What is the price of")
    ]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda question: chat(client, question[0]).json(), questions))
    assert all(price in reply["answer"] for (_, price), reply in zip(questions, replies, strict=True))


def test_a_withdrawn_document_stops_being_served(client, kb):
    assert chat(client, "How much is delivery to Malta?").json()["outcome"] == "answered"
    (kb / "delivery.md").unlink()
    for _ in range(50):
        if (outcome := chat(client, "How much is delivery to Malta?").json()["outcome"]) != "answered":
            break
        time.sleep(0.3)
    assert outcome == "handoff"
