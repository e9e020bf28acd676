"""Returns that a customer has confirmed, and what became of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.domain.values import digest, new_id, now
from app.errors import NotFound
from app.storage.tables import APPROVAL_IS_OPEN, Repository, approvals, upsert

# `approved` lasts until the order system has answered.
ApprovalStatus = Literal["pending", "approved", "completed", "rejected", "failed", "cancelled"]
ApprovalFilter = Literal["open", "decided", "all"]


def claim_on(order_number: str, sku: str) -> str:
    return digest(f"{order_number}\n{sku}")


@dataclass(frozen=True)
class Approval:
    # These two are None once the conversation has been erased.
    conversation_id: str | None
    request: Mapping[str, Any] | None
    language: str
    # Unique, so that a product cannot be sent back twice. Given up if the return does not go ahead.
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


class Approvals(Repository):
    def add(self, approval: Approval) -> bool:
        """False if another holds its claim."""
        insert = upsert(self._connection, approvals).values(asdict(approval)).on_conflict_do_nothing()
        return self._connection.execute(insert.returning(approvals.c.id)).first() is not None

    def get(self, approval_id: str) -> Approval:
        if found := self._load(Approval, approvals.select().where(approvals.c.id == approval_id)):
            return found[0]
        raise NotFound("No approval has this id.")

    def holding(self, claim: str) -> Approval | None:
        return next(iter(self._load(Approval, approvals.select().where(approvals.c.claim == claim))), None)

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
