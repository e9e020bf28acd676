"""The model work of a turn: route the message, search, and judge what was found."""

from dataclasses import dataclass, replace

from app.assistant.errands.errand import Errand
from app.assistant.errands.hearing import SURE, Heard, Hearing
from app.assistant.errands.progress import is_surely_an_errand
from app.assistant.inquiry import Inquiry
from app.assistant.routing import ESCALATIONS, Route
from app.assistant.trace import Stopwatch
from app.assistant.understanding import Understanding
from app.inference.models import Models
from app.inference.router import Intent
from app.language.detection import Language
from app.retrieval.hit import Hit
from app.retrieval.retriever import Search
from app.retrieval.tables import with_leading_row

# What an answer needs to overrule a router that suspects something other than a question.
_CLEARLY_ANSWERS = 0.8
_MAX_QUESTIONS = 3
_ANGRY = 0.75
_PLAIN_NEED = 0.9


@dataclass(frozen=True)
class Decision:
    route: Route
    language: Language
    is_angry: bool = False
    is_other_language: bool = False
    # None when the message cannot be about an order.
    heard: Heard | None = None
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


@dataclass(frozen=True)
class Decider:
    models: Models
    min_confidence: float
    has_orders: bool

    def decide(self, inquiry: Inquiry) -> Decision:
        history = inquiry.history
        with inquiry.watch.stage("routing"):
            understood = Understanding(
                self.models.router, inquiry.index, inquiry.message, history.customer_messages
            )
            route, mood = understood.route(), self.models.moods.classify(understood.gist)
            heard = Hearing(self.models, understood, history.errand).heard()
        routed = Decision(route, understood.language, mood["angry"] >= _ANGRY)
        if history.person_was_offered and route.intent is Intent.AGREEMENT and route.is_sure:
            return replace(routed, route=Route(Intent.PERSON))
        is_reply = heard.continues(history.errand) or heard.is_bare
        if understood.detected_language is None and not is_reply:
            return replace(routed, is_other_language=True)
        if _leaves_room_for_an_errand(route, heard, history.errand):
            routed = replace(routed, heard=heard)
            if is_surely_an_errand(heard, history.errand, self.has_orders):
                return routed
        return routed if route.is_sure else self._searched(routed, understood, inquiry.watch)

    def search(self, inquiry: Inquiry) -> Decision:
        """As if it were a question, even where a customer would get a person."""
        earlier = inquiry.history.customer_messages
        understood = Understanding(self.models.router, inquiry.index, inquiry.message, earlier)
        return self._searched(
            Decision(Route(Intent.QUESTION), understood.language), understood, inquiry.watch
        )

    def _searched(self, routed: Decision, understood: Understanding, watch: Stopwatch) -> Decision:
        route, index, min_confidence = routed.route, understood.index, self.min_confidence
        with watch.stage("searching"):
            queries = understood.queries()
            results = [
                Search(self.models, index, query).run(min_confidence) for query in queries[:_MAX_QUESTIONS]
            ]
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


def _leaves_room_for_an_errand(route: Route, heard: Heard, errand: Errand | None) -> bool:
    """A need for a person comes first. But the router knows nothing of orders, or of what was just asked."""
    is_asked = errand is not None and errand.has_just_asked and not heard.is_question
    if route.intent not in ESCALATIONS:
        return is_asked or heard.is_bare or not (route.intent is Intent.OVERRIDE and route.is_sure)
    if is_asked or heard.is_bare:
        return route.probability < _PLAIN_NEED and not (
            route.intent is Intent.SAFETY and route.is_sure and not heard.continues(errand)
        )
    return heard.likelihood >= SURE and route.probability < min(heard.likelihood, _PLAIN_NEED)
