"""Staff's routes for finding conversations, and for the audit log."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.api.tickets import TicketView
from app.desk.tickets import TicketService
from app.reports.service import ReportService
from app.storage.audit import AuditEntry, AuditFilter
from app.storage.conversation_search import ConversationFilter, ConversationOutcome, ConversationSummary

Filter = Annotated[str | None, Query(max_length=255)]
Day = Annotated[date | None, Query(ge=date(2000, 1, 1), le=date(2999, 1, 1), description="Inclusive.")]
_WORDS = Query(max_length=300, description="Words, a “phrase”, an email address or an order number.")


def conversation_search_routes(reports: ReportService, desk: TicketService) -> APIRouter:
    routes = APIRouter(tags=["Tickets"], responses=documented(401, 422, 429, 503))

    @routes.get("/conversations")
    def find_conversations(
        paging: PageRequest,
        q: Annotated[str, _WORDS] = "",
        outcome: ConversationOutcome | None = None,
        rating: Literal["helpful", "not_helpful"] | None = None,
        since: Day = None,
        until: Day = None,
    ) -> Page[ConversationSummary]:
        """Those that hold every word, latest first. The days are those on which they began."""
        is_helpful = rating == "helpful" if rating else None
        wanted = ConversationFilter(q, outcome, is_helpful, *reports.period(since, until))
        return paging.page(reports.conversations(wanted, *paging.bounds))

    @routes.get("/conversations/{conversation_id}/tickets")
    def tickets_of(conversation_id: str) -> Page[TicketView]:
        """Resolved ones too, oldest first."""
        return Page(items=[*map(TicketView.of, desk.of_conversation(conversation_id))])

    return routes


def audit_routes(reports: ReportService) -> APIRouter:
    routes = APIRouter(tags=["Audit"], responses=documented(401, 422, 429, 503))

    @routes.get("/audit")
    def read_audit(
        paging: PageRequest,
        subject: Filter = None,
        order_number: Filter = None,
        actor: Filter = None,
        action: Annotated[
            str | None, Query(max_length=255, description="Its start, such as `ticket`.")
        ] = None,
        since: Day = None,
        until: Day = None,
    ) -> Page[AuditEntry]:
        """Who did what, latest first."""
        wanted = AuditFilter(subject, order_number, actor, action, *reports.period(since, until))
        return paging.page(reports.audit(*paging.bounds, wanted))

    return routes
