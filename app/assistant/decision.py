"""The model work of a turn: route the message, search, and judge what was found."""

from dataclasses import dataclass

from app.assistant.reply import History
from app.assistant.routing import ESCALATIONS, Route
from app.assistant.understanding import Understanding
from app.inference.models import Models
from app.inference.router import Intent
from app.language.detection import Language
from app.retrieval.index import Index
from app.retrieval.retriever import Hit, Search

# What an answer needs to overrule a router that suspects something other than a question.
_CLEARLY_ANSWERS = 0.8
_MAX_QUESTIONS = 3


@dataclass(frozen=True)
class Decision:
    route: Route
    language: Language
    is_other_language: bool = False
    is_follow_up: bool = False
    retrieved: tuple[Hit, ...] = ()
    # For each question of the message that the documents answer, the passages that do, best first.
    answers: tuple[tuple[Hit, ...], ...] = ()
    has_unanswered_part: bool = False


def decide(models: Models, index: Index, message: str, history: History, min_confidence: float) -> Decision:
    understood = Understanding(models.router, index, message, history.customer_messages)
    route, language = understood.route(), understood.language
    if route.intent is Intent.AGREEMENT and route.is_sure and history.person_was_offered:
        return Decision(Route(Intent.PERSON), language)
    if understood.detected_language is None:
        return Decision(route, language, is_other_language=True)
    if route.is_sure:
        return Decision(route, language)

    queries = understood.queries()
    results = [Search(models, index, query).run() for query in queries[:_MAX_QUESTIONS]]
    needed = min_confidence if route.intent is Intent.QUESTION else max(min_confidence, _CLEARLY_ANSWERS)
    answers = tuple(
        tuple(hit for hit in hits if hit.judge_logit is not None and hit.confidence >= needed)
        for hits in results
        if hits and hits[0].confidence >= needed
    )
    if route.intent in ESCALATIONS and len(answers) < len(queries):
        return Decision(route, language)
    retrieved = sorted((hit for hits in results for hit in hits), key=lambda hit: hit.judge_logit is None)
    is_follow_up = queries[0].subject is not None
    return Decision(
        route, language, False, is_follow_up, tuple(retrieved[:10]), answers, len(answers) < len(queries)
    )
