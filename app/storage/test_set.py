"""The questions with which staff test the assistant, and its replies to them."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from app.domain.reply import Citation, Outcome, Reason
from app.domain.values import new_id, now
from app.errors import NotFound
from app.storage.repository import Repository, as_json
from app.storage.tables import test_questions

_QUESTIONS = test_questions.select().order_by(test_questions.c.position)


class TestReply(BaseModel, frozen=True):
    outcome: Outcome
    reason: Reason | None
    answer: str
    citations: tuple[Citation, ...]

    def says_the_same(self, other: "TestReply") -> bool:
        return (self.outcome, self.reason, self.answer) == (other.outcome, other.reason, other.answer)


@dataclass(frozen=True)
class Mark:
    reply: TestReply
    is_right: bool


@dataclass(frozen=True)
class TestQuestion:
    # The reply to the last is the one that counts.
    turns: tuple[str, ...]
    id: str = field(default_factory=new_id)
    reply: TestReply | None = None
    # Set if the latest run changed the reply.
    earlier_reply: TestReply | None = None
    # Latest first. A mark holds again if its reply comes back.
    marks: tuple[Mark, ...] = ()
    due_at: datetime | None = field(default_factory=now)

    def mark_of(self, reply: TestReply | None) -> bool | None:
        return next((one.is_right for one in self.marks if reply and reply.says_the_same(one.reply)), None)


class TestSet(Repository):
    def all(self) -> list[TestQuestion]:
        return self._load(TestQuestion, _QUESTIONS)

    def get(self, question_id: str) -> TestQuestion:
        """This also locks it."""
        if found := self._load(TestQuestion, _QUESTIONS.filter_by(id=question_id).with_for_update()):
            return found[0]
        raise NotFound("No test question has this id.")

    def add(self, question: TestQuestion) -> None:
        self._connection.execute(test_questions.insert().values(_columns(question)))

    def save(self, question: TestQuestion) -> None:
        self._connection.execute(test_questions.update().filter_by(id=question.id).values(_columns(question)))

    def remove(self, question_id: str | None) -> None:
        """None removes them all."""
        which = test_questions.c.id == question_id if question_id else sa.true()
        self._connection.execute(test_questions.delete().where(which))

    def set_all_due(self, moment: datetime | None) -> None:
        self._connection.execute(test_questions.update().values(due_at=moment))

    def progress(self) -> tuple[int, int]:
        """How many there are, and how many of them wait."""
        counts = sa.select(sa.func.count(), sa.func.count(test_questions.c.due_at))
        total, waiting = self._connection.execute(counts).one()
        return total, waiting

    def take_next(self, lease: timedelta) -> TestQuestion | None:
        due = _QUESTIONS.where(test_questions.c.due_at <= now()).limit(1).with_for_update(skip_locked=True)
        if not (found := self._load(TestQuestion, due)):
            return None
        self._connection.execute(
            test_questions.update().filter_by(id=found[0].id).values(due_at=now() + lease)
        )
        return self.get(found[0].id)


def _columns(question: TestQuestion) -> dict[str, Any]:
    return {**as_json(question), "due_at": question.due_at}
