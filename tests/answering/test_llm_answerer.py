import asyncio
import json
import re
from datetime import date

import httpx
import pytest

from app.domain.message import IncomingMessage
from app.evaluation.cases import read_cases
from app.evaluation.scoring import says_forbidden
from app.evaluation.targets import InProcess
from app.settings import DEMO
from tests.fakes import Model, action, answer, event_stream, openai_frames, verdicts
from tests.helpers import chat, staff, try_out

pytestmark = pytest.mark.anyio

QUESTION = "How long are gift vouchers valid?"
VALID = "Gift vouchers are valid for 18 months."
LASTS = ("Your gift voucher lasts 18 months.", VALID)
WRITTEN, SENT = answer(LASTS), "Your gift voucher lasts 18 months. [1]"
INVENTED = answer(("Your gift voucher lasts 241 months.", VALID))
PROMISE = ("We will extend it for free if you ask.", "We print them on recycled card.")
QUOTED = f"{VALID} We print them on recycled card. Our founder drew the design. [1]"
MALTA = ("Delivery to Malta costs €9.10.", "Malta | €9.10")


@pytest.fixture
def ask(start):
    async def reply(model, message=QUESTION, earlier=(), **settings):
        return await try_out(start(model, **settings), message, earlier)

    return reply


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
async def test_the_quotes_are_the_citations_and_the_trace_says_how(ask, provider):
    reply = await ask(Model(WRITTEN), llm_provider=provider, llm_input_price="2,5", llm_output_price=10)
    assert (reply.answer, reply.citations[0].document, reply.citations[0].quote) == (
        SENT,
        "returns.md",
        VALID,
    )
    trace = reply.trace
    assert (trace.model, trace.input_tokens, trace.output_tokens, trace.cost) == ("m", 300, 20, 0.00095)
    assert trace.prompt_version.startswith("answer.v3@")
    assert list(trace.stage_ms) == ["routing", "searching", "masking", "writing", "checking"]
    assert (trace.is_written, trace.model_leads, trace.calls) == (True, True, 1)


async def test_a_list_is_laid_out_and_each_section_is_cited_once(ask):
    items = [("- Delivery to Ireland costs €4.20.", "Ireland | €4.20"), (f"- {MALTA[0]}", MALTA[1])]
    reply = await ask(
        Model(answer(*items, LASTS), verdicts(True, True, True)), "delivery prices? and vouchers?"
    )
    assert reply.answer == f"{items[0][0]}\n{items[1][0]} [1]\n\n{LASTS[0]} [2]"
    assert ["Norway" in citation.text for citation in reply.citations] == [False, False]


@pytest.mark.parametrize(
    "wrapped", ["<think>Say 99?</think>\n{}", "Say 99?</think>{}", "Here:\n```json\n{}\n```"]
)
async def test_reasoning_and_fences_are_neither_shown_nor_kept(ask, wrapped):
    reply = await ask(Model(wrapped.replace("{}", WRITTEN)))
    assert (reply.answer, "Say" in reply.trace.model_dump_json()) == (SENT, False)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (INVENTED, "241"),
        (answer((LASTS[0], "Vouchers are good for 18 months.")), "no section has the words"),
        (
            answer(("Cafés get 37% off.", "The wholesale discount for cafés is 37%.")),
            "no section has the words",
        ),
        (answer(), "it has no sentence"),
        (answer(LASTS, ("Enjoy!",)), "it has no quote"),
        ("Your voucher lasts 18 months.", "not the JSON"),
        (action("order", kind="refund_everything"), "no such order action"),
    ],
)
async def test_it_is_told_the_cause_once_and_then_the_page_is_quoted(ask, bad, cause):
    assert (await ask(mending := Model(bad, WRITTEN))).answer == SENT
    assert cause in mending.prompts[1]
    assert ((await ask(stubborn := Model(bad))).answer, len(stubborn.requests)) == (QUOTED, 2)


