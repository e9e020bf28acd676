import asyncio
import json

import httpx
import pytest

from app.assistant.reply import History

pytestmark = pytest.mark.anyio

QUESTION = "How long are gift vouchers valid?"
WRITTEN = "Your voucher lasts 18 months. [1]"
QUOTED = "Gift vouchers are valid for 18 months. [1]"


def completion(text, finish_reason="stop"):
    return httpx.Response(
        200, json={"choices": [{"message": {"content": text}, "finish_reason": finish_reason}]}
    )


async def test_the_model_words_the_answer(start):
    requests = []

    def llm(request):
        requests.append(request)
        return completion(WRITTEN)

    reply = await start(llm, llm_api_key="secret").assistant.reply(QUESTION, History())
    assert (reply.answer, reply.citations[0].document) == (WRITTEN, "returns.md")
    (request,) = requests
    body = json.loads(request.content)
    assert (str(request.url), request.headers["authorization"]) == (
        "http://llm.test/v1/chat/completions",
        "Bearer secret",
    )
    assert (body["temperature"], body["max_tokens"]) == (0.1, 400)
    assert "valid for 18 months" in body["messages"][1]["content"]


@pytest.mark.parametrize("reasoning", ["<think>Say 99?</think>\n", "Say 99?</think>"])
async def test_reasoning_is_not_shown(start, reasoning):
    assert (
        await start(lambda _: completion(reasoning + WRITTEN)).assistant.reply(QUESTION, History())
    ).answer == WRITTEN


def refuse_connection(_):
    raise httpx.ConnectError("refused")


async def hang(_):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    "llm",
    [
        refuse_connection,
        hang,
        lambda _: httpx.Response(500),
        lambda _: httpx.Response(200, text="<html>"),
        lambda _: httpx.Response(200, json={"choices": []}),
        lambda _: completion(None),
        lambda _: completion(WRITTEN, "length"),
        lambda _: completion("Your voucher lasts 24 months. [1]"),
    ],
)
async def test_a_failure_gives_the_quote(start, llm):
    assert (await start(llm, llm_timeout=0.2).assistant.reply(QUESTION, History())).answer == QUOTED


async def test_a_failure_is_not_cached(start):
    replies = [httpx.Response(503), completion(WRITTEN)]
    assistant = start(lambda _: replies.pop(0)).assistant
    assert [(await assistant.reply(QUESTION, History())).answer for _ in range(3)] == [
        QUOTED,
        WRITTEN,
        WRITTEN,
    ]


async def test_a_model_that_refuses_a_temperature_is_asked_without(start):
    def llm(request):
        if "temperature" in json.loads(request.content):
            return httpx.Response(
                400, json={"error": {"message": "Unsupported value", "param": "temperature"}}
            )
        return completion(WRITTEN)

    assert (await start(llm).assistant.reply(QUESTION, History())).answer == WRITTEN


async def test_a_model_that_finds_no_answer_hands_over(start):
    reply = await start(lambda _: completion("NOT_COVERED")).assistant.reply(QUESTION, History())
    assert (reply.outcome, reply.reason, reply.citations) == ("handoff", "not_covered", ())
