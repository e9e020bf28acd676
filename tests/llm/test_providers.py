import asyncio
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from app.errors import SetupError
from app.llm.calls import Limits, LLMClient
from app.llm.circuit_breaker import CircuitBreaker
from app.llm.client import ModelFailure, Prompt, ProviderDown, Usage
from app.llm.providers import Provider
from tests.fakes import Model, anthropic_frames, event_stream, openai_frames

pytestmark = pytest.mark.anyio

PROMPT = Prompt("rules", "question")
FRAMES = {"openai": openai_frames, "anthropic": anthropic_frames}
either_provider = pytest.mark.parametrize("kind", FRAMES)


class Ledger:
    spent = 0

    async def reserve(self, tokens):
        self.spent += tokens
        return ""

    async def settle(self, receipt, difference, cost):
        self.spent += difference

    async def report(self, trouble):
        pass


def llm(model, kind="openai", base_url="http://llm.test/v1", seconds=20):
    http = httpx.AsyncClient(transport=httpx.MockTransport(model))
    client = Provider(kind, "m", base_url, "secret", 0.1, 400, None).connect(http)
    return LLMClient(client, "m", Limits(400, seconds, 1.5 * seconds, 2), Ledger(), (2, 10))


async def complete(llm):
    return await llm.complete(PROMPT, llm.start_turn())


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


@pytest.mark.parametrize(
    ("base_url", "url", "cap"),
    [
        (None, "https://api.openai.com/v1/chat/completions", "max_completion_tokens"),
        ("http://llm.test/v1/", "http://llm.test/v1/chat/completions", "max_tokens"),
    ],
)
async def test_the_openai_request(base_url, url, cap):
    await complete(llm(model := Model("Hi"), base_url=base_url))
    assert (model.requests[0].url, model.requests[0].headers["authorization"]) == (url, "Bearer secret")
    assert model.bodies[0] == {
        "model": "m",
        "messages": [{"role": "system", "content": "rules"}, {"role": "user", "content": "question"}],
        cap: 400,
        "temperature": 0.1,
        "stream": True,
        "stream_options": {"include_usage": True},
    }


@pytest.mark.parametrize("base_url", [None, "https://api.anthropic.com/", "https://api.anthropic.com/v1"])
async def test_the_anthropic_request(base_url):
    await complete(llm(model := Model("Hi"), "anthropic", base_url))
    (request,), (body,) = model.requests, model.bodies
    assert request.url == "https://api.anthropic.com/v1/messages"
    assert (request.headers["x-api-key"], request.headers["anthropic-version"]) == ("secret", "2023-06-01")
    assert (body["system"], body["max_tokens"], body["stream"]) == ("rules", 400, True)
    assert body["messages"] == [{"role": "user", "content": "question"}]


@either_provider
async def test_a_refused_temperature_is_left_out_from_then_on(kind):
    model = Model(httpx.Response(400, json={"error": {"message": "temperature is not supported"}}), "Hi")
    calls = llm(model, kind)
    assert [await complete(calls), await complete(calls)] == ["Hi", "Hi"]
    assert ["temperature" in body for body in model.bodies] == [True, False, False]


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


class BrokenClient:
    async def stream(self, prompt):
        raise RuntimeError(prompt.user)
        yield


async def test_a_shops_own_class():
    own = llm(None, "tests.llm.test_providers:OwnClient")
    assert (await complete(own), own.budget.spent) == ('"question"', 7)
    with pytest.raises(ModelFailure, match=r"^the client raised RuntimeError$"):
        await complete(llm(None, "tests.llm.test_providers.BrokenClient"))
    for path in ("no_such.module:Client", "builtins:dict"):
        with pytest.raises(SetupError, match=path):
            llm(None, path)
