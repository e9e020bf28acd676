import asyncio
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from app.errors import SetupError
from app.llm.circuit_breaker import CircuitBreaker
from app.llm.client import ModelFailure, Prompt, ProviderDown, Usage
from tests.fakes import Model, anthropic_frames, event_stream, openai_frames
from tests.llm.clients import PROMPT, complete, llm

pytestmark = pytest.mark.anyio

FRAMES = {"openai": openai_frames, "anthropic": anthropic_frames}
either_provider = pytest.mark.parametrize("kind", FRAMES)


@pytest.fixture
def waits(monkeypatch):
    seconds = []

    async def sleep(wait):
        seconds.append(wait)

    monkeypatch.setattr("app.llm.calls.asyncio.sleep", sleep)
    return seconds


@either_provider
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
async def test_a_stream_is_read_whole_and_counted(kind, newline):
    text = "Envío: 4 €\u2028y más."
    calls = llm(Model(event_stream(*FRAMES[kind](text), newline=newline)), kind)
    spent = calls.start_turn()
    assert await calls.complete(PROMPT, spent) == text
    assert (spent.input_tokens, spent.output_tokens, calls.budget.spent) == (300, 20, 320)
    assert (calls.cost(spent), spent.first_token_ms is not None) == (0.0008, True)


async def test_the_openai_request():
    await complete(llm(model := Model("Hi")), Prompt("rules", "question", schema={"type": "object"}))
    schema = {"name": "reply", "strict": True, "schema": {"type": "object"}}
    assert model.bodies[0] == {
        "model": "m",
        "messages": [{"role": "system", "content": "rules"}, {"role": "user", "content": "question"}],
        "max_tokens": 400,
        "temperature": 0.1,
        "stream": True,
        "stream_options": {"include_usage": True},
        "response_format": {"type": "json_schema", "json_schema": schema},
    }


@pytest.mark.parametrize("base_url", [None, "https://api.anthropic.com/", "https://api.anthropic.com/v1"])
async def test_the_anthropic_request(base_url):
    await complete(llm(model := Model("Hi"), "anthropic", base_url))
    (request,), (body,) = model.requests, model.bodies
    assert request.url == "https://api.anthropic.com/v1/messages"
    assert (request.headers["x-api-key"], request.headers["anthropic-version"]) == ("secret", "2023-06-01")
    assert (body["max_tokens"], body["stream"], "output_config" in body) == (400, True, False)
    assert body["system"] == [{"type": "text", "text": "rules", "cache_control": {"type": "ephemeral"}}]
    assert body["messages"] == [{"role": "user", "content": "question"}]


@pytest.mark.parametrize(
    ("kind", "frames"),
    [
        ("openai", openai_frames("Half", "length")),
        ("openai", openai_frames("Half", "content_filter")),
        ("openai", openai_frames("Half")[:3]),
        ("openai", [*openai_frames("Half")[:3], "[DONE]"]),
        ("openai", [*openai_frames("Half")[:3], {"error": {"code": 500}}, "[DONE]"]),
        ("openai", [{"choices": [{"delta": {"refusal": "No"}, "finish_reason": "stop"}]}]),
        ("openai", ["<html>"]),
        ("openai", openai_frames("x" * 9000)),
        ("anthropic", anthropic_frames("Half", "max_tokens")),
        ("anthropic", anthropic_frames("Half", "refusal")),
        ("anthropic", anthropic_frames("Half")[:5]),
        (
            "anthropic",
            [*anthropic_frames("Half")[:5], {"type": "error", "error": {"type": "overloaded_error"}}],
        ),
    ],
)
async def test_anything_but_a_whole_reply_is_a_failure(kind, frames, waits):
    with pytest.raises(ModelFailure):
        await complete(llm(lambda _: event_stream(*frames, chunk=500), kind))


@pytest.mark.parametrize(
    ("status", "headers", "body", "calls"),
    [
        (500, {}, {}, 3),
        (529, {}, {}, 3),
        (429, {}, {"error": {"code": "rate_limit_exceeded"}}, 3),
        (429, {}, {"error": {"type": "insufficient_quota", "code": None}}, 1),
        (429, {"Retry-After": "600"}, {}, 1),
        (503, {"x-should-retry": "false"}, {}, 1),
        (401, {}, {"error": {"message": "Incorrect key: secret"}}, 1),
        (400, {}, {}, 1),
    ],
)
async def test_only_what_may_pass_is_retried(waits, status, headers, body, calls):
    failing = llm(model := Model(httpx.Response(status, headers=headers, json=body)))
    with pytest.raises(ModelFailure) as failure:
        await complete(failing)
    assert (len(model.requests), failing.budget.spent, "secret" in str(failure.value)) == (calls, 0, False)


@pytest.mark.parametrize("form", ["seconds", "milliseconds", "date"])
async def test_the_wait_is_the_one_that_the_server_asked_for(waits, form):
    headers = {
        "seconds": {"Retry-After": "20"},
        "milliseconds": {"retry-after-ms": "20000", "Retry-After": "1"},
        "date": {"Retry-After": format_datetime(datetime.now(UTC) + timedelta(seconds=20), usegmt=True)},
    }[form]
    assert await complete(llm(Model(httpx.Response(429, headers=headers), "Hi"))) == "Hi"
    assert waits == [pytest.approx(20, abs=5)]


async def test_a_provider_that_hangs_is_soon_left_alone():
    async def hang(_):
        await asyncio.Event().wait()

    calls = llm(model := Model(hang), seconds=0.05)
    for _ in range(5):
        with pytest.raises(ModelFailure):
            await complete(calls)
    assert len(model.requests) == 2


def test_after_a_pause_one_call_finds_out_whether_the_provider_is_back():
    now = [0]
    breaker = CircuitBreaker(lambda: now[0])

    def is_let_through(failure=None):
        entered = False
        with suppress(ModelFailure), breaker.call():
            entered = True
            if failure:
                raise failure
        return entered

    assert [is_let_through(ProviderDown("down")) for _ in range(3)] == [True, True, False]
    now[0] = 16
    with breaker.call():
        assert not is_let_through()
    assert [is_let_through(ProviderDown("busy", retry_after=90)), is_let_through()] == [True, False]
    now[0] = 107
    assert is_let_through()


class OwnClient:
    async def stream(self, prompt):
        yield json.dumps(prompt.user)
        yield Usage(5, 2)
        yield Usage(None, None)


class BrokenClient:
    async def stream(self, prompt):
        raise RuntimeError(prompt.user)
        yield


async def test_a_shops_own_class():
    own = llm(None, "tests.llm.test_providers:OwnClient")
    assert (await complete(own), own.budget.spent) == ('"question"', 7)
    with pytest.raises(ModelFailure, match=r"^the client raised RuntimeError at test_providers.py:\d+$"):
        await complete(llm(None, "tests.llm.test_providers.BrokenClient"))
    for path in ("no_such.module:Client", "builtins:dict"):
        with pytest.raises(SetupError, match=path):
            llm(None, path)