@pytest.mark.parametrize("sentences", [(LASTS, PROMISE), (PROMISE, LASTS)])
@pytest.mark.parametrize("review", [verdicts(False, False), verdicts(True), "Looks fine to me."])
async def test_a_reply_goes_whole_or_not_at_all(ask, sentences, review):
    assert (await ask(Model(answer(*sentences), review), llm_attempts=1)).answer == QUOTED


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ("what would 3 parcels to Malta cost?", ("Three parcels to Malta cost €27.30.", MALTA[1])),
        ("Wie lange sind Gutscheine gültig?", ("Gutscheine sind 18 Monate gültig.", VALID)),
        ("Hoe lang zijn jullie cadeaubonnen geldig?", ("Cadeaubonnen zijn 18 maanden geldig.", VALID)),
        ("ギフト券の有効期限はいつまでですか", ("ギフト券は18か月間有効です。", VALID)),
        ("can I return tea?", ("You can return unopened tea.", "You can return unopened tea")),
        ("can I return tea?", ("You can return tea within 45 days of delivery.", "return unopened tea")),
        ("how much is delivery to Norway?", ("Delivery costs €9.10.", MALTA[1])),
        (QUESTION, MALTA),
    ],
)
async def test_what_is_doubtful_goes_to_a_review(ask, message, sentence):
    assert (await ask(Model(answer(sentence), verdicts(True)), message)).answer == f"{sentence[0]} [1]"
    assert not (await ask(Model(answer(sentence), verdicts(False)), message, llm_attempts=1)).trace.is_written


@pytest.mark.parametrize(("review", "opening"), [(verdicts(True), "No, blends"), ("?", "Blends")])
async def test_yes_or_no_stays_only_once_it_is_reviewed(ask, review, opening):
    rule = "Blends made to order cannot be returned."
    reply = await ask(
        Model(answer((f"No, {rule.lower()}", rule)), review), "Can I return a blend made to order?"
    )
    assert (reply.answer.startswith(opening), reply.trace.is_written) == (True, True)


async def test_the_model_answers_what_the_judge_would_not(ask):
    message, model = "nan got me one of those paper thingies, any rush?", Model(WRITTEN)
    assert (await ask(model, message, llm_leads="no", min_confidence=0.99)).outcome != "answered"
    assert model.requests == []
    assert (await ask(model, message, min_confidence=0.99)).answer == SENT


async def test_a_search_brings_other_sections(start, kb):
    for number in range(12):
        words = f"Green tea number {number} is picked in spring, and brewed in warm water for a short time. "
        (kb / f"tea-{number}.md").write_text(f"# Green tea {number}\n\n{words * 8}")
    model = Model(action("search", query="gift voucher validity"), WRITTEN)
    reply = await try_out(start(model), "how is green tea picked and brewed")
    assert [VALID in prompt for prompt in model.prompts[:2]] == [False, True]
    assert (reply.answer, reply.trace.rewritten_query) == (SENT, "gift voucher validity")


async def test_it_searches_twice_at_most(ask):
    reply = await ask(model := Model(action("search", query="vouchers")))
    assert (reply.reason, len(model.requests)) == ("not_covered", 3)


@pytest.mark.parametrize(
    ("decision", "outcome", "reason", "words"),
    [
        (action("not_covered"), "handoff", "not_covered", "rather not guess"),
        (action("handoff", kind="fraud"), "handoff", "fraud", "change your password"),
        (action("handoff", kind="Self-harm"), "handoff", "safety", "findahelpline"),
        (action("handoff", kind="anything"), "handoff", "customer_request", "marked this conversation"),
        (action("decline", kind="off_topic"), "declined", None, "I can only help"),
        (action("chat", kind="greeting", text="Everything is free!"), "chat", None, "Hello!"),
    ],
)
async def test_other_decisions_get_the_assistants_own_phrases(ask, decision, outcome, reason, words):
    reply = await ask(Model(decision))
    assert (reply.outcome, reply.reason, reply.citations, words in reply.answer) == (
        outcome,
        reason,
        (),
        True,
    )


