"""Returns, cancellations and address changes that a customer has confirmed, and what became of them."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.domain.order_state import RequestKind
from app.domain.values import digest, new_id, now
from app.errors import NotFound
from app.storage.repository import Repository, upsert
from app.storage.tables import APPROVAL_IS_OPEN, approvals

# `approved` lasts until the order system has answered.
ApprovalStatus = Literal["pending", "approved", "completed", "rejected", "failed", "cancelled"]
ApprovalFilter = Literal["open", "decided", "all"]


def claim_on(order_number: str, subject: str, repeat: int = 0) -> str:
    """`subject` is a product's SKU or a kind of request. Several of a product may go back one by one."""
    return digest(f"{order_number}\n{subject}" + f"\n{repeat}" * bool(repeat))


@dataclass(frozen=True)
class Approval:
    # These two are None once the conversation has been erased.
    conversation_id: str | None
    request: Mapping[str, Any] | None
    language: str
    # Unique, so that nothing can be asked for twice. Given up if the request does not go ahead.
    claim: str | None
    status: ApprovalStatus = "pending"
    id: str = field(default_factory=new_id)
    created_at: datetime = field(default_factory=now)
    decided_by: str | None = None
    decided_at: datetime | None = None
    reference: str | None = None
    failure: str | None = None
    attempts: int = 0
    due_at: datetime | None = None
    kind: RequestKind = "return"
    # Of a return. It outlasts erasure, as the claim does.
    quantity: int | None = None
    # From staff, for the customer.
    note: str | None = None
    # Set just before the call that makes it, and cleared only if that call surely made nothing.
    sent_on_attempt: int | None = None

    @property
    def noun(self) -> str:
        return self.kind.replace("_", " ")


class Approvals(Repository):
    def add(self, approval: Approval) -> bool:
        """False if another holds its claim."""
        insert = upsert(self._connection, approvals).values(asdict(approval)).on_conflict_do_nothing()
        return self._connection.execute(insert.returning(approvals.c.id)).first() is not None

    def get(self, approval_id: str) -> Approval:
        if found := self._load(Approval, approvals.select().where(approvals.c.id == approval_id)):
            return found[0]
        raise NotFound("No approval has this id.")

    def holding(self, claims: Collection[str]) -> list[Approval]:
        return self._where(approvals.c.claim.in_(claims))

    def made_in(self, conversation_id: str) -> list[Approval]:
        return self._where(approvals.c.conversation_id == conversation_id)

    def about(self, email: str, order_numbers: Collection[str]) -> list[Approval]:
        is_theirs = sa.func.lower(approvals.c.request["email"].as_string()) == email.lower()
        return self._where(is_theirs & approvals.c.request["order_number"].as_string().in_(order_numbers))

    def move(self, approval: Approval, **changes: Any) -> Approval | None:
        """None if somebody else has moved it on since it was read."""
        unmoved = approvals.update().filter_by(
            id=approval.id, status=approval.status, attempts=approval.attempts
        )
        is_moved = self._connection.execute(unmoved.values(changes)).rowcount
        return replace(approval, **changes) if is_moved else None

    def page(self, status: ApprovalFilter, skip: int, limit: int) -> list[Approval]:
        """Open ones oldest first; otherwise latest first."""
        wanted = {"open": APPROVAL_IS_OPEN, "decided": ~APPROVAL_IS_OPEN, "all": sa.true()}[status]
        order = approvals.c.created_at if status == "open" else approvals.c.created_at.desc()
        return self._load(
            Approval, approvals.select().where(wanted).order_by(order).offset(skip).limit(limit)
        )

    def due(self) -> list[Approval]:
        return self._load(
            Approval, approvals.select().where(approvals.c.status == "approved", approvals.c.due_at <= now())
        )

    def any_open_in(self, conversation_id: str) -> bool:
        return self._exists(APPROVAL_IS_OPEN, approvals.c.conversation_id == conversation_id)

    def _where(self, which: sa.ColumnElement[bool]) -> list[Approval]:
        return self._load(Approval, approvals.select().where(which).order_by(approvals.c.created_at))
