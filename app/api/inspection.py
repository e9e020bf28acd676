"""Staff's routes for seeing what the assistant would do, and why it did what it did."""

from dataclasses import replace
from datetime import date
from typing import Annotated, cast

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example
from pydantic import BaseModel, Field

from app.api.problems import documented
from app.api.schemas import Citation, Message, WithHistory
from app.assistant.errands.errand import Errand
from app.assistant.reply import Outcome, Reason
from app.assistant.trace import Trace
from app.assistant.turn import Assistant
from app.errors import NotFound
from app.language.detection import Language
from app.storage.store import Store

_EXAMPLES = {
    "question": Example(summary="A question", value={"query": "When will I get my refund?", "limit": 5}),
    "follow_up": Example(
        summary="A follow-up",
        value={
            "query": "and by PayPal?",
            "history": [{"role": "user", "content": "How long do card refunds take?"}],
        },
    ),
}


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


class Trial(WithHistory):
    message: Message = Field(examples=["How long do I have to return something?"])
    as_of: date | None = Field(None, description="Use the documents in force on this day.")
    errand: Errand | None = Field(None, description="From the last result, to carry on about an order.")


class TrialResult(BaseModel):
    outcome: Outcome
    answer: str
    reason: Reason | None
    confidence: float
    citations: list[Citation]
    errand: Errand | None
    trace: Trace


def inspection_routes(assistant: Assistant, store: Store) -> APIRouter:
    routes = APIRouter(tags=["Inspection"], responses=documented(401, 422, 429))

    @routes.post("/search", responses=documented(400, 413))
    async def search(body: Annotated[SearchRequest, Body(openapi_examples=_EXAMPLES)]) -> SearchResponse:
        """The passages that chat would retrieve, best first."""
        hits = await assistant.search(body.query, body.remembered(), body.staff_only)
        return SearchResponse(
            results=[
                SearchResult(
                    document=hit.passage.document.name,
                    section=hit.passage.section,
                    text=hit.passage.text,
                    score=round(hit.score, 3),
                    confidence=None if hit.judge_logit is None else round(hit.confidence, 3),
                )
                for hit in hits[: body.limit]
            ]
        )

    @routes.post("/playground", responses=documented(400, 413, 503))
    async def try_out(body: Trial) -> TrialResult:
        """A reply with its trace. Nothing is stored, and no ticket or return is requested."""
        history = replace(body.remembered(), errand=body.errand)
        screened = await assistant.screen(body.message, history)
        reply = await assistant.reply(screened.text, history, body.as_of)
        if screened.notice:
            notice = assistant.phrases.say(screened.notice, cast(Language, reply.trace.language))
            reply = replace(reply, answer=f"{notice}\n\n{reply.answer}")
        return TrialResult.model_validate(reply, from_attributes=True)

    @routes.get("/messages/{message_id}/trace", responses=documented(404, 503))
    def read_trace(message_id: str) -> Trace:
        """How a stored reply came about."""
        with store.reading() as records:
            if trace := records.replies.trace(message_id):
                return Trace.model_validate(trace)
        raise NotFound("No reply with this id has a trace.")

    return routes
