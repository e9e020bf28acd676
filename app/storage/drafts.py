"""Replies that wait for staff to send them."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from app.domain.message import ReplyDetails
from app.domain.trace import Trace
from app.domain.values import new_id, now
from app.errors import NotFound
from app.storage.repository import Repository, as_json
from app.storage.tables import DRAFT_IS_PENDING, drafts, past_drafts

# An overtaken draft is one that staff never judged, because they had taken the conversation over.
DraftStatus = Literal["pending", "sent", "edited", "discarded", "overtaken"]


@dataclass(frozen=True)
class Draft:
    conversation_id: str
    question: str
    answer: str
    details: ReplyDetails
    trace: Trace
    topic: str
    status: DraftStatus = "pending"
    id: str = field(default_factory=new_id)
    created_at: datetime = field(default_factory=now)


class Drafts(Repository):
    def add(self, draft: Draft) -> Draft:
        self._connection.execute(drafts.insert().values({**as_json(draft), "created_at": draft.created_at}))
        return draft

    def get(self, draft_id: str) -> Draft:
        if found := self._load(Draft, drafts.select().where(drafts.c.id == draft_id)):
            return found[0]
        raise NotFound("No draft has this id.")

    def pending(self, skip: int, limit: int) -> list[Draft]:
        oldest_first = drafts.select().where(DRAFT_IS_PENDING).order_by(drafts.c.created_at)
        return self._load(Draft, oldest_first.offset(skip).limit(limit))

    def any_pending_in(self, conversation_id: str) -> bool:
        return self._exists(DRAFT_IS_PENDING, drafts.c.conversation_id == conversation_id)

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
