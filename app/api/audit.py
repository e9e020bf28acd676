"""Staff's routes for who they are, and who did what."""

from typing import Annotated

from fastapi import APIRouter, Query

from app.api.access import Staff
from app.api.paging import Page, Window
from app.api.problems import documented
from app.desk.staff import Member
from app.storage.audit import AuditEntry
from app.storage.store import Store

Filter = Annotated[str | None, Query(max_length=255)]


def audit_routes(store: Store) -> APIRouter:
    routes = APIRouter(tags=["Audit"], responses=documented(401, 422, 429, 503))

    @routes.get("/me")
    async def who_am_i(staff: Staff) -> Member:
        """Whose key this is."""
        return staff

    @routes.get("/audit")
    def read_audit(
        window: Window, subject: Filter = None, order_number: Filter = None, actor: Filter = None
    ) -> Page[AuditEntry]:
        """Who did what, latest first."""
        with store.reading() as records:
            found = records.audit.latest(
                *window.bounds, subject=subject, order_number=order_number, actor=actor
            )
        return window.page(found)

    return routes
