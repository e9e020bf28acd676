"""Staff's routes for the returns that wait for them."""

from datetime import date, datetime
from typing import Self

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import Staff
from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.channels.http import Message, Strict
from app.desk.approvals import ApprovalService
from app.orders.backends.backend import ReturnRequest
from app.orders.rules import RuleVerdict
from app.storage.approvals import Approval, ApprovalFilter, ApprovalStatus


class RequestView(ReturnRequest):
    delivered_on: date
    is_member: bool
    verdict: RuleVerdict = Field(description="`review` when no rule decided.")
    rule: str | None
    sentence: str | None = Field(description="The policy's own words for the rule.")


class ApprovalView(BaseModel):
    id: str
    status: ApprovalStatus = Field(description="`approved` lasts until the order system has answered.")
    conversation_id: str | None
    request: RequestView | None = Field(description="Null once the conversation has been erased.")
    created_at: datetime
    decided_by: str | None
    decided_at: datetime | None
    reference: str | None = Field(description="The order system's. Null if it is only read.")
    failure: str | None

    @classmethod
    def of(cls, approval: Approval) -> Self:
        return cls.model_validate(vars(approval))


class Rejection(Strict):
    reason: Message | None = Field(None, description="The customer is shown it.")


def approval_routes(desk: ApprovalService) -> APIRouter:
    routes = APIRouter(prefix="/approvals", tags=["Approvals"], responses=documented(401, 404, 422, 429, 503))

    @routes.get("")
    def list_approvals(paging: PageRequest, status: ApprovalFilter = "open") -> Page[ApprovalView]:
        """Open ones oldest first; the others latest first."""
        return paging.page([*map(ApprovalView.of, desk.page(status, *paging.bounds))])

    @routes.get("/{approval_id}")
    def read_approval(approval_id: str) -> ApprovalView:
        return ApprovalView.of(desk.get(approval_id))

    @routes.post("/{approval_id}/approve", responses=documented(409))
    async def approve(approval_id: str, staff: Staff) -> ApprovalView:
        """Make the return in the order system, and tell the customer. Doing it again changes nothing."""
        return ApprovalView.of(await desk.approve(approval_id, staff.actor))

    @routes.post("/{approval_id}/reject", responses=documented(400, 409, 413))
    def reject(approval_id: str, staff: Staff, body: Rejection | None = None) -> ApprovalView:
        """Turn it down, and tell the customer."""
        return ApprovalView.of(desk.reject(approval_id, staff.actor, body.reason if body else None))

    return routes
