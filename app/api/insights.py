"""Staff's route for questions about the shop's data."""

from fastapi import APIRouter
from pydantic import Field

from app.api.problems import documented
from app.api.schemas import Message, Strict
from app.assistant.turn import Assistant
from app.insights.analyst import Analyst, Finding


class DataQuestion(Strict):
    question: Message = Field(examples=["How many NC-300 did we sell in the last 7 days?"])


def insight_routes(analyst: Analyst, assistant: Assistant) -> APIRouter:
    routes = APIRouter(tags=["Insights"], responses=documented(400, 401, 409, 413, 422, 429, 503))

    @routes.post("/data-questions")
    async def ask(body: DataQuestion) -> Finding:
        """A language model writes one SELECT, which is checked and run. Read it before you trust it."""
        (question,) = await assistant.masked([body.question])
        return await analyst.ask(question)

    return routes
