"""Parts of a turn that staff use alone: searching, suggesting a reply, and masking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from app import thresholds
from app.answering.answerer import Decision
from app.chat.analysis import MessageAnalysis
from app.chat.history import build_history, open_question
from app.chat.intent import DetectedIntent
from app.chat.search import question_of, retrieve
from app.chat.service import ChatService
from app.chat.understanding import understand
from app.domain.message import Exchange, IncomingMessage, StoredMessage, Trial
from app.domain.reply import Citation, Reply
from app.domain.trace import Stopwatch, TracedPassage
from app.guards.masking import Placeholders
from app.inference.router import Intent
from app.retrieval.hit import Hit
from app.retrieval.retriever import HybridSearch

_STAFF_PASSAGES = 3


class SuggestedReply(BaseModel, json_schema_serialization_defaults_required=True):
    question: str
    answer: str | None = Field(
        None, description="From customers' documents only. Null if they do not answer."
    )
    citations: tuple[Citation, ...] = ()
    staff_only: list[TracedPassage] = Field(
        [], description="Related passages that customers must not be shown."
    )


@dataclass(frozen=True)
class StaffTools:
    chat: ChatService

    async def search(self, message: str, earlier: Sequence[str], staff_only: bool = False) -> list[Hit]:
        """What a turn would retrieve for this message; or the same from the staff-only documents."""
        models = self.chat.models

        def run() -> list[Hit]:
            index = self.chat.indexes.current(staff_only)
            query = MessageAnalysis(models.router, index, message, earlier).query()
            return HybridSearch(models, index, replace(query, finds_written_answers=True)).run(
                self.chat.profile().min_confidence
            )

        return await models.executor.run(run)

    async def suggest(self, transcript: Sequence[StoredMessage]) -> SuggestedReply:
        """The open question is taken for a question, even where a customer would get a person."""
        (question, earlier), models = open_question(transcript), self.chat.models
        if not question:
            return SuggestedReply(question="")
        turn = self.chat.new_turn(IncomingMessage(question), Stopwatch())
        turn.text, turn.history = question, build_history((), Trial(tuple(map(Exchange, earlier))))
        await understand(turn, models)
        turn.intent = DetectedIntent(Intent.QUESTION)
        reply: Decision = await self.chat.guidance.reply(turn, self.chat.answerer.leads)
        if not reply or turn.rule:
            evidence = replace(await retrieve(turn, models), has_unanswered_part=False)
            reply = await self.chat.answerer.answer(question_of(turn, evidence, models))
        hits = await self.search(question, earlier, staff_only=True)
        related = [hit.traced() for hit in hits if hit.similarity >= thresholds.RELATED][:_STAFF_PASSAGES]
        answer, citations = (
            (reply.answer, reply.citations) if isinstance(reply, Reply) and reply.citations else (None, ())
        )
        return SuggestedReply(question=question, answer=answer, citations=citations, staff_only=related)

    async def masked(self, messages: Sequence[str]) -> list[str]:
        indexes, executor = self.chat.indexes, self.chat.models.executor
        return await executor.run(lambda: Placeholders().mask(messages, indexes.current().masker))