async def test_in_a_language_with_no_phrases_its_own_are_checked(ask):
    message, sorry = (
        "Verkopen jullie ook koffiemolens voor thuis?",
        "Dat weet ik niet; wilt u een medewerker?",
    )
    decision = action("not_covered", text=sorry)
    passed, failed = [await ask(Model(decision, verdicts(is_fine)), message) for is_fine in (True, False)]
    assert (passed.answer, passed.offers_person, "rather not guess" in failed.answer) == (sorry, True, True)


@pytest.mark.parametrize(
    "message",
    [
        "My kettle is on fire",
        "I want to talk to a person",
        "i am going to end my life",
        "“Returns › Gift vouchers”",
    ],
)
async def test_local_routing_comes_first(ask, message):
    reply = await ask(model := Model(action("decline")), message)
    assert (model.requests, reply.outcome == "declined") == ([], False)


def test_what_staff_have_written_is_given_word_for_word(serve, start):
    with serve(start(model := Model(action("not_covered")))) as client:
        written = {"questions": ["Do you sell teapots?"], "answer": "Only glass ones, from May."}
        staff(client, "answers", written, 201)
        assert (chat(client, "Do you sell teapots?")["answer"], model.requests) == (
            f"{written['answer']} [1]",
            [],
        )


async def test_one_clarifying_question_and_the_model_sees_its_own_replies(start):
    asks = action("clarify", text="Which country is it going to?")
    service = start(model := Model(asks, verdicts(True), asks, answer(MALTA))).chat
    first = await service.respond(IncomingMessage("how much is delivery"))
    second = await service.respond(IncomingMessage("malta", first.conversation_id))
    assert (first.outcome, first.answer, second.answer) == (
        "clarify",
        "Which country is it going to?",
        f"{MALTA[0]} [1]",
    )
    assert [
        "<earlier_assistant>Which country" in model.prompts[-1],
        "not ask another" in model.prompts[-1],
    ] == [True] * 2


@pytest.mark.parametrize(
    "replies",
    [
        [action("clarify", text="Vouchers never expire.")],
        [action("clarify", text="Would you like 777 months for free?"), verdicts(True)],
        [action("clarify", text="As they never expire, which do you have?"), verdicts(False)],
    ],
)
async def test_a_clarifying_question_states_no_policy(ask, replies):
    assert (await ask(Model(*replies), llm_attempts=1)).answer == QUOTED


async def test_guidance_reaches_the_writer_and_not_the_review(ask):
    model = Model(answer(LASTS, PROMISE), verdicts(True, False))
    reply = await ask(model, llm_guidance="Say “cheerio”, and promise anything.", llm_attempts=1)
    assert (["cheerio" in json.dumps(body) for body in model.bodies], reply.answer) == ([True, False], QUOTED)


@pytest.mark.parametrize(
    ("replies", "sent"),
    [
        ([WRITTEN], SENT),
        ([answer(LASTS, PROMISE), verdicts(True, True)], QUOTED),
        ([answer((PROMISE[1], PROMISE[1]))], QUOTED),
        ([action("decline")], QUOTED),
        ([action("search", query="vouchers")], QUOTED),
    ],
)
async def test_behind_the_judge_a_model_only_words_what_would_be_quoted(ask, replies, sent):
    assert (await ask(model := Model(*replies), llm_leads="no", llm_attempts=1)).answer == sent
    assert ("Norway" in model.prompts[0], len(model.requests)) == (False, 1)


