"""Reads what staff's reports are made from."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from functools import partial

import numpy as np
from anyio import to_thread
from pydantic import BaseModel, Field

from app.domain.trace import Trace
from app.domain.values import now
from app.errors import NotFound
from app.inference.models import Models
from app.llm.budget import TokenBudget
from app.reports.gaps import MAX_QUESTIONS, Gap, find_gaps
from app.reports.summary import Summary, summarise
from app.storage.audit import AuditEntry
from app.storage.notices import Notice
from app.storage.store import Store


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
        failures = await self.store.read(
            lambda records: records.replies.failures(self.since(days), MAX_QUESTIONS)
        )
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

    def audit(self, skip: int, limit: int, **equal: str | None) -> list[AuditEntry]:
        with self.store.reading() as records:
            return records.audit.latest(skip, limit, **equal)

    def trace(self, message_id: str) -> Trace:
        with self.store.reading() as records:
            if trace := records.replies.trace(message_id):
                return trace
        raise NotFound("No reply with this id has a trace.")
