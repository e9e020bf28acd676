import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.fakes import Model, answer
from tests.helpers import chat, events, staff, transcript

QUESTION = {"message": "How much is delivery to Malta?"}
WRITTEN = "Delivery to Malta costs €9.10. [1]"
KEY = {"Idempotency-Key": "0f8fad5b-d9cb-469f-a165-70867728950e"}


def test_status_comes_at_once_and_text_only_when_checked_and_stored(serve, start):
    may_answer = threading.Event()

    async def slow(_):
        await asyncio.to_thread(may_answer.wait, 30)
        return answer(("Delivery to Malta is free.", "Malta is free"))

    service = start(Model(slow, answer(("Delivery to Malta costs €9.10.", "Malta | €9.10"))))
    with serve(service) as client, client.stream("POST", "/v1/chat/stream", json=QUESTION) as response:
        assert response.headers["content-type"] == "text/event-stream; charset=utf-8"
        assert (response.headers["x-accel-buffering"], "content-encoding" in response.headers) == (
            "no",
            False,
        )
        stream, text = events(response), ""
        assert next(stream) == ("status", {"stage": "received"})
        may_answer.set()
        for name, data in stream:
            if name == "delta":
                text += data["text"]
                assert staff(client, "reports/summary")["replies"] == {"answered": 1}
        assert (name, data["answer"], text) == ("done", WRITTEN, WRITTEN)
        assert (
            staff(client, f"messages/{data['message_id']}/trace")["drafts"][0]["dropped"][0]["fate"]
            == "unsupported"
        )


def test_a_disconnect_cancels_the_model_call_and_stores_nothing(serve, start):
    was_called, was_cancelled = threading.Event(), threading.Event()

    async def hang(_):
        was_called.set()
        try:
            await asyncio.Event().wait()
        finally:
            was_cancelled.set()

    with serve(start(Model(hang), llm_timeout=600)) as client:
        with client.stream("POST", "/v1/chat/stream", json=QUESTION):
            assert was_called.wait(30)
        assert was_cancelled.wait(30)
        assert staff(client, "reports/summary")["conversations"] == 0


def test_problems_come_as_a_status_before_the_stream_and_as_an_event_in_it(client):
    assert client.post("/v1/chat/stream", json={**QUESTION, "conversation_id": "nope"}).status_code == 404
    assert client.post("/v1/chat/stream", json={"message": ""}).status_code == 422
    chat(client, "hello", headers=KEY)
    with client.stream("POST", "/v1/chat/stream", json=QUESTION, headers=KEY) as response:
        name, problem = list(events(response))[-1]
    assert (name, problem["status"]) == ("error", 409)


def test_a_message_sent_again_with_its_key_is_one_turn(client):
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: chat(client, "I want to speak to a person", headers=KEY), range(4)))
    assert replies == [replies[0]] * 4
    assert (len(transcript(client, replies[0])["messages"]), len(staff(client, "tickets")["items"])) == (2, 1)


def test_a_guessable_key_cannot_open_a_conversation(client):
    assert client.post("/v1/chat", json=QUESTION, headers={"Idempotency-Key": "1"}).status_code == 422


@pytest.mark.parametrize("secret", ["4111 1111 1111 1111", "ES91 2100 0418 4502 0005 1332"])
@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_payment_details_are_never_stored_or_logged(client, tmp_path, caplog, secret):
    reply = chat(client, f"I paid with {secret}. I want to talk to a person.")
    staff(client, f"tickets/{reply['handoff']['ticket_id']}/reply", {"message": f"Was it {secret}?"})
    stored = b"".join(path.read_bytes() for path in (tmp_path / "data").iterdir())
    assert (secret[:9].encode() in stored, secret[:9] in caplog.text, b"removed]" in stored) == (
        False,
        False,
        True,
    )
