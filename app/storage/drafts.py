"""Replies that wait for staff to send them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.errors import NotFound
from app.storage.tables import DRAFT_IS_PENDING, drafts, past_drafts
from app.storage.values import new_id, now

# An overtaken draft is one that staff never judged, because they had taken the conversation over.
DraftStatus = Literal["pending", "sent", "edited", "discarded", "overtaken"]


@dataclass(frozen=True)
class Draft:
    conversation_id: str
    question: str
    answer: str
    details: Mapping[str, Any]
    trace: Mapping[str, Any]
    topic: str
    status: DraftStatus = "pending"
    id: str = field(default_factory=new_id)
    created_at: datetime = field(default_factory=now)


@dataclass(frozen=True)
class Drafts:
    _connection: sa.Connection

    def add(self, draft: Draft) -> Draft:
        self._connection.execute(drafts.insert().values(asdict(draft)))
        return draft

    def get(self, draft_id: str) -> Draft:
        if row := self._connection.execute(drafts.select().where(drafts.c.id == draft_id)).first():
            return Draft(**row._asdict())
        raise NotFound("No draft has this id.")

    def pending(self, skip: int, limit: int) -> list[Draft]:
        query = (
            drafts.select().where(DRAFT_IS_PENDING).order_by(drafts.c.created_at).offset(skip).limit(limit)
        )
        return [Draft(**row._asdict()) for row in self._connection.execute(query)]

    def any_pending_in(self, conversation_id: str) -> bool:
        query = sa.exists().where(DRAFT_IS_PENDING, drafts.c.conversation_id == conversation_id).select()
        return bool(self._connection.scalar(query))

    def settle(self, draft_id: str, status: DraftStatus) -> bool:
        """False if it had been settled already."""
        update = drafts.update().where(drafts.c.id == draft_id, DRAFT_IS_PENDING).values(status=status)
        return bool(self._connection.execute(update).rowcount)

    def overtake(self, conversation_id: str, promising: str | None = None) -> None:
        """All that wait; or those that refer the customer to the ticket with that id."""
        waiting = drafts.update().where(drafts.c.conversation_id == conversation_id, DRAFT_IS_PENDING)
        if promising:
            waiting = waiting.where(drafts.c.details["ticket_id"].as_string() == promising)
        self._connection.execute(waiting.values(status="overtaken"))

    def counts(self, since: datetime) -> list[tuple[str, str, int]]:
        """By topic and status, those of erased conversations included."""
        made = sa.union_all(
            *(sa.select(t.c.topic, t.c.status).where(t.c.created_at >= since) for t in (drafts, past_drafts))
        ).subquery()
        query = sa.select(made.c.topic, made.c.status, sa.func.count()).group_by(*made.c)
        return [(topic, status, count) for topic, status, count in self._connection.execute(query)]
