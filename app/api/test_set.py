"""Staff's routes for testing the assistant on their own questions."""

from typing import Annotated, Self

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.api.access import Staff
from app.api.documents import BYTES
from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.channels.http import Message, Strict
from app.chat.history import REMEMBERED_MESSAGES
from app.evaluation.question_file import read_questions
from app.evaluation.test_set import MAX_AT_ONCE, TestSetService
from app.storage.test_set import TestQuestion, TestReply


class NewQuestions(Strict):
    questions: list[str] = Field(description=f"Up to {MAX_AT_ONCE}. They are masked, and empty ones skipped.")
    earlier: list[Message] = Field([], max_length=REMEMBERED_MESSAGES, description="For a follow-up.")


class TestMark(Strict):
    right: bool
    answer: str | None = Field(None, description="The reply that you read. If it has changed, you get 409.")


class Added(BaseModel):
    added: int


class Progress(BaseModel):
    questions: int
    waiting: int


class TestView(BaseModel):
    id: str
    question: str
    earlier: list[str]
    reply: TestReply | None
    right: bool | None
    earlier_reply: TestReply | None = Field(description="Set if the latest run changed the reply.")
    earlier_right: bool | None
    is_waiting: bool

    @classmethod
    def of(cls, one: TestQuestion) -> Self:
        *earlier, question = one.turns
        marks = {"right": one.mark_of(one.reply), "earlier_right": one.mark_of(one.earlier_reply)}
        more = {"question": question, "earlier": earlier, "is_waiting": one.due_at is not None}
        return cls.model_validate(vars(one) | marks | more)


def test_routes(tests: TestSetService) -> APIRouter:
    routes = APIRouter(prefix="/tests", tags=["Testing"], responses=documented(401, 404, 422, 429, 503))
    changing = documented(400, 409, 413)

    @routes.get("")
    def list_tests(paging: PageRequest, changed: bool = False) -> Page[TestView]:
        """In the order in which they were added. With `changed`, only those that the latest run changed."""
        wanted, (skip, count) = (
            [q for q in tests.questions() if q.earlier_reply or not changed],
            paging.bounds,
        )
        return paging.page([*map(TestView.of, wanted[skip : skip + count])])

    @routes.post("", status_code=202, responses=changing)
    async def add_tests(body: NewQuestions, staff: Staff) -> Added:
        """Add questions, which are then run. One that is there already is run again."""
        return Added(added=await tests.add([*filter(str.strip, body.questions)], body.earlier, staff.actor))

    @routes.put(
        "/file", status_code=202, responses=changing, openapi_extra={"requestBody": {"content": BYTES}}
    )
    async def add_file(name: Annotated[str, Query(max_length=255)], request: Request, staff: Staff) -> Added:
        """The same from a `.txt`, or from a `.csv` with a column headed `question`."""
        questions = await to_thread.run_sync(read_questions, name, await request.body())
        return Added(added=await tests.add(questions, (), staff.actor))

    @routes.delete("", status_code=204)
    def empty_tests(staff: Staff) -> None:
        """Remove them all."""
        tests.remove(None, staff.actor)

    @routes.get("/run")
    def progress() -> Progress:
        """The run is over when none is waiting."""
        total, waiting = tests.progress()
        return Progress(questions=total, waiting=waiting)

    @routes.post("/run", status_code=202)
    def run_all() -> Progress:
        """Run them all again, behind customers' turns. No conversation or ticket is stored."""
        tests.start()
        return progress()

    @routes.delete("/run", status_code=204)
    def stop_run() -> None:
        """Those that were not reached keep their replies."""
        tests.stop()

    @routes.get(
        "/cases.jsonl", response_class=Response, responses={200: {"content": {"application/jsonl": {}}}}
    )
    def test_cases() -> Response:
        """As a file for `nova-assistant eval`."""
        return Response(tests.cases(), media_type="application/jsonl")

    @routes.post("/{question_id}/mark", responses=changing)
    def mark_test(question_id: str, body: TestMark) -> TestView:
        """Mark its reply right or wrong."""
        return TestView.of(tests.mark(question_id, body.right, body.answer))

    @routes.delete("/{question_id}", status_code=204)
    def remove_test(question_id: str, staff: Staff) -> None:
        """Remove one."""
        tests.remove(question_id, staff.actor)

    return routes
