"""The assistant's replies across conversations, for ratings, review and reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import starmap
from typing import Any

import sqlalchemy as sa

from app.domain.message import ReplyMessage
from app.domain.trace import Trace
from app.errors import NotFound
from app.storage.conversations import MESSAGES, reply_message
from app.storage.repository import Repository
from app.storage.tables import conversations, messages, past_eval_cases, past_messages

_IS_REPLY = messages.c.role == "assistant"
# Staff's edit of a draft stands in for the assistant's reply.
_HAS_QUESTION = messages.c.role != "user"
_OUTCOME = messages.c.details["outcome"].as_string()
_REASON = messages.c.details["reason"].as_string()
_QUERY = messages.c.trace["query"].as_string()
_asked = messages.alias("asked")
_BEFORE = (_asked.c.conversation_id == messages.c.conversation_id) & (_asked.c.position < messages.c.position)
_ASKED_BEFORE = sa.select(_asked.c.content).where(_BEFORE, _asked.c.role == "user")
_LAST_ASKED = _ASKED_BEFORE.order_by(_asked.c.position.desc()).limit(1)
# An approved draft names its question, because the customer may have written again before it was sent.
_QUESTION = sa.func.coalesce(messages.c.details["question"].as_string(), _LAST_ASKED.scalar_subquery(), "")


@dataclass(frozen=True)
class Exchange:
    question: str
    # The question as it was searched for: with no personal details, and with a follow-up's subject.
    query: str | None
    reply: ReplyMessage


@dataclass(frozen=True)
class MessageFacts:
    conversation_id: str
    started_at: datetime
    created_at: datetime
    role: str
    outcome: str | None
    reason: str | None
    is_helpful: bool | None
    is_right: bool | None
    milliseconds: float | None
    was_approved: bool
    # It answered only part of the message, or the customer was angry.
    fell_short: bool | None
    # It confirms a button or tells of a ticket, and replies to no message.
    is_notice: bool | None
    # The order action that replied, or else the first page cited.
    topic: str | None
    channel: str


def _is_doubtful(doubt: float) -> sa.ColumnElement[bool]:
    confidence = messages.c.details["confidence"].as_float()
    is_weak = ((confidence > 0) & (confidence < doubt)) | messages.c.details["is_partial"].as_boolean()
    return sa.and_(_OUTCOME == "answered", is_weak)


def message_facts(key: sa.ColumnElement[str]) -> sa.Select[*tuple[Any, ...]]:
    """The fields of MessageFacts, under the names that past_messages has for them."""
    details = messages.c.details
    return (
        sa.select(
            key.label("conversation_key"),
            conversations.c.created_at.label("started_at"),
            messages.c.created_at,
            messages.c.role,
            _OUTCOME.label("outcome"),
            _REASON.label("reason"),
            messages.c.is_helpful,
            messages.c.is_right,
            messages.c.trace["total_ms"].as_float().label("milliseconds"),
            details["question"].as_string().is_not(None).label("was_approved"),
            sa.or_(*(details[flag].as_boolean() for flag in ("is_partial", "is_frustrated"))).label(
                "fell_short"
            ),
            details["is_notice"].as_boolean().label("is_notice"),
            sa.func.coalesce(
                messages.c.trace["tool"].as_string(), details[("citations", 0, "title")].as_string()
            ).label("topic"),
            conversations.c.channel,
        )
        .join_from(conversations, messages)
        .order_by(messages.c.conversation_id, messages.c.position)
    )


class Replies(Repository):
    def get(self, message_id: str) -> Exchange:
        if found := self._exchanges(self._select().where(messages.c.id == message_id)):
            return found[0]
        raise NotFound("No reply of the assistant's has this id.")

    def trace(self, message_id: str) -> Trace | None:
        trace = self._connection.scalar(sa.select(messages.c.trace).where(messages.c.id == message_id))
        return Trace.model_validate(trace) if trace else None

    def failures(self, since: datetime, limit: int, doubt: float) -> list[Exchange]:
        """Questions that got no answer, one that was marked down, or a doubtful one. Latest first."""
        failed = sa.or_(
            _is_doubtful(doubt) & messages.c.is_helpful.is_(None) & messages.c.is_right.is_(None),
            _REASON.in_(("not_covered", "frustration")) & _QUERY.is_not(None),
            (_REASON == "not_covered") & messages.c.details["ticket_id"].as_string().is_(None),
            messages.c.details["was_unanswered"].as_boolean(),
            messages.c.is_helpful.is_(False),
            messages.c.is_right.is_(False),
        )
        query = self._select(_HAS_QUESTION).where(
            failed, messages.c.details["is_venting"].as_boolean().is_not(True), messages.c.created_at >= since
        )
        return self._exchanges(query.order_by(messages.c.position.desc()).limit(limit))

    def successes(self, since: datetime, limit: int, doubt: float) -> dict[str, datetime]:
        """When each of the latest queries last got a sure answer that nobody marked down."""
        query = sa.select(_QUERY, messages.c.created_at).where(
            _OUTCOME == "answered",
            _QUERY.is_not(None),
            _is_doubtful(doubt).is_not(True),
            messages.c.is_helpful.is_not(False),
            messages.c.is_right.is_not(False),
            messages.c.created_at >= since,
        )
        rows = self._connection.execute(query.order_by(messages.c.position.desc()).limit(limit)).all()
        return {row[0]: row[1] for row in reversed(rows)}

    def sample(self, start: datetime, end: datetime, size: int) -> list[Exchange]:
        """Ids are random, so the lowest are a fair sample, and the same one for everybody."""
        query = self._select().where(
            messages.c.created_at >= start,
            messages.c.created_at < end,
            _OUTCOME.in_(("answered", "handoff", "declined")),
            messages.c.details["is_notice"].as_boolean().is_not(True),
        )
        return self._exchanges(query.order_by(messages.c.is_right.is_(None), messages.c.id).limit(size))

    def eval_cases(self) -> list[str]:
        columns = ((table.c.eval_case, table.c.position) for table in (past_eval_cases, messages))
        queries = (sa.select(case).where(case.is_not(None)).order_by(position) for case, position in columns)
        return [case for query in queries for case in self._connection.scalars(query)]

    def facts(self, since: datetime) -> Iterator[MessageFacts]:
        """Every message of the conversations begun since then, erased or not, a conversation at a time."""
        live = message_facts(messages.c.conversation_id).where(conversations.c.created_at >= since)
        past = (
            sa.select(*(past_messages.c[name] for name in live.selected_columns.keys()))  # noqa: SIM118
            .where(past_messages.c.started_at >= since)
            .order_by(past_messages.c.conversation_key, past_messages.c.position)
        )
        for query in (past, live):
            yield from starmap(MessageFacts, self._connection.execute(query))

    def _select(self, which: sa.ColumnElement[bool] = _IS_REPLY) -> sa.Select[Any]:
        extra = _QUESTION.label("question"), _QUERY.label("query")
        return MESSAGES.add_columns(*extra).where(which)

    def _exchanges(self, query: sa.Select[Any]) -> list[Exchange]:
        return [
            Exchange(row.question, row.query, reply_message(row)) for row in self._connection.execute(query)
        ]
