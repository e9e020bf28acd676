"""The weekly review: staff mark a sample of replies right or wrong, and make eval cases of them."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import partial

from anyio import to_thread
from pydantic import BaseModel

from app.chat.conversations import TranscriptMessage
from app.chat.history import REMEMBERED_MESSAGES
from app.chat.staff_tools import StaffTools
from app.errors import Conflict
from app.evaluation.cases import Case
from app.evaluation.expectations import expect, first_statement
from app.storage.replies import Exchange
from app.storage.store import Records, Store

_SAMPLE_SIZE = 20


class ReviewItem(BaseModel):
    earlier: list[str]
    question: str
    reply: TranscriptMessage
    right: bool | None
    is_eval_case: bool


@dataclass(frozen=True)
class ReviewService:
    store: Store
    tools: StaffTools
    timezone: tzinfo | None

    def sample(self, week_of: date | None) -> list[ReviewItem]:
        day = week_of or self.tools.chat.indexes.today()
        monday = datetime.combine(day - timedelta(day.weekday()), time(), self.timezone)
        with self.store.reading() as records:
            exchanges = records.replies.sample(monday, monday + timedelta(7), _SAMPLE_SIZE)
            items = [_item(records, exchange) for exchange in exchanges]
        return sorted(items, key=lambda item: item.reply.created_at)

    def mark(self, message_id: str, is_right: bool) -> ReviewItem:
        if self._read(message_id).right != is_right:
            self._update(message_id, is_right=is_right, eval_case=None)
        return self._read(message_id)

    async def make_case(self, message_id: str) -> Case:
        one = await to_thread.run_sync(self._read, message_id)
        if one.right is None or not one.question:
            raise Conflict("Only a reply to a question, marked right or wrong, can become a case.")
        *turns, statement = await self.tools.masked(
            [*one.earlier, one.question, first_statement(one.reply.content, one.reply.citations)]
        )
        case = Case(id=f"review-{one.reply.id[:8]}", tags=["review"], turns=turns, expect="answer")
        expect(case, one.reply.outcome, one.reply.citations, statement, one.right)
        stored = case.model_dump_json(exclude_defaults=True)
        await to_thread.run_sync(partial(self._update, message_id, eval_case=stored))
        return case

    def cases(self) -> str:
        with self.store.reading() as records:
            return "".join(f"{case}\n" for case in records.replies.eval_cases())

    def _read(self, message_id: str) -> ReviewItem:
        with self.store.reading() as records:
            return _item(records, records.replies.get(message_id))

    def _update(self, message_id: str, **columns: object) -> None:
        with self.store.writing() as records:
            records.conversations.update_message(message_id, **columns)


def _item(records: Records, exchange: Exchange) -> ReviewItem:
    reply = exchange.reply
    transcript = records.conversations.transcript(reply.conversation_id)
    asked = [m.content for m in transcript if m.role == "user" and m.created_at <= reply.created_at]
    before = max((n for n, text in enumerate(asked) if text == exchange.question), default=0)
    return ReviewItem(
        earlier=asked[:before][-REMEMBERED_MESSAGES:],
        question=exchange.question,
        reply=TranscriptMessage.of(reply),
        right=reply.is_right,
        is_eval_case=reply.eval_case is not None,
    )
