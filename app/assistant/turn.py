"""One turn of a conversation. The API, the command line and the evals all come through here."""

import logging
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

import numpy as np
from cachetools import TTLCache

from app.answering.writer import NoAnswer
from app.assistant.composer import REASONS, Composer
from app.assistant.decision import Decider, Decision
from app.assistant.errands.clerk import Clerk
from app.assistant.generation import Generation, LanguageHelp
from app.assistant.inquiry import Inquiry
from app.assistant.phrasebook import Phrasebook
from app.assistant.reply import History, Reason, Reply
from app.assistant.screening import Screened, screen
from app.assistant.trace import Stopwatch, Trace, TracedPassage
from app.assistant.understanding import Understanding
from app.guards.masking import Placeholders
from app.inference.embedder import Vectors
from app.inference.models import Models
from app.llm.client import ModelFailure
from app.orders.identity import Visitor
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.library import Library
from app.retrieval.retriever import Search

logger = logging.getLogger(__name__)

_TRACED_PASSAGES = 6


@dataclass
class Assistant:
    library: Library
    models: Models
    phrases: Phrasebook
    language_help: LanguageHelp | None
    clerk: Clerk
    min_confidence: float
    today: Callable[[], date]
    cache: TTLCache[Hashable, Reply]

    async def screen(self, message: str, history: History, visitor: Visitor | None = None) -> Screened:
        """Every message comes through here first."""
        return await screen(message, history.errand, visitor or Visitor(), self.clerk.gate)

    async def reply(
        self,
        message: str,
        history: History,
        day: date | None = None,
        watch: Stopwatch | None = None,
        visitor: Visitor | None = None,
    ) -> Reply:
        edition, day, watch = self.library.edition, day or self.today(), watch or Stopwatch()
        history = history.before(message)
        key = (edition.number, day, self.min_confidence, message, history)
        if cached := self.cache.get(key):
            return replace(cached, trace=cached.trace.served_again(watch.total_ms))

        index = await self.models.lanes.run(lambda: edition.index_for(day))
        inquiry = Inquiry(message, history, visitor or Visitor(), index, day, watch)
        decision = await self.models.lanes.run(lambda: self._decider.decide(inquiry))
        trace = Trace(min_confidence=self.min_confidence)
        if about_an_order := await self.clerk.serve(inquiry, decision, trace):
            return _completed(about_an_order, trace, decision, watch)

        decision, reply = await self._worded(inquiry, decision, trace)
        if self.library.has_dropped(citation.version for citation in reply.citations):
            return await self.reply(message, history, day, watch, visitor)
        reply = Composer(self.phrases, decision, index.language).with_regard_to_mood(reply, message, history)
        reply = _completed(reply, trace, decision, watch)
        # After a fallback, the model gets the next chance.
        if self.cache.maxsize and not (trace.fallback or history.errand):
            self.cache[key] = reply
        return self.clerk.carrying_on(reply, history.errand)

    async def suggest(self, message: str, history: History) -> Reply:
        """A reply for staff to adapt."""
        inquiry = Inquiry(message, history, Visitor(), await self._index(), self.today(), Stopwatch())
        decision = await self.models.lanes.run(lambda: self._decider.search(inquiry))
        return (await self._worded(inquiry, replace(decision, has_unanswered_part=False), Trace()))[1]

    async def masked(self, messages: Sequence[str]) -> list[str]:
        index = await self._index()
        return await self.models.lanes.run(lambda: Placeholders().mask(messages, index.masker))

    async def meanings(self, questions: Sequence[str]) -> Vectors:
        """One at a time, so that customers' turns get in between."""
        embedder = self.models.multilingual.embedder
        vectors = [await self.models.lanes.run(partial(embedder.embed_message, text)) for text in questions]
        return np.array(vectors, np.float32)

    async def search(self, message: str, history: History, for_staff: bool = False) -> list[Hit]:
        """What a turn would retrieve for this message; or the same from the staff-only documents."""
        index = await self._index(for_staff)

        def run() -> list[Hit]:
            understood = Understanding(self.models.router, index, message, history.customer_messages)
            return Search(self.models, index, understood.query()).run(self.min_confidence)

        return await self.models.lanes.run(run)

    async def urgency(self, message: str) -> Reason | None:
        """Why this message needs a person, if it does, with no answer sought."""
        understood = Understanding(self.models.router, await self._index(), message, ())
        route = await self.models.lanes.run(understood.route)
        return REASONS.get(route.intent) if route.is_sure else None

    def forget(self) -> None:
        """Empty every cache that holds a customer's words."""
        self.cache.clear()
        self.models.forget()
        self.library.edition.forget()

    @property
    def _decider(self) -> Decider:
        return Decider(self.models, self.min_confidence, self.clerk.gate is not None)

    async def _index(self, for_staff: bool = False) -> Index:
        return await self.models.lanes.run(lambda: self.library.edition.index_for(self.today(), for_staff))

    async def _worded(self, inquiry: Inquiry, decision: Decision, trace: Trace) -> tuple[Decision, Reply]:
        """By the language model if there is one, which may first find a better question; else by quoting."""
        compose = partial(Composer, self.phrases, document_language=inquiry.index.language)
        if not (self.language_help and (decision.answers or decision.is_follow_up)):
            return decision, compose(decision).without_a_model()
        generation = Generation(
            self.language_help, inquiry.index, inquiry.message, inquiry.history, inquiry.watch
        )
        try:
            if decision.is_follow_up and (question := await generation.standalone_question(decision)):
                alone = replace(inquiry, message=question, history=History())
                second = await self.models.lanes.run(lambda: self._decider.decide(alone))
                if second.confidence > decision.confidence and second.language == decision.language:
                    decision = replace(second, is_angry=decision.is_angry)
            if decision.answers:
                return decision, compose(decision).answered(await generation.answer(decision))
        except NoAnswer:
            return decision, compose(decision).not_covered()
        except ModelFailure as failure:
            logger.warning("Quoting instead of using the language model: %s.", failure)
            trace.fallback = str(failure)
        finally:
            generation.record(trace)
        return decision, compose(decision).without_a_model()


def _completed(reply: Reply, trace: Trace, decision: Decision, watch: Stopwatch) -> Reply:
    trace.route, trace.language, trace.is_angry = decision.route.intent, decision.language, decision.is_angry
    if trace.tool and reply.errand:
        trace.language = reply.errand.language  # A bare number is in no language.
    trace.query, trace.sources = decision.query, list(reply.sources)
    trace.passages = [TracedPassage.of(hit) for hit in decision.retrieved[:_TRACED_PASSAGES]]
    trace.stage_ms, trace.total_ms = watch.stage_ms, watch.total_ms
    return replace(reply, retrieved=decision.retrieved, trace=trace)
