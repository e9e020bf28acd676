"""Staff's routes for the weekly review."""

from datetime import date, datetime, time, timedelta
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from app.api.paging import Page
from app.api.problems import documented
from app.api.schemas import Strict, TranscriptMessage
from app.assistant.reply import REMEMBERED_MESSAGES
from app.assistant.turn import Assistant
from app.errors import Conflict
from app.evaluation.cases import Case
from app.evaluation.from_review import case_from, first_statement
from app.settings import Settings
from app.storage.replies import Exchange
from app.storage.store import Store

_SAMPLE_SIZE = 20


class Verdict(Strict):
    right: bool


class ReviewItem(BaseModel):
    earlier: list[str]
    question: str
    reply: TranscriptMessage
    right: bool | None
    is_eval_case: bool


def review_routes(assistant: Assistant, store: Store, settings: Settings) -> APIRouter:
    routes = APIRouter(tags=["Review"], responses=documented(401, 422, 429, 503))

    def item(exchange: Exchange) -> ReviewItem:
        reply = exchange.reply
        with store.reading() as records:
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

    def find(message_id: str) -> Exchange:
        with store.reading() as records:
            return records.replies.get(message_id)

    def update(message_id: str, **columns: object) -> None:
        with store.writing() as records:
            records.conversations.update_message(message_id, **columns)

    @routes.get("/reports/review")
    def sample(
        week_of: Annotated[
            date | None, Query(ge=date(2000, 1, 3), le=date(2999, 1, 1), description="Default: today.")
        ] = None,
    ) -> Page[ReviewItem]:
        """Twenty of the week's replies, drawn at random. Those already marked stay in it."""
        day = week_of or settings.today()
        monday = datetime.combine(day - timedelta(day.weekday()), time(), settings.timezone)
        with store.reading() as records:
            exchanges = records.replies.sample(monday, monday + timedelta(7), _SAMPLE_SIZE)
        return Page(
            items=[item(exchange) for exchange in sorted(exchanges, key=lambda e: e.reply.created_at)]
        )

    @routes.post("/messages/{message_id}/review", responses=documented(400, 404, 413))
    def mark(message_id: str, body: Verdict) -> ReviewItem:
        """Mark a reply right or wrong. Changing the mark withdraws any eval case made of it."""
        if find(message_id).reply.is_right != body.right:
            update(message_id, is_right=body.right, eval_case=None)
        return item(find(message_id))

    @routes.post("/messages/{message_id}/eval-case", responses=documented(404, 409))
    async def make_case(message_id: str) -> Case:
        """Make an eval case of a marked reply, with personal details masked."""
        exchange = await to_thread.run_sync(find, message_id)
        if exchange.reply.is_right is None or not exchange.question:
            raise Conflict("Only a reply to a question, marked right or wrong, can become a case.")
        shown = await to_thread.run_sync(item, exchange)
        texts = [*shown.earlier, shown.question, first_statement(exchange.reply)]
        *turns, statement = await assistant.masked(texts)
        case = case_from(exchange.reply, turns, statement)
        await to_thread.run_sync(
            lambda: update(message_id, eval_case=case.model_dump_json(exclude_defaults=True))
        )
        return case

    @routes.get(
        "/reports/eval-cases.jsonl",
        response_class=Response,
        responses={200: {"content": {"application/jsonl": {}}}},
    )
    def eval_cases() -> Response:
        """Every case made so far, as a file for `nova-assistant eval`."""
        with store.reading() as records:
            return Response(
                "".join(f"{case}\n" for case in records.replies.eval_cases()), media_type="application/jsonl"
            )

    return routes
