"""Retrieve: searches the documents for each question in the message, and keeps the passages that answer."""

from app import thresholds
from app.answering.answerer import Evidence, Finding, Question
from app.chat.analysis import MessageAnalysis
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS, DetectedIntent
from app.inference.models import Models
from app.inference.router import Intent
from app.retrieval.retriever import HybridSearch

_MAX_QUESTIONS = 3
_TRACED_PASSAGES = 6


async def retrieve(turn: TurnContext, models: Models) -> Evidence:
    """A turn searches once. Routing may have done so already, to see whether the documents answer."""
    return turn.evidence or _keep(turn, await _search(turn, turn.analysis, turn.intent, models))


async def search_beside_a_ticket(turn: TurnContext, models: Models) -> Evidence:
    """For a page that covers the matter, though a person is coming."""
    kind = turn.intent.kind
    matter = await models.executor.run(lambda: turn.analysis.part_about(kind))
    return await _search(turn, matter, DetectedIntent(kind), models)


def question_of(turn: TurnContext, evidence: Evidence, models: Models) -> Question:
    index = turn.analysis.index

    async def search_again(text: str) -> Evidence:
        alone = MessageAnalysis(models.router, index, text, ())
        second = await _search(turn, alone, await models.executor.run(alone.intent), models)
        is_better = second.confidence > evidence.confidence and alone.language == turn.language
        return _keep(turn, second) if is_better else evidence

    return Question(
        turn.text, turn.earlier, turn.language, index, evidence, search_again, turn.watch, turn.trace
    )


async def _search(
    turn: TurnContext, analysis: MessageAnalysis, intent: DetectedIntent, models: Models
) -> Evidence:
    if intent.is_sure:
        return Evidence()
    with turn.watch.stage("searching"):
        return await models.executor.run(
            lambda: _evidence(analysis, intent.kind, turn.min_confidence, models)
        )


def _evidence(analysis: MessageAnalysis, intent: Intent, min_confidence: float, models: Models) -> Evidence:
    queries, index = analysis.queries(), analysis.index
    results = [HybridSearch(models, index, query).run(min_confidence) for query in queries[:_MAX_QUESTIONS]]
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
        return Evidence()
    judged_first = sorted((hit for hits in results for hit in hits), key=lambda hit: hit.judge_logit is None)
    searched_for = " / ".join(query.whole for query in queries)
    return Evidence(tuple(judged_first), answers, is_partial, searched_for, queries[0].subject is not None)


def _keep(turn: TurnContext, evidence: Evidence) -> Evidence:
    turn.evidence, turn.trace.query = evidence, evidence.query
    turn.trace.passages = [hit.traced() for hit in evidence.hits[:_TRACED_PASSAGES]]
    return evidence
