"""Staff's routes for seeing what the assistant would do, and why it did what it did."""

from datetime import date
from itertools import zip_longest
from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example
from pydantic import BaseModel, Field

from app.api.problems import documented
from app.channels.http import Message, Strict
from app.chat.service import ChatService
from app.chat.staff_tools import StaffTools
from app.domain.message import Exchange, IncomingMessage, Role, Trial
from app.domain.order_state import OrderDialogState
from app.domain.reply import Choice, Citation, Link, OrderCard, Outcome, Reason, Suggestion
from app.domain.trace import Trace
from app.guards.messages import MAX_MESSAGE_CHARACTERS
from app.reports.service import ReportService

_EARLIER = [{"role": "user", "content": "How long do card refunds take?"}]
_EXAMPLES = {
    "question": Example(summary="A question", value={"query": "When will I get my refund?", "limit": 5}),
    "follow_up": Example(summary="A follow-up", value={"query": "and by PayPal?", "history": _EARLIER}),
}


class HistoryMessage(BaseModel):
    role: Role
    content: str = Field(max_length=MAX_MESSAGE_CHARACTERS)


class WithHistory(Strict):
    history: list[HistoryMessage] = Field(
        [], max_length=100, description="The conversation so far, oldest first."
    )

    @property
    def earlier(self) -> tuple[str, ...]:
        return tuple(message.content for message in self.history if message.role == "user")

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        return tuple(
            Exchange(asked.content, reply.content if reply and reply.role == "assistant" else None)
            for asked, reply in zip_longest(self.history, self.history[1:])
            if asked.role == "user"
        )


class SearchRequest(WithHistory):
    query: Message
    limit: int = Field(5, ge=1, le=50)
    staff_only: bool = Field(False, description="Search the pages that customers may not see, instead.")


class SearchResult(BaseModel):
    document: str
    section: str
    text: str
    score: float = Field(description="Orders the results of one search; not comparable between searches.")
    confidence: float | None = Field(description="The probability that it answers, if the judge read it.")


class SearchResponse(BaseModel):
    results: list[SearchResult]


class TrialRequest(WithHistory):
    message: Message = Field(examples=["How long do I have to return something?"])
    offers_person: bool = Field(False, description="From the last result, so that a yes accepts the offer.")
    as_of: date | None = Field(None, description="Use the documents in force on this day.")
    order_state: OrderDialogState | None = Field(
        None, alias="errand", description="From the last result, to carry on about an order."
    )


class TrialResult(BaseModel):
    outcome: Outcome
    answer: str
    reason: Reason | None
    offers_person: bool
    confidence: float
    citations: list[Citation]
    links: list[Link]
    suggestions: list[Suggestion]
    choices: list[Choice]
    order: OrderCard | None
    order_state: OrderDialogState | None = Field(serialization_alias="errand")
    trace: Trace


def playground_routes(chat: ChatService, tools: StaffTools, reports: ReportService) -> APIRouter:
    routes = APIRouter(tags=["Inspection"], responses=documented(401, 422, 429))

    @routes.post("/search", responses=documented(400, 413))
    async def search(body: Annotated[SearchRequest, Body(openapi_examples=_EXAMPLES)]) -> SearchResponse:
        """The passages that chat would retrieve, best first."""
        hits = (await tools.search(body.query, body.earlier, body.staff_only))[: body.limit]
        results = [vars(hit.traced()) | {"score": round(hit.score, 3)} for hit in hits]
        return SearchResponse.model_validate({"results": results})

    @routes.post("/playground", responses=documented(400, 413, 503))
    async def try_out(body: TrialRequest) -> TrialResult:
        """A reply with its trace. Nothing is stored, and no ticket or return is requested."""
        trial = Trial(body.exchanges, body.order_state, body.as_of, body.offers_person)
        reply = await chat.respond(IncomingMessage(body.message, is_from_staff=True, trial=trial))
        return TrialResult.model_validate(reply, from_attributes=True)

    @routes.get("/messages/{message_id}/trace", responses=documented(404, 503))
    def read_trace(message_id: str) -> Trace:
        """How a stored reply came about."""
        return reports.trace(message_id)

    return routes
