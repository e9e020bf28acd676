"""Retrieve: searches the documents for each question in the message, and keeps the passages that answer."""

from collections.abc import Sequence

from app import thresholds
from app.answering.answerer import Answer, Evidence, Finding, Question
from app.answering.excerpts import choose_excerpts
from app.answering.quoting import quote
from app.chat.analysis import MessageAnalysis
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS
from app.inference.models import Models
from app.inference.router import Intent
from app.retrieval.hit import Hit
from app.retrieval.retriever import HybridSearch

MAX_QUESTIONS = 8
_TRACED_PASSAGES = 6


async def retrieve(turn: TurnContext, models: Models, even_if_sure: bool = False) -> Evidence:
    """A turn searches once. Routing may have done so already, to see whether the documents answer."""
    if turn.intent.is_sure and not even_if_sure:
        return Evidence()
    if not turn.evidence:
        turn.evidence = evidence = await _search(turn, turn.analysis, turn.intent.kind, models)
        turn.trace.query = evidence.query
        turn.trace.passages = [hit.traced() for hit in evidence.hits[:_TRACED_PASSAGES]]
    return turn.evidence


async def search_beside_a_ticket(turn: TurnContext, models: Models) -> Evidence:
    """For a page that covers the matter, though a person is coming."""
    kind = turn.intent.kind
    return await _search(
        turn, await models.executor.run(lambda: turn.analysis.part_about(kind)), kind, models
    )


async def look_up(turn: TurnContext, models: Models, question: str) -> Answer | None:
    """For a question of the assistant's own."""
    index = turn.analysis.index
    found = (
        await _search(turn, MessageAnalysis(models.router, index, question, ()), Intent.QUESTION, models)
    ).answers
    return quote(choose_excerpts(found, index)) if found else None


def question_of(turn: TurnContext, evidence: Evidence, models: Models) -> Question:
    index = turn.analysis.index

    async def search(text: str) -> Sequence[Hit]:
        alone = MessageAnalysis(models.router, index, text, ())
        return (await _search(turn, alone, Intent.QUESTION, models)).hits

    return Question(
        turn.text,
        turn.exchanges,
        turn.language,
        index,
        evidence,
        search,
        turn.watch,
        turn.trace,
        turn.is_other_language,
    )


async def _search(turn: TurnContext, analysis: MessageAnalysis, intent: Intent, models: Models) -> Evidence:
    with turn.watch.stage("searching"):
        return await models.executor.run(
            lambda: _evidence(analysis, intent, turn.profile.min_confidence, models)
        )


def _evidence(analysis: MessageAnalysis, intent: Intent, min_confidence: float, models: Models) -> Evidence:
    queries, index = analysis.queries(), analysis.index
    results = [HybridSearch(models, index, query).run(min_confidence) for query in queries[:MAX_QUESTIONS]]
    to_overrule = (
        thresholds.OVERRULES_OFF_TOPIC if intent is Intent.OFF_TOPIC else thresholds.OVERRULES_THE_ROUTER
    )
    needed = min_confidence if intent is Intent.QUESTION else max(min_confidence, to_overrule)
    answers = tuple(
        Finding(query, tuple(hits))
        for query, hits in zip(queries, results, strict=False)
        if hits and hits[0].answers(needed)
    )
    if (is_partial := len(answers) < len(queries)) and intent in ESCALATIONS:
        answers = ()
    searched_for = " / ".join(query.whole for query in queries)
    return Evidence(tuple(map(tuple, results)), answers, is_partial, searched_for)
