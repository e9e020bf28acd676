import asyncio
from dataclasses import replace

import httpx
import pytest

from app.llm.client import ModelFailure, Prompt
from tests.fakes import Model, event_stream, openai_frames
from tests.llm.clients import PROMPT, complete, llm

pytestmark = pytest.mark.anyio

WITH_A_SCHEMA = replace(PROMPT, schema={"type": "object"})
AZURE = "https://shop.openai.azure.com"
DATED = f"{AZURE}/openai/deployments/d/chat/completions?api-version=2024-10-21"
GEMINI = "https://generativelanguage.googleapis.com"


@pytest.mark.parametrize(
    ("base_url", "url", "header", "cap"),
    [
        (None, "https://api.openai.com/v1/chat/completions", "authorization", "max_completion_tokens"),
        (
            "https://eu.api.openai.com/v1",
            "https://eu.api.openai.com/v1/chat/completions",
            "authorization",
            "max_completion_tokens",
        ),
        (AZURE, f"{AZURE}/openai/v1/chat/completions", "api-key", "max_completion_tokens"),
        (DATED, DATED, "api-key", "max_completion_tokens"),
        (DATED.replace("/chat/completions", ""), DATED, "api-key", "max_completion_tokens"),
        (GEMINI, f"{GEMINI}/v1beta/openai/chat/completions", "authorization", "max_tokens"),
        (
            "http://llm.test:11434/",
            "http://llm.test:11434/v1/chat/completions",
            "authorization",
            "max_tokens",
        ),
    ],
)
async def test_each_server_is_called_in_its_own_way(base_url, url, header, cap):
    await complete(llm(model := Model("Hi"), base_url=base_url))
    (request,), (body,) = model.requests, model.bodies
    assert (request.url, request.headers[header].removeprefix("Bearer "), body[cap]) == (url, "secret", 400)


@pytest.mark.parametrize(
    ("kind", "status", "error", "field"),
    [
        ("openai", 400, {"error": {"message": "Unsupported value.", "param": "temperature"}}, "temperature"),
        ("anthropic", 400, {"error": {"message": "temperature is not supported"}}, "temperature"),
        ("openai", 400, {"error": {"message": "Use 'max_completion_tokens' instead."}}, "max_tokens"),
        ("openai", 400, {"error": "Unrecognized request argument: reasoning_effort"}, "reasoning_effort"),
        ("openai", 422, {"message": {"detail": [{"loc": ["body", "stream_options"]}]}}, "stream_options"),
        ("openai", 400, [{"error": {"message": "Invalid argument."}}], "response_format"),
        ("anthropic", 400, {"error": {"message": "This model has no output format."}}, "output_config"),
    ],
)
async def test_a_refused_field_is_left_out_from_then_on(kind, status, error, field):
    calls = llm(model := Model(httpx.Response(status, json=error), "Hi"), kind, reasoning_effort="low")
    assert [await complete(calls, WITH_A_SCHEMA) for _ in range(2)] == ["Hi", "Hi"]
    first, second, third = model.bodies
    assert (first.keys() - second.keys(), third) == ({field}, second)
    assert 400 in second.values()


async def test_a_field_that_was_not_the_cause_is_sent_again():
    too_long = httpx.Response(400, json={"error": {"message": "The prompt is too long."}})
    calls = llm(model := Model(too_long, too_long, "Hi"))
    with pytest.raises(ModelFailure, match=r"HTTP 400 \(The prompt is too long\)"):
        await complete(calls, WITH_A_SCHEMA)
    await complete(calls, WITH_A_SCHEMA)
    assert ["response_format" in body for body in model.bodies] == [True, False, True]


async def test_the_shops_own_fields_win():
    await complete(llm(model := Model("Hi"), extra_fields={"top_k": 5, "stream_options": None}))
    assert (model.bodies[0]["top_k"], "stream_options" in model.bodies[0]) == (5, False)


async def test_content_may_be_a_list_of_thinking_and_text():
    parts = [
        {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm"}]},
        {"type": "text", "text": "H"},
    ]
    frames = [{"choices": [{"delta": {"content": parts}}]}, *openai_frames("i")]
    assert await complete(llm(Model(event_stream(*frames)))) == "Hi"


@pytest.mark.parametrize("thought", ["", "<think>Let me see"])
async def test_reasoning_that_uses_up_the_cap_is_turned_off_unless_it_was_asked_for(thought):
    async def thinks(_):
        return event_stream(*openai_frames(thought, "length"))

    assert await complete(llm(model := Model(thinks, "Hi"))) == "Hi"
    assert [body.get("reasoning_effort") for body in model.bodies] == [None, "none"]
    with pytest.raises(ModelFailure, match="NOVA_LLM_MAX_TOKENS"):
        await complete(llm(Model(thinks, "Hi"), reasoning_effort="high"))


async def test_a_model_that_is_loading_is_not_hung_up_on_and_is_used_once_it_is_ready():
    is_loaded = asyncio.Event()

    async def load(_):
        await is_loaded.wait()
        return "Hi"

    calls = llm(Model(load), seconds=0.2)
    for cause in ("no whole reply", "no whole reply", "left alone"):
        with pytest.raises(ModelFailure, match=cause):
            await complete(calls)
    is_loaded.set()
    await asyncio.wait(asyncio.all_tasks() & {calls._late_call})
    assert await complete(calls) == "Hi"


async def test_the_providers_reason_is_kept_without_the_key_or_the_customers_words():
    reason = "Key secret (sk-ab***yz) is blocked: 'my kettle from Acme broke' was flagged"
    failing = llm(Model(httpx.Response(403, json={"error": {"message": reason}})))
    with pytest.raises(ModelFailure) as failure:
        await complete(failing, Prompt("rules", "Hello, my kettle from Acme broke today"))
    assert str(failure.value) == "the server answered HTTP 403 (Key … … is blocked: … was flagged)"


async def test_a_model_that_is_always_late_is_left_alone():
    async def late(_):
        await asyncio.sleep(0.1)
        return "Hi"

    calls = llm(model := Model(late), seconds=0.02)
    for _ in range(6):
        with pytest.raises(ModelFailure):
            await complete(calls)
        await asyncio.wait({calls._late_call or asyncio.create_task(asyncio.sleep(0))})
    assert len(model.requests) == 3


async def test_a_server_that_does_not_stream_is_named():
    with pytest.raises(ModelFailure, match="sent JSON"):
        await complete(llm(Model(httpx.Response(200, json={"choices": []}))))
