"""Staff's routes for figures."""

from datetime import datetime, time, timedelta
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from app.api.paging import Page, Window
from app.api.problems import documented
from app.desk.drafts import TopicAcceptance
from app.desk.gaps import MAX_QUESTIONS, Gap, find_gaps
from app.desk.spreadsheet import as_csv
from app.desk.summary import Day, Summary, summarise
from app.service import Service
from app.settings import Settings
from app.storage.notices import Notice
from app.storage.replies import Exchange
from app.storage.values import now

Days = Annotated[int, Query(ge=1, le=366, description="Today and the days before it.")]

_CSV: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"text/csv": {}}}}}


class TokenUse(BaseModel):
    tokens_today: int
    daily_cap: int | None = Field(description="Null when it is off.")


def report_routes(service: Service, settings: Settings) -> APIRouter:
    routes = APIRouter(prefix="/reports", tags=["Reports"], responses=documented(401, 422, 429, 503))
    store = service.store

    def since(days: int) -> datetime:
        return datetime.combine(settings.today() - timedelta(days - 1), time(), settings.timezone)

    def failures(days: int) -> list[Exchange]:
        with store.reading() as records:
            return records.replies.failures(since(days), MAX_QUESTIONS)

    @routes.get("/summary")
    def summary(days: Days = 30) -> Summary:
        """How conversations ended, with ratings, latency and cost."""
        start, costs = since(days), service.allowance.usage.costs()
        period = [start.date() + timedelta(n) for n in range(days)]
        with store.reading() as records:
            return summarise(
                records.replies.facts(start),
                records.tickets.opened_since(start),
                {day: round(costs.get(day.isoformat(), 0), 6) for day in period},
                now(),
                settings.timezone,
                settings.human_cost,
                settings.currency,
            )

    @routes.get("/summary.csv", **_CSV)
    def summary_csv(days: Days = 30) -> Response:
        """A row for each day."""
        columns = list(dict.fromkeys(["day", *Day.model_fields]))
        return Response(as_csv(columns, map(vars, summary(days).days)), media_type="text/csv")

    @routes.get("/gaps")
    async def gaps(days: Days = 30) -> Page[Gap]:
        """The latest thousand unanswered or badly rated questions, grouped by meaning. Most asked first."""
        found = await to_thread.run_sync(failures, days)
        vectors = await service.assistant.meanings([failure.query or failure.question for failure in found])
        return Page(items=await to_thread.run_sync(find_gaps, found, vectors))

    @routes.get("/gaps.csv", **_CSV)
    async def gaps_csv(days: Days = 30) -> Response:
        """A row for each group."""
        columns = [name for name in Gap.model_fields if name != "examples"]
        return Response(as_csv(columns, map(vars, (await gaps(days)).items)), media_type="text/csv")

    @routes.get("/drafts")
    def draft_acceptance(days: Days = 30) -> Page[TopicAcceptance]:
        """How often drafts were sent unchanged, by topic."""
        return Page(items=service.drafts.acceptance(since(days)))

    @routes.get("/notices")
    def notices(window: Window) -> Page[Notice]:
        """Such as the token cap being reached, or a webhook being given up on. Latest first."""
        with store.reading() as records:
            return window.page(records.notices.latest(*window.bounds))

    @routes.get("/tokens")
    def tokens() -> TokenUse:
        """The language model's use today."""
        allowance = service.allowance
        return TokenUse(
            tokens_today=allowance.usage.spent(settings.today().isoformat()), daily_cap=allowance.cap
        )

    return routes
