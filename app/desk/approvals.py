"""Staff approve or reject a return. Nothing else ever asks the order system to make one."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from anyio import to_thread

from app.desk.intake import TicketIntake, TicketRequest
from app.domain.message import ReplyDetails
from app.domain.values import now
from app.errors import Conflict
from app.guards.payment import without_payment_details
from app.orders.backends.backend import BackendDown, OrderBackend, ReturnRefused, ReturnRequest
from app.storage.approvals import Approval, ApprovalFilter
from app.storage.audit import ASSISTANT, AuditEntry
from app.storage.store import Records, Store

# Longer than a call can take. If the process dies during one, another makes it again under the same key.
_LEASE = timedelta(seconds=20)
_SECONDS_BEFORE_RETRIES = (2, 10, 60, 300, 1800, 7200)


@dataclass(frozen=True)
class ApprovalService:
    store: Store
    intake: TicketIntake
    backend: OrderBackend | None

    async def approve(self, approval_id: str, staff: str) -> Approval:
        """Approving again changes nothing."""
        if not self.backend:
            raise Conflict("NOVA_ORDERS is none, so there is no order system to make the return.")
        if taken := await to_thread.run_sync(self._approve, approval_id, staff):
            await self._carry_out(self.backend, taken)
        return await to_thread.run_sync(self.get, approval_id)

    def reject(self, approval_id: str, staff: str, reason: str | None) -> Approval:
        with self.store.writing() as records:
            approval = _locked(records, approval_id)
            if approval.status == "rejected":
                return approval
            rejected = _decided(records, approval, staff, status="rejected", claim=None)
            self._tell(records, rejected, "return_rejected", without_payment_details(reason or ""))
            return rejected

    def get(self, approval_id: str) -> Approval:
        with self.store.reading() as records:
            return records.approvals.get(approval_id)

    def page(self, status: ApprovalFilter, skip: int, limit: int) -> list[Approval]:
        with self.store.reading() as records:
            return records.approvals.page(status, skip, limit)

    async def retry_due(self) -> None:
        while self.backend and (taken := await to_thread.run_sync(self._take_due)):
            await self._carry_out(self.backend, taken)

    def _approve(self, approval_id: str, staff: str) -> Approval | None:
        with self.store.writing() as records:
            approval = _locked(records, approval_id)
            if approval.status in ("approved", "completed"):
                return None
            return _decided(records, approval, staff, status="approved", attempts=1, due_at=now() + _LEASE)

    def _take_due(self) -> Approval | None:
        with self.store.reading() as records:
            due = records.approvals.due()
        if not due:
            return None
        with self.store.writing() as records:
            return records.approvals.move(due[0], attempts=due[0].attempts + 1, due_at=now() + _LEASE)

    async def _carry_out(self, backend: OrderBackend, approval: Approval) -> None:
        try:
            reference = await backend.create_return(
                ReturnRequest.model_validate(approval.request), approval.id
            )
        except (BackendDown, ReturnRefused) as failure:
            await to_thread.run_sync(self._failed, approval, failure)
        else:
            await to_thread.run_sync(self._completed, approval, reference)

    def _completed(self, approval: Approval, reference: str | None) -> None:
        with self.store.writing() as records:
            approval = _locked(records, approval.id)
            _log(records, approval, ASSISTANT, "return.created" if reference else "return.left_to_staff")
            if approval.status == "approved":
                done = records.approvals.move(approval, status="completed", reference=reference, failure=None)
                self._tell(records, done or approval, "return_created" if reference else "return_approved")

    def _failed(self, approval: Approval, failure: BackendDown | ReturnRefused) -> None:
        with self.store.writing() as records:
            _log(records, _locked(records, approval.id), ASSISTANT, "return.call_failed", str(failure))
            if isinstance(failure, BackendDown) and approval.attempts <= len(_SECONDS_BEFORE_RETRIES):
                wait = timedelta(seconds=_SECONDS_BEFORE_RETRIES[approval.attempts - 1])
                records.approvals.move(approval, due_at=now() + wait, failure=str(failure))
                return
            # With no answer the return may exist, so the claim stays and the customer cannot ask twice.
            claim = None if isinstance(failure, ReturnRefused) else approval.claim
            failed = records.approvals.move(approval, status="failed", failure=str(failure), claim=claim)
            if failed and failed.conversation_id:
                subject = f"An approved return could not be made: {failure}"
                self.intake.open(
                    records, failed.conversation_id, TicketRequest("unavailable", subject, failed.language)
                )
                self._tell(records, failed, "return_failed")

    def _tell(self, records: Records, approval: Approval, phrase: str, reason: str = "") -> None:
        assert approval.conversation_id and approval.request
        request, notifier = ReturnRequest.model_validate(approval.request), self.intake.notifier
        values = {"item": request.name, "order": request.order_number, "reference": approval.reference}
        text = f"{self.intake.wording.say(phrase, approval.language, **values)}\n\n{reason}".strip()
        message_id = records.conversations.add(
            approval.conversation_id, "assistant", text, ReplyDetails(is_notice=True)
        )
        notifier.email_customer(
            records, approval.conversation_id, request.email, approval.language, message_id, text
        )
        notifier.approval(records, approval)
        _log(records, approval, ASSISTANT, "customer.told", approval.status)


def _locked(records: Records, approval_id: str) -> Approval:
    if conversation_id := records.approvals.get(approval_id).conversation_id:
        records.conversations.touch(conversation_id)
    return records.approvals.get(approval_id)


def _decided(records: Records, approval: Approval, staff: str, **changes: Any) -> Approval:
    decided = approval.status == "pending" and records.approvals.move(
        approval, decided_by=staff, decided_at=now(), **changes
    )
    if not decided:
        raise Conflict(f"This request is already {approval.status}.")
    _log(records, decided, staff, f"return.{decided.status}")
    return decided


def _log(records: Records, approval: Approval, actor: str, action: str, detail: str | None = None) -> None:
    order_number = approval.request["order_number"] if approval.request else None
    records.audit.add(AuditEntry(actor, action, approval.id, detail, order_number, approval.conversation_id))
