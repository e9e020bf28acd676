"""Staff's routes for figures, the audit log, and questions about the shop's data."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from app.answering.leading import LeadPolicy, ModelStatus
from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.channels.http import Message, Strict
from app.chat.staff_tools import StaffTools
from app.desk.drafts import DraftService, TopicAcceptance
from app.insights.analyst import QueryResult, SqlAnalyst
from app.reports.gaps import Gap
from app.reports.service import ReportService, TokenUse
from app.reports.spreadsheet import as_csv
from app.reports.summary import Day, Summary
from app.storage.notices import Notice

Days = Annotated[int, Query(ge=1, le=366, description="Today and the days before it.")]

_CSV: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"text/csv": {}}}}}


def report_routes(reports: ReportService, drafts: DraftService, lead_policy: LeadPolicy | None) -> APIRouter:
    routes = APIRouter(prefix="/reports", tags=["Reports"], responses=documented(401, 422, 429, 503))

    @routes.get("/summary")
    def summary(days: Days = 30) -> Summary:
        """How conversations ended, with ratings, latency and cost."""
        return reports.summary(days)

    @routes.get("/summary.csv", **_CSV)
    def summary_csv(days: Days = 30) -> Response:
        """A row for each day."""
        columns = list(dict.fromkeys(["day", *Day.model_fields]))
        return Response(as_csv(columns, map(vars, summary(days).days)), media_type="text/csv")

    @routes.get("/gaps")
    async def gaps(days: Days = 30) -> Page[Gap]:
        """Unanswered, doubtful or badly rated questions that are still open, grouped by meaning."""
        return Page(items=await reports.gaps(days))

    @routes.get("/gaps.csv", **_CSV)
    async def gaps_csv(days: Days = 30) -> Response:
        """A row for each group."""
        columns = [name for name in Gap.model_fields if name != "examples"]
        return Response(as_csv(columns, map(vars, (await gaps(days)).items)), media_type="text/csv")

    @routes.get("/drafts")
    def draft_acceptance(days: Days = 30) -> Page[TopicAcceptance]:
        """How often drafts were sent unchanged, by topic."""
        return Page(items=drafts.acceptance(reports.since(days)))

    @routes.get("/notices")
    def notices(paging: PageRequest) -> Page[Notice]:
        """Such as the token cap being reached, or a webhook being given up on. Latest first."""
        return paging.page(reports.notices(*paging.bounds))

    @routes.get("/tokens")
    def tokens() -> TokenUse:
        """The language model's use today."""
        return reports.tokens()

    @routes.get("/model")
    async def model() -> ModelStatus:
        """Whether the language model leads, and how it did in the probe."""
        return lead_policy.status() if lead_policy else ModelStatus()

    return routes


class DataQuestion(Strict):
    question: Message = Field(examples=["How many NC-300 did we sell in the last 7 days?"])


def insight_routes(analyst: SqlAnalyst, tools: StaffTools) -> APIRouter:
    routes = APIRouter(tags=["Insights"], responses=documented(400, 401, 409, 413, 422, 429, 503))

    @routes.post("/data-questions")
    async def ask(body: DataQuestion) -> QueryResult:
        """A language model writes one SELECT, which is checked and run. Read it before you trust it."""
        (question,) = await tools.masked([body.question])
        return await analyst.ask(question)

    return routes
