"""One turn of a conversation. The API, the command line and the evals all come through here."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import date

from cachetools import LRUCache

from app.answering.quoting import choose_excerpts, quote
from app.answering.writer import Writer
from app.assistant.decision import Decision, decide
from app.assistant.phrasebook import Phrasebook
from app.assistant.reply import History, Outcome, Reason, Reply
from app.assistant.understanding import REMEMBERED_MESSAGES, Understanding
from app.inference.models import Models
from app.inference.router import Intent
from app.language.detection import Language
from app.llm.client import ModelFailure
from app.retrieval.library import Library
from app.retrieval.retriever import Hit, Search

logger = logging.getLogger(__name__)

_REASONS = {
    Intent.PERSON: Reason.CUSTOMER_REQUEST,
    Intent.SAFETY: Reason.SAFETY,
    Intent.LEGAL: Reason.LEGAL,
    Intent.FRAUD: Reason.FRAUD,
}
_NEAR_ENOUGH_TO_LINK = 0.45


@dataclass
class Assistant:
    library: Library
    models: Models
    phrases: Phrasebook
    writer: Writer | None
    min_confidence: float
    today: Callable[[], date]
    cache: LRUCache[Hashable, Reply]
    # One inference already uses every core, so turns that overlap would only slow each other.
    # It is always the same thread, for the reason in app.inference.threads.
    _inference: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    async def reply(self, message: str, history: History) -> Reply:
        edition, day = self.library.edition, self.today()
        earlier = tuple(text for text in history.customer_messages if text != message)[-REMEMBERED_MESSAGES:]
        history = replace(history, customer_messages=earlier)
        key = (edition.number, day, self.min_confidence, message, history)
        if cached := self.cache.get(key):
            return cached

        decision = await asyncio.get_running_loop().run_in_executor(
            self._inference,
            lambda: decide(self.models, edition.index_for(day), message, history, self.min_confidence),
        )
        reply = (
            self._quoted(decision, edition.language) if decision.answers else self._without_answer(decision)
        )
        if decision.answers and self.writer:
            try:
                reply = await self._written(self.writer, decision, message, history)
            except ModelFailure as failure:
                logger.warning("Quoting instead of using the language model: %s.", failure)
                return reply  # Not cached, so that the model gets the next chance.
        if self.cache.maxsize:
            self.cache[key] = reply
        return reply

    async def search(self, message: str, history: History) -> list[Hit]:
        """What a turn would retrieve for this message."""

        def run() -> list[Hit]:
            index = self.library.edition.index_for(self.today())
            query = Understanding(self.models.router, index, message, history.customer_messages).query()
            return Search(self.models, index, query).run()

        return await asyncio.get_running_loop().run_in_executor(self._inference, run)

    def _quoted(self, decision: Decision, document_language: Language) -> Reply:
        answer = quote(choose_excerpts(decision.answers))
        text = answer.text
        if decision.language != document_language:
            text = f"{self.phrases.say('quote_in_other_language', decision.language)}\n\n{text}"
        return replace(self._answered(decision, text), citations=answer.citations)

    async def _written(self, writer: Writer, decision: Decision, message: str, history: History) -> Reply:
        passages = [excerpt.passage for excerpt in choose_excerpts(decision.answers)]
        earlier = "\n".join(history.customer_messages[-2:]) if decision.is_follow_up else None
        answer = await writer.write(message, earlier, passages, decision.language)
        if answer is None:
            return self._not_covered(decision)
        return replace(self._answered(decision, answer.text), citations=answer.citations)

    def _answered(self, decision: Decision, text: str) -> Reply:
        if decision.has_unanswered_part:
            text += f"\n\n{self.phrases.say('partly_covered', decision.language)}"
        confidence = min(hits[0].confidence for hits in decision.answers)
        return Reply(Outcome.ANSWERED, text, confidence, retrieved=decision.retrieved)

    def _without_answer(self, decision: Decision) -> Reply:
        intent, language = decision.route.intent, decision.language
        if reason := _REASONS.get(intent):
            return Reply(Outcome.HANDOFF, self.phrases.say(reason, language), 0.0, reason)
        if decision.is_other_language:
            return Reply(
                Outcome.HANDOFF, self.phrases.say("other_language", language), 0.0, Reason.NOT_COVERED
            )
        if intent is Intent.QUESTION:
            return self._not_covered(decision)
        outcome = Outcome.DECLINED if intent in (Intent.OFF_TOPIC, Intent.OVERRIDE) else Outcome.CHAT
        phrase = Intent.THANKS if intent is Intent.AGREEMENT else intent
        return Reply(outcome, self.phrases.say(phrase, language), 0.0, retrieved=decision.retrieved)

    def _not_covered(self, decision: Decision) -> Reply:
        text = self.phrases.say("not_covered", decision.language)
        nearest = decision.retrieved[0] if decision.retrieved else None
        if nearest and nearest.similarity >= _NEAR_ENOUGH_TO_LINK and (page := nearest.passage.document).url:
            text += (
                f"\n\n{self.phrases.say('nearest_page', decision.language, title=page.title, url=page.url)}"
            )
        confidence = nearest.confidence if nearest else 0.0
        return Reply(Outcome.HANDOFF, text, confidence, Reason.NOT_COVERED, retrieved=decision.retrieved)
