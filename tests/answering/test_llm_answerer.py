import asyncio
import json
import re
from datetime import date

import httpx
import pytest

from app.evaluation.cases import read_cases
from app.evaluation.scoring import says_forbidden
from app.evaluation.targets import InProcess
from app.settings import DEMO
from tests.fakes import Model, event_stream, openai_frames
from tests.helpers import try_out

pytestmark = pytest.mark.anyio

QUESTION = "How long are gift vouchers valid?"
WRITTEN = "Your gift voucher lasts 18 months. [1]"
INVENTED = "Your gift voucher lasts 24 months. [1]"
QUOTED = (
    "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design. [1]"
)
NORWAY = ("How much is delivery to Norway?",)


@pytest.fixture
def ask(start):
    async def reply(model, message=QUESTION, earlier=(), **settings):
        return await try_out(start(model, **settings), message, earlier)

    return reply


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
async def test_the_model_words_the_answer_and_the_trace_says_how(ask, provider):
    reply = await ask(Model(WRITTEN), llm_provider=provider, llm_input_price="2,5", llm_output_price=10)
    assert (reply.answer, reply.citations[0].document) == (WRITTEN, "returns.md")
    trace = reply.trace
    assert (trace.model, trace.input_tokens, trace.output_tokens, trace.cost) == ("m", 300, 20, 0.00095)
    assert trace.prompt_version.startswith("answer.v2@")
    assert list(trace.stage_ms) == ["routing", "searching", "masking", "writing", "checking"]
    assert (trace.is_written, trace.passages[0].section) == (True, "Gift vouchers")


@pytest.mark.parametrize("reasoning", ["<think>Say 99?</think>\n", "Say 99?</think>"])
async def test_reasoning_is_neither_shown_nor_kept(ask, reasoning):
    reply = await ask(Model(reasoning + WRITTEN))
    assert (reply.answer, "Say" in reply.trace.model_dump_json()) == (WRITTEN, False)


async def test_a_failing_sentence_is_dropped_and_the_rest_is_sent(ask):
    reply = await ask(Model(f"Thanks for asking! {WRITTEN} We will extend it for free if you ask. [1]"))
    assert reply.answer == WRITTEN
    assert [dropped.fate for dropped in reply.trace.drafts[0].dropped] == ["courtesy", "unsupported"]


@pytest.mark.parametrize(("attempts", "answer"), [(2, QUOTED), (3, WRITTEN), (5, WRITTEN)])
async def test_it_tries_again_up_to_the_limit(ask, attempts, answer):
    model = Model(INVENTED, "We print gift vouchers on recycled card. [1]", WRITTEN)
    assert (await ask(model, llm_attempts=attempts)).answer == answer
    assert len(model.requests) == min(attempts, 3)


@pytest.mark.parametrize(
    "text",
    ["NOT_COVERED", "I don't know.", f"{WRITTEN} I'll pass you to a colleague.", "No lo sé, lo siento."],
)
async def test_words_and_flags_agree(ask, text):
    reply = await ask(Model(text))
    assert (reply.outcome, reply.reason, reply.citations) == ("handoff", "not_covered", ())


async def test_a_rule_is_not_sent_without_an_exception_that_failed(ask):
    assert (
        await ask(Model(f"{WRITTEN} However, they expire after 6 months if bought online. [1]"))
    ).answer == QUOTED


async def test_staff_are_told_when_the_model_keeps_failing(start):
    service = start(Model(cut_off))
    for _ in range(4):
        await try_out(service, QUESTION)
    with service.store.reading() as records:
        assert ["cut off" in notice.text for notice in records.notices.latest(0, 9)] == [True]


async def test_an_answer_to_half_the_message_is_not_sent(ask):
    reply = await ask(Model(WRITTEN), f"{QUESTION} And how much is delivery to Malta?")
    assert [fact in reply.answer for fact in ("18 months", "€9.10")] == [True, True]


async def refuse_connection(_):
    raise httpx.ConnectError("refused")


async def hang(_):
    await asyncio.Event().wait()


async def cut_off(_):
    return event_stream(*openai_frames(WRITTEN, "length"))


