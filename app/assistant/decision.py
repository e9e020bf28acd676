"""The model work of a turn: route the message, search, and judge what was found."""

from dataclasses import dataclass, replace

from app.assistant.reply import History
from app.assistant.routing import ESCALATIONS, Route
from app.assistant.trace import Stopwatch
from app.assistant.understanding import Understanding
from app.inference.models import Models
from app.inference.router import Intent
from app.language.detection import Language
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.retriever import Search
from app.retrieval.tables import with_leading_row

# What an answer needs to overrule a router that suspects something other than a question.
_CLEARLY_ANSWERS = 0.8
_MAX_QUESTIONS = 3
_ANGRY = 0.75


@dataclass(frozen=True)
class Decision:
    route: Route
    language: Language
    is_angry: bool = False
    is_other_language: bool = False
    is_follow_up: bool = False
    query: str | None = None
    retrieved: tuple[Hit, ...] = ()
    # For each question of the message that the documents answer, the passages that do, best first.
    answers: tuple[tuple[Hit, ...], ...] = ()
    has_unanswered_part: bool = False

    @property
    def confidence(self) -> float:
        """In the least sure of its answers."""
        return min((hits[0].confidence for hits in self.answers), default=0.0)


def decide(
    models: Models,
    index: Index,
    message: str,
    history: History,
    min_confidence: float,
    watch: Stopwatch,
    always_search: bool = False,
) -> Decision:
    with watch.stage("routing"):
        understood = Understanding(models.router, index, message, history.customer_messages)
        route = Route(Intent.QUESTION) if always_search else understood.route()
        mood = models.moods.classify(understood.gist)
    routed = Decision(route, understood.language, mood["angry"] >= _ANGRY)
    if route.intent is Intent.AGREEMENT and route.is_sure and history.person_was_offered:
        return replace(routed, route=Route(Intent.PERSON))
    if understood.detected_language is None:
        return replace(routed, is_other_language=True)
    if route.is_sure:
        return routed

    with watch.stage("searching"):
        queries = understood.queries()
        results = [Search(models, index, query).run(min_confidence) for query in queries[:_MAX_QUESTIONS]]
    needed = min_confidence if route.intent is Intent.QUESTION else max(min_confidence, _CLEARLY_ANSWERS)
    answers = tuple(
        with_leading_row([hit for hit in hits if hit.answers(needed)], hits, query.whole, index)
        for query, hits in zip(queries, results, strict=False)
        if hits and hits[0].answers(needed)
    )
    if route.intent in ESCALATIONS and len(answers) < len(queries):
        return routed
    retrieved = sorted((hit for hits in results for hit in hits), key=lambda hit: hit.judge_logit is None)
    return replace(
        routed,
        is_follow_up=queries[0].subject is not None,
        query=" / ".join(query.whole for query in queries),
        retrieved=tuple(retrieved[:10]),
        answers=answers,
        has_unanswered_part=len(answers) < len(queries),
    )
