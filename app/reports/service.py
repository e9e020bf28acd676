"""Reads what staff's reports are made from."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import partial

import numpy as np
from anyio import to_thread
from pydantic import BaseModel, Field

from app import thresholds
from app.domain.trace import Trace
from app.domain.values import now
from app.errors import Invalid, NotFound
from app.inference.models import Models
from app.llm.budget import TokenBudget
from app.reports.gaps import MAX_QUESTIONS, Gap, find_gaps
from app.reports.summary import Summary, summarise
from app.storage.audit import AuditEntry, AuditFilter
from app.storage.conversation_search import ConversationFilter, ConversationSummary
from app.storage.notices import Notice
from app.storage.replies import Exchange
from app.storage.store import Store

_SUCCESSES = 20_000


class TokenUse(BaseModel):
    tokens_today: int
    daily_cap: int | None = Field(description="Null when it is off.")


@dataclass(frozen=True)
class ReportService:
    store: Store
    models: Models
    budget: TokenBudget
    timezone: tzinfo | None
    human_cost: float | None
    currency: str
    # Leaves out those that the assistant would now answer.
    still_open: Callable[[Sequence[Exchange]], Awaitable[list[Exchange]]]

    def since(self, days: int) -> datetime:
        """The start of a period that ends today."""
        return datetime.combine(self.budget.today() - timedelta(days - 1), time(), self.timezone)

    def summary(self, days: int) -> Summary:
        start, spent = self.since(days), self.budget.usage.costs()
        period = [start.date() + timedelta(n) for n in range(days)]
        costs = {day: round(spent.get(day.isoformat(), 0), 6) for day in period}
        with self.store.reading() as records:
            facts, tickets = records.replies.facts(start), records.tickets.opened_since(start)
            return summarise(facts, tickets, costs, now(), self.timezone, self.human_cost, self.currency)

    async def gaps(self, days: int) -> list[Gap]:
        since, doubt = self.since(days), thresholds.DOUBTFUL
        failures = await self.store.read(
            lambda records: records.replies.failures(since, MAX_QUESTIONS, doubt)
        )
        answered = await self.store.read(lambda records: records.replies.successes(since, _SUCCESSES, doubt))
        failures = await self.still_open([one for one in failures if not _was_answered_later(one, answered)])
        embed, executor = self.models.embedder.embed_message, self.models.executor
        # One at a time, so that customers' turns get in between.
        vectors = [await executor.run(partial(embed, one.query or one.question)) for one in failures]
        return await to_thread.run_sync(find_gaps, failures, np.array(vectors, np.float32))

    def tokens(self) -> TokenUse:
        spent = self.budget.usage.spent(self.budget.today().isoformat())
        return TokenUse(tokens_today=spent, daily_cap=self.budget.cap)

    def notices(self, skip: int, limit: int) -> list[Notice]:
        with self.store.reading() as records:
            return records.notices.latest(skip, limit)

    def audit(self, skip: int, limit: int, wanted: AuditFilter) -> list[AuditEntry]:
        with self.store.reading() as records:
            return records.audit.latest(skip, limit, wanted)

    def conversations(self, wanted: ConversationFilter, skip: int, limit: int) -> list[ConversationSummary]:
        with self.store.reading() as records:
            return records.conversation_search.find(wanted, skip, limit)

    def period(self, first: date | None, last: date | None) -> tuple[datetime | None, datetime | None]:
        """From the start of one of the shop's days to the end of another."""
        if first and last and first > last:
            raise Invalid("The first day is after the last.")
        start, end = (datetime.combine(day, time(), self.timezone) if day else None for day in (first, last))
        return start, end and end + timedelta(1)

    def trace(self, message_id: str) -> Trace:
        with self.store.reading() as records:
            if trace := records.replies.trace(message_id):
                return trace
        raise NotFound("No reply with this id has a trace.")


def _was_answered_later(failure: Exchange, answered: Mapping[str, datetime]) -> bool:
    """A reply that was marked down may only have been given again."""
    moment, reply = answered.get(failure.query or ""), failure.reply
    return bool(moment and moment > reply.created_at) and not reply.is_marked_down
