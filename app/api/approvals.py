"""Staff's routes for the returns, cancellations and address changes that wait for them."""

from datetime import date, datetime

from fastapi import APIRouter
from pydantic import AliasChoices, BaseModel, Field

from app.api.access import Staff
from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.channels.http import Message, Strict
from app.desk.approvals import ApprovalService
from app.domain.order_state import Address, Condition, RequestKind
from app.orders.rules import RuleVerdict
from app.storage.approvals import Approval, ApprovalFilter, ApprovalStatus


class RequestView(BaseModel):
    order_number: str
    email: str
    sku: str | None = Field(None, description="This and the next four are a return's.")
    name: str | None = None
    quantity: int | None = None
    condition: Condition | None = None
    delivered_on: date | None = None
    address: Address | None = Field(None, description="The new one, of an address change.")
    contents: str | None = Field(
        None, description="This and the next are the order's, when the customer asked."
    )
    order_status: str | None = None
    is_member: bool
    is_verified: bool = Field(False, description="They were signed in, or typed a code sent to that email.")
    verdict: RuleVerdict = Field(description="`review` when no rule decided.")
    rule: str | None
    sentence: str | None = Field(description="The policy's own words for the rule.")


class ApprovalView(BaseModel):
    id: str
    kind: RequestKind
    status: ApprovalStatus = Field(description="`approved` lasts until the order system has answered.")
    conversation_id: str | None
    request: RequestView | None = Field(description="Null once the conversation has been erased.")
    created_at: datetime
    decided_by: str | None
    decided_at: datetime | None
    reference: str | None = Field(description="The order system's. Null if it is only read.")
    failure: str | None
    note: str | None = Field(description="What staff wrote for the customer.")
    left_to_staff: str | None = Field(description="What approving it does not do.")


class ApprovalNote(BaseModel):
    note: Message | None = Field(
        None, validation_alias=AliasChoices("note", "reason"), description="The customer is shown it."
    )


class Rejection(Strict):
    reason: Message | None = Field(None, description="The customer is shown it.")


def approval_routes(desk: ApprovalService) -> APIRouter:
    routes = APIRouter(prefix="/approvals", tags=["Approvals"], responses=documented(401, 404, 422, 429, 503))

    def view(approval: Approval) -> ApprovalView:
        return ApprovalView(**vars(approval), left_to_staff=desk.left_to_staff(approval))

    @routes.get("")
    def list_approvals(paging: PageRequest, status: ApprovalFilter = "open") -> Page[ApprovalView]:
        """Open ones oldest first; the others latest first."""
        return paging.page([*map(view, desk.page(status, *paging.bounds))])

    @routes.get("/{approval_id}")
    def read_approval(approval_id: str) -> ApprovalView:
        return view(desk.get(approval_id))

    @routes.post("/{approval_id}/approve", responses=documented(400, 409, 413))
    async def approve(approval_id: str, staff: Staff, body: ApprovalNote | None = None) -> ApprovalView:
        """Make it in the order system, and tell the customer. Doing it again changes nothing."""
        return view(await desk.approve(approval_id, staff.actor, body.note if body else None))

    @routes.post("/{approval_id}/reject", responses=documented(400, 409, 413))
    def reject(approval_id: str, staff: Staff, body: Rejection | None = None) -> ApprovalView:
        """Turn it down, and tell the customer."""
        return view(desk.reject(approval_id, staff.actor, body.reason if body else None))

    return routes