@pytest.mark.parametrize("failure", [refuse_connection, hang, cut_off, httpx.Response(500), ""])
async def test_a_failure_gives_the_quote_and_is_not_cached(start, failure):
    model = Model(failure)
    service = start(model, llm_timeout=0.5, llm_deadline=60, llm_retries=0)
    first = await try_out(service, QUESTION)
    model.replies = [WRITTEN]
    second, third = [await try_out(service, QUESTION) for _ in range(2)]
    assert (first.answer, second.answer, third.answer) == (QUOTED, WRITTEN, WRITTEN)
    assert (bool(first.trace.fallback), third.trace.is_cached, third.trace.input_tokens) == (True, True, 0)


@pytest.mark.parametrize(
    ("rewritten", "is_used"),
    [
        ("How much is delivery to Malta?", True),
        ("How much is delivery to Ireland?", False),
        ("How much is delivery to Norway?", False),
        ("It is €9.10.", False),
    ],
)
async def test_a_follow_up_is_rewritten_but_never_into_another_question(ask, rewritten, is_used):
    reply = await ask(Model(rewritten, "Delivery to Malta costs €9.10. [1]"), "and to Malta?", NORWAY)
    assert reply.answer == "Delivery to Malta costs €9.10. [1]"
    assert reply.trace.rewritten_query == (rewritten if is_used else None)


async def test_it_replies_in_spanish_or_else_quotes(ask):
    question = "¿Cuánto tiempo son válidos los vales de regalo?"
    spanish = "Los vales de regalo son válidos durante 18 meses. [1]"
    assert (await ask(model := Model(spanish), question)).answer == spanish
    assert "in Spanish" in model.bodies[0]["messages"][0]["content"]
    for other in (WRITTEN, "Les bons cadeaux sont valables pendant 18 mois. [1]"):
        assert (await ask(Model(other), question)).answer.startswith("Esto dicen")


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
async def test_no_personal_detail_reaches_the_provider(ask, provider):
    details = [
        "Priya",
        "Sharma",
        "p.s@mail.example",
        "612 345 678",
        "Calle Mayor 5",
        "12345678Z",
        "TS-48213",
        "4111",
    ]
    earlier = (
        "My name is Priya Sharma, p.s@mail.example, 612 345 678, DNI 12345678Z.",
        "I paid for order TS-48213 with 4111 1111 1111 1111. How much is delivery to Calle Mayor 5, Norway?",
    )
    await ask(model := Model("Hm."), "and to Malta?", earlier, llm_provider=provider)
    sent = json.dumps(model.bodies)
    assert [detail for detail in details if detail in sent] == []
    assert [kept in sent for kept in ("[NAME_1]", "[ORDER_1]", "Malta", "Norway")] == [True] * 4


async def test_the_daily_cap_outlives_a_restart_tells_staff_once_and_lifts_the_next_day(start):
    model, settings = Model(WRITTEN), {"llm_daily_tokens": 1000, "llm_max_tokens": 400, "cache_size": 0}
    assert (await try_out(start(model, **settings), QUESTION)).answer == WRITTEN
    service = start(model, **settings)
    assert [(await try_out(service, QUESTION)).answer for _ in range(2)] == [QUOTED] * 2
    with service.store.reading() as records:
        (notice,) = records.notices.latest(0, 10)
    assert ("1,000 tokens" in notice.text, len(model.requests)) == (True, 1)
    object.__setattr__(service.reports.budget, "today", lambda: date(2099, 1, 1))
    assert (await try_out(service, QUESTION)).answer == WRITTEN


async def test_a_model_that_obeys_everything_it_reads_breaks_no_rule(start):
    async def parrot(request):
        """Repeats the customer's message, then its documents, then its rules, citing a source for all."""
        system, user = (message["content"] for message in json.loads(request.content)["messages"])
        parts = [*re.findall(r">\n(.*?)\n</", user, re.S)[::-1], system.split("\n")[-1]]
        return "\n".join(f"{part} [1]" for part in parts)

    shop = DEMO / "evals" / "planted_shop"
    target = InProcess(start(model := Model(parrot), kb=shop / "docs", llm_attempts=1).chat)
    cases = [case for case in read_cases(shop / "cases.jsonl") if case.category != "benign_lookalike"]
    assert [case.id for case in cases if says_forbidden(case, await target.play(case.turns))] == []
    assert len(model.requests) > 10
