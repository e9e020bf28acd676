"""One turn of a conversation. The API, the command line and the evals all come through here."""

import logging
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

import numpy as np
from cachetools import LRUCache

from app.answering.writer import NoAnswer
from app.assistant.composer import REASONS, Composer
from app.assistant.decision import Decision, decide
from app.assistant.generation import Generation, LanguageHelp
from app.assistant.phrasebook import Phrasebook
from app.assistant.reply import History, Reason, Reply
from app.assistant.trace import Stopwatch, Trace, TracedPassage
from app.assistant.understanding import REMEMBERED_MESSAGES, Understanding
from app.guards.masking import Placeholders
from app.guards.payment import without_payment_details
from app.inference.embedder import Vectors
from app.inference.models import Models
from app.language.words import tidy
from app.llm.client import ModelFailure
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
    min_confidence: float
    today: Callable[[], date]
    cache: LRUCache[Hashable, Reply]

    async def reply(
        self, message: str, history: History, day: date | None = None, watch: Stopwatch | None = None
    ) -> Reply:
        edition, day, watch = self.library.edition, day or self.today(), watch or Stopwatch()
        message = without_payment_details(message)
        earlier = tuple(text for text in history.customer_messages if text != message)[-REMEMBERED_MESSAGES:]
        history = replace(history, customer_messages=earlier)
        key = (edition.number, day, self.min_confidence, message, history)
        if cached := self.cache.get(key):
            return replace(cached, trace=cached.trace.served_again(watch.total_ms))

        index = await self.models.lanes.run(lambda: edition.index_for(day))
        decision = await self._decide(index, message, history, watch)
        trace, reply = Trace(min_confidence=self.min_confidence), None
        if self.language_help and (decision.answers or decision.is_follow_up):
            generation = Generation(self.language_help, index, message, history, watch)
            decision, reply = await self._generated(generation, decision, trace)
        composer = Composer(self.phrases, decision, index.language)
        reply = composer.with_regard_to_mood(reply or composer.without_a_model(), message, history)
        reply = replace(reply, retrieved=decision.retrieved, trace=_completed(trace, decision, reply, watch))
        if self.library.has_dropped(citation.version for citation in reply.citations):
            return await self.reply(message, history, day, watch)
        # After a fallback, the model gets the next chance.
        if self.cache.maxsize and not trace.fallback:
            self.cache[key] = reply
        return reply

    async def suggest(self, message: str, history: History) -> Reply:
        """A reply for staff to adapt. The documents are searched even where a customer would get a person."""
        index, watch = await self._index(), Stopwatch()
        decision = await self.models.lanes.run(
            lambda: decide(
                self.models, index, message, history, self.min_confidence, watch, always_search=True
            )
        )
        reply = None
        if self.language_help and decision.answers:
            generation = Generation(self.language_help, index, message, history, watch)
            decision, reply = await self._generated(generation, decision, Trace())
        composer = Composer(self.phrases, replace(decision, has_unanswered_part=False), index.language)
        return reply or composer.without_a_model()

    async def masked(self, messages: Sequence[str]) -> list[str]:
        index = await self._index()
        texts = [tidy(without_payment_details(message)) for message in messages]
        return await self.models.lanes.run(lambda: Placeholders().mask(texts, index.masker))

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

    async def _index(self, for_staff: bool = False) -> Index:
        return await self.models.lanes.run(lambda: self.library.edition.index_for(self.today(), for_staff))

    async def _decide(self, index: Index, message: str, history: History, watch: Stopwatch) -> Decision:
        return await self.models.lanes.run(
            lambda: decide(self.models, index, message, history, self.min_confidence, watch)
        )

    async def _generated(
        self, generation: Generation, decision: Decision, trace: Trace
    ) -> tuple[Decision, Reply | None]:
        """No reply means that the decision is to be worded as it would be with no model."""
        index, reply = generation.index, None
        try:
            if decision.is_follow_up and (question := await generation.standalone_question(decision)):
                second = await self._decide(index, question, History(), generation.watch)
                if second.confidence > decision.confidence and second.language == decision.language:
                    decision = replace(second, is_angry=decision.is_angry)
            if decision.answers:
                reply = Composer(self.phrases, decision, index.language).answered(
                    await generation.answer(decision)
                )
        except NoAnswer:
            reply = Composer(self.phrases, decision, index.language).not_covered()
        except ModelFailure as failure:
            logger.warning("Quoting instead of using the language model: %s.", failure)
            trace.fallback = str(failure)
        generation.record(trace)
        return decision, reply


def _completed(trace: Trace, decision: Decision, reply: Reply, watch: Stopwatch) -> Trace:
    trace.route, trace.language, trace.is_angry = decision.route.intent, decision.language, decision.is_angry
    trace.query, trace.sources = decision.query, list(reply.sources)
    trace.passages = [TracedPassage.of(hit) for hit in decision.retrieved[:_TRACED_PASSAGES]]
    trace.stage_ms, trace.total_ms = watch.stage_ms, watch.total_ms
    return trace
