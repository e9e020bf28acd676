"""The routes that need the staff key."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example

from app.api.problems import documented
from app.api.schemas import SearchRequest, SearchResponse, SearchResult
from app.assistant.reply import History
from app.assistant.turn import Assistant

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


def search_routes(assistant: Assistant) -> APIRouter:
    routes = APIRouter(tags=["Staff"], responses=documented(400, 401, 413, 422, 429))

    @routes.post("/search")
    async def search(body: Annotated[SearchRequest, Body(openapi_examples=_EXAMPLES)]) -> SearchResponse:
        """The passages that chat would retrieve, best first."""
        history = History(tuple(message.content for message in body.history if message.role == "user"))
        hits = await assistant.search(body.query, history)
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

    return routes