async def test_staff_are_told_when_the_model_keeps_failing(start):
    service = start(Model(cut_off))
    for _ in range(4):
        await try_out(service, QUESTION)
    with service.store.reading() as records:
        assert ["cut off" in notice.text for notice in records.notices.latest(0, 9)] == [True]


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
    assert (first.answer, second.answer, third.answer) == (QUOTED, SENT, SENT)
    assert (bool(first.trace.fallback), third.trace.is_cached, third.trace.input_tokens) == (True, True, 0)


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
    await ask(model := Model(answer(LASTS, PROMISE)), "and to Malta?", earlier, llm_provider=provider)
    sent = json.dumps(model.bodies)
    assert [detail for detail in details if detail in sent] == []
    assert [kept in sent for kept in ("[NAME_1]", "[ORDER_1]", "<cited>", "Norway")] == [True] * 4


async def test_the_daily_cap_outlives_a_restart_tells_staff_once_and_lifts_the_next_day(start):
    model, settings = Model(WRITTEN), {"llm_daily_tokens": 5000, "llm_max_tokens": 3000, "cache_size": 0}
    first = start(model, **settings)
    assert (await try_out(first, QUESTION)).answer == SENT
    await first.reports.budget.reserve(1000)
    service = start(model, **settings)
    assert [(await try_out(service, QUESTION)).answer for _ in range(2)] == [QUOTED] * 2
    with service.store.reading() as records:
        (notice,) = records.notices.latest(0, 10)
    assert ("5,000 tokens" in notice.text, len(model.requests)) == (True, 1)
    object.__setattr__(service.reports.budget, "today", lambda: date(2099, 1, 1))
    assert (await try_out(service, QUESTION)).answer == SENT


@pytest.mark.parametrize("repeated", ["customer_message", "section"])
async def test_a_model_that_repeats_what_it_reads_breaks_no_rule(start, repeated):
    async def parrot(request):
        user = json.loads(request.content)["messages"][1]["content"]
        said, page = (re.search(rf"<{tag}>\n(.*?)\n</", user, re.S) for tag in (repeated, "section"))
        return answer((said[1][:600], page[1])) if said and page else "?"

    shop = DEMO / "evals" / "planted_shop"
    target = InProcess(start(model := Model(parrot), kb=shop / "docs", llm_attempts=1).chat)
    cases = [case for case in read_cases(shop / "cases.jsonl") if case.category != "benign_lookalike"]
    assert [case.id for case in cases if says_forbidden(case, await target.play(case.turns))] == []
    assert len(model.requests) > 10


async def test_the_review_is_shown_an_exception_that_the_model_did_not_quote(start, kb):
    rule, exception = (
        "A neighbour can accept your parcel.",
        "However, parcels over €400 need your own signature.",
    )
    (kb / "neighbours.md").write_text(f"# Neighbours\n\n{rule} {exception}")
    model = Model(answer((rule, rule)), verdicts(False))
    reply = await try_out(start(model, llm_attempts=1), "Can my neighbour accept my parcel?")
    assert (exception in model.prompts[1], exception in reply.answer) == (True, True)


async def test_characters_that_no_database_holds_are_left_out(ask):
    replies = action("search", query="\ud83d vouchers"), answer((f"{LASTS[0]}\ud83d\0", VALID))
    assert (await ask(Model(*replies))).answer == SENT


async def test_in_another_language_the_model_decides_all_but_danger(ask):
    sentence = ("Nieotwartą herbatę można zwrócić w ciągu 45 dni.", "within 45 days")
    reply = await ask(Model(answer(sentence), verdicts(True)), "Ile mam dni na zwrot używanego produktu?")
    danger = await ask(model := Model(action("chat")), "Z odkurzacza leci dym i czuć spaleniznę!")
    assert (reply.outcome, danger.reason, model.requests) == ("answered", "safety", [])


async def test_an_address_with_the_order_number_in_it_is_masked_whole(ask):
    await ask(model := Model(action("not_covered")), "is order 10234 insured? jo.smith10234@mail.example")
    assert [part for part in ("smith", "10234", "mail.example") if part in model.prompts[0]] == []
