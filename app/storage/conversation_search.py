"""Lists conversations, and finds them with the database's own full-text index."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.storage.personal import customer_mark
from app.storage.repository import Repository
from app.storage.tables import approvals, conversations, messages, threads, tickets

ConversationOutcome = Literal["handed_off", "unanswered", "answered", "other"]

_WORD = re.compile(r"[^\W_]+")
_TERM = re.compile(r'["“]([^"”]*)["”]|(\S+)')
# A word this long also finds those that start with it.
_PREFIX_LETTERS = 4
_PREVIEW_CHARACTERS = 200
_SQLITE_INDEX = sa.table("message_words", sa.column("rowid"), sa.column("words"))


def _has(table: sa.Table, *conditions: sa.ColumnElement[bool]) -> sa.Exists:
    return sa.exists().where(table.c.conversation_id == conversations.c.id, *conditions)


def _of_messages(value: sa.ColumnElement[Any]) -> sa.Select[Any]:
    return sa.select(value).where(messages.c.conversation_id == conversations.c.id)


_REPLY_OUTCOME = messages.c.details["outcome"].as_string()
_OUTCOME = sa.case(
    (_has(tickets) | _has(approvals), "handed_off"),
    (_has(messages, _REPLY_OUTCOME == "handoff"), "unanswered"),
    (_has(messages, _REPLY_OUTCOME == "answered"), "answered"),
    else_="other",
)
_OPENING = _of_messages(sa.func.substr(messages.c.content, 1, _PREVIEW_CHARACTERS))
_SUMMARIES = sa.select(
    conversations.c.id,
    conversations.c.created_at,
    conversations.c.channel,
    _OPENING.order_by(messages.c.position).limit(1).scalar_subquery().label("opening"),
    _of_messages(sa.func.count()).scalar_subquery().label("messages"),
    _OUTCOME.label("outcome"),
    _of_messages(sa.func.min(sa.cast(messages.c.is_helpful, sa.Integer))).scalar_subquery().label("helpful"),
)


@dataclass(frozen=True)
class ConversationFilter:
    words: str = ""
    outcome: ConversationOutcome | None = None
    is_helpful: bool | None = None
    start: datetime | None = None
    end: datetime | None = None


@dataclass(frozen=True)
class ConversationSummary:
    id: str
    created_at: datetime
    channel: str
    opening: str
    messages: int
    outcome: ConversationOutcome
    # False if any reply was marked down.
    helpful: bool | None


class ConversationSearch(Repository):
    def find(self, wanted: ConversationFilter, skip: int, limit: int) -> list[ConversationSummary]:
        """Latest first. Each word, or phrase in quotation marks, may stand in any of its messages."""
        terms = [phrase or word for phrase, word in _TERM.findall(wanted.words)]
        holding = [self._holding(term) for term in terms if _WORD.search(term)]
        if terms and not holding:
            return []
        if wanted.is_helpful is not None:
            rated = sa.select(messages.c.conversation_id).where(messages.c.is_helpful == wanted.is_helpful)
            holding.append(rated)
        query = sa.select(conversations.c.id).where(_has(messages), *map(conversations.c.id.in_, holding))
        if wanted.outcome:
            query = query.where(_OUTCOME.in_([wanted.outcome]))
        if wanted.start:
            query = query.where(conversations.c.created_at >= wanted.start)
        if wanted.end:
            query = query.where(conversations.c.created_at < wanted.end)
        latest_first = conversations.c.created_at.desc()
        # The page is chosen first, so that only its rows are summed up.
        page = [*self._connection.scalars(query.order_by(latest_first).offset(skip).limit(limit))]
        summaries = _SUMMARIES.where(conversations.c.id.in_(page)).order_by(latest_first)
        return self._load(ConversationSummary, summaries)

    def drop_erased_words(self) -> None:
        """SQLite only marks a deleted message in its index, until the index is merged."""
        if self._connection.dialect.name == "sqlite":
            self._connection.exec_driver_sql("INSERT INTO message_words (message_words) VALUES ('optimize')")

    def _holding(self, term: str) -> sa.Select[Any] | sa.CompoundSelect[Any]:
        if not re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", term):
            return self._with_phrase(term, is_prefix=term.isalpha() and len(term) >= _PREFIX_LETTERS)
        left = sa.select(tickets.c.conversation_id).where(sa.func.lower(tickets.c.email) == term.lower())
        wrote = sa.select(threads.c.conversation_id).filter_by(address=term.lower())
        return sa.union(self._with_phrase(term), self._with_phrase(customer_mark(term)), left, wrote)

    def _with_phrase(self, term: str, is_prefix: bool = False) -> sa.Select[Any]:
        words, query = " ".join(_WORD.findall(term)), sa.select(messages.c.conversation_id)
        if self._connection.dialect.name == "sqlite":
            match = _SQLITE_INDEX.c.words.match(f'"{words}"{"*" * is_prefix}')
            return query.where(messages.c.position.in_(sa.select(_SQLITE_INDEX.c.rowid).where(match)))
        folded = sa.func.searchable(words)
        asked = (
            sa.func.to_tsquery("simple", sa.cast(folded, sa.Text) + ":*")
            if is_prefix
            else sa.func.phraseto_tsquery("simple", folded)
        )
        return query.where(sa.literal_column("messages.words").bool_op("@@")(asked))
