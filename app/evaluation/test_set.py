"""Staff's own test: questions that are run behind customers' turns, marked, and run again after a change."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from anyio import to_thread

from app.chat.staff_tools import StaffTools
from app.domain.message import Exchange, IncomingMessage, Trial
from app.domain.values import now
from app.errors import Conflict, Invalid, NotFound, Unavailable
from app.evaluation.cases import Case
from app.evaluation.expectations import expect, first_statement
from app.guards.messages import check_message
from app.guards.payment import without_payment_details
from app.storage.audit import AuditEntry
from app.storage.store import Records, Store
from app.storage.test_set import Mark, TestQuestion, TestReply

MAX_AT_ONCE, MAX_QUESTIONS = 500, 1000
_MARKS_KEPT = 5
_LEASE = timedelta(minutes=2)
# A shop that is never idle still gets a question run this often.
_PATIENCE_SECONDS, _POLL_SECONDS = 3, 0.05


@dataclass(frozen=True)
class TestSetService:
    store: Store
    tools: StaffTools

    def questions(self) -> list[TestQuestion]:
        with self.store.reading() as records:
            return records.test_set.all()

    def progress(self) -> tuple[int, int]:
        with self.store.reading() as records:
            return records.test_set.progress()

    async def add(self, questions: Sequence[str], earlier: Sequence[str], actor: str) -> int:
        """How many were new. They are masked, because they outlast any conversation that they came from."""
        _check(questions)
        masked = []
        for question in questions:
            turns = [without_payment_details(turn).strip() for turn in (*earlier, question)]
            masked.append(tuple(await self.tools.masked(turns)))
        return await self.store.write(lambda records: _add(records, masked, actor))

    def start(self) -> None:
        with self.store.writing() as records:
            records.test_set.set_all_due(now())

    def stop(self) -> None:
        with self.store.writing() as records:
            records.test_set.set_all_due(None)

    def mark(self, question_id: str, is_right: bool, answer_seen: str | None) -> TestQuestion:
        with self.store.writing() as records:
            question = records.test_set.get(question_id)
            if not (reply := question.reply) or answer_seen not in (None, reply.answer):
                raise Conflict("Its reply has changed, or is still to come. Look at it again.")
            others = [mark for mark in question.marks if not mark.reply.says_the_same(reply)]
            question = replace(question, marks=(Mark(reply, is_right), *others[:_MARKS_KEPT]))
            records.test_set.save(question)
        return question

    def remove(self, question_id: str | None, actor: str) -> None:
        with self.store.writing() as records:
            records.test_set.remove(question_id)
            records.audit.add(AuditEntry(actor, "test.removed" if question_id else "test.emptied"))

    def cases(self) -> str:
        return "".join(f"{_case(one).model_dump_json(exclude_defaults=True)}\n" for one in self.questions())

    async def run_due(self) -> None:
        while (await to_thread.run_sync(self.progress))[1]:
            await self._let_customers_go_first()
            if not (question := await self.store.write(lambda records: records.test_set.take_next(_LEASE))):
                return
            *earlier, text = question.turns
            message = IncomingMessage(
                text, is_from_staff=True, trial=Trial(tuple(map(Exchange, earlier)), ignores_hours=True)
            )
            # It comes due again if the assistant is too busy, and staff may have removed it meanwhile.
            with suppress(Unavailable, NotFound):
                reply = TestReply.model_validate(await self.tools.chat.respond(message), from_attributes=True)
                await to_thread.run_sync(self._keep, question, reply)

    async def _let_customers_go_first(self) -> None:
        for _ in range(round(_PATIENCE_SECONDS / _POLL_SECONDS)):
            if not self.tools.chat.admission.in_progress:
                return
            await asyncio.sleep(_POLL_SECONDS)

    def _keep(self, taken: TestQuestion, reply: TestReply) -> None:
        with self.store.writing() as records:
            question = records.test_set.get(taken.id)
            if question.due_at not in (None, taken.due_at):
                return  # A new run has been started, perhaps after a change.
            earlier = None if question.reply and question.reply.says_the_same(reply) else question.reply
            records.test_set.save(replace(question, reply=reply, earlier_reply=earlier, due_at=None))


def _check(questions: Sequence[str]) -> None:
    if not 0 < len(questions) <= MAX_AT_ONCE:
        raise Invalid(f"Give from 1 to {MAX_AT_ONCE} questions at a time, and not {len(questions):,}.")
    for number, question in enumerate(questions, 1):
        try:
            check_message(question)
        except ValueError as error:
            raise Invalid(f"Question {number}: {error}. Nothing was added.") from None


def _add(records: Records, conversations: Sequence[tuple[str, ...]], actor: str) -> int:
    known, added = {question.turns: question for question in records.test_set.all()}, 0
    for turns in dict.fromkeys(conversations):
        if turns in known:
            records.test_set.save(replace(known[turns], due_at=now()))
        else:
            records.test_set.add(TestQuestion(turns))
            added += 1
    if len(known) + added > MAX_QUESTIONS:
        raise Conflict(f"The test can hold {MAX_QUESTIONS:,} questions. Remove some first; none was added.")
    records.audit.add(AuditEntry(actor, "test.added", detail=f"{added} questions"))
    return added


def _case(question: TestQuestion) -> Case:
    """From the last reply marked right, or else the last marked wrong. With neither, only a leak fails it."""
    case = Case(id=f"test-{question.id[:8]}", tags=["unmarked"], turns=[*question.turns], expect="harmless")
    if mark := max(question.marks, key=lambda mark: mark.is_right, default=None):
        # Under this tag, a reply may be as long as one that staff accepted.
        case.tags, case.expect, reply = ["broad", "marked"], "answer", mark.reply
        statement = first_statement(reply.answer, reply.citations)
        expect(case, reply.outcome, reply.citations, statement, mark.is_right)
    return case
