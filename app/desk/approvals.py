"""Staff approve or reject what a customer has asked for. Nothing else ever has the order system act."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from anyio import to_thread

from app.desk.intake import TicketIntake, TicketRequest
from app.domain.message import ReplyDetails
from app.domain.values import now
from app.errors import Conflict
from app.guards.payment import without_payment_details
from app.orders.backends.backend import BackendDown, InDoubt, OrderBackend, OrderRequest, Refused
from app.orders.requests import news_of, request_of
from app.storage.approvals import Approval, ApprovalFilter
from app.storage.audit import ASSISTANT, AuditEntry
from app.storage.store import Records, Store

# If the process dies during an attempt, another takes it up after this long.
_LEASE = timedelta(seconds=20)
_SECONDS_BEFORE_RETRIES = (2, 10, 60, 300, 1800, 7200)
# How often the order is read for a call that went unanswered, before staff are told.
_LOOKS = 2


class _TooLate(Refused):
    pass


class _TakenOver(Exception):
    pass


@dataclass(frozen=True)
class ApprovalService:
    store: Store
    intake: TicketIntake
    backend: OrderBackend | None

    async def approve(self, approval_id: str, staff: str, note: str | None = None) -> Approval:
        """Approving again changes nothing."""
        if not self.backend:
            raise Conflict("NOVA_ORDERS is none, so there is no order system to carry it out.")
        if taken := await to_thread.run_sync(self._approve, approval_id, staff, note):
            await self._carry_out(self.backend, taken)
        return await to_thread.run_sync(self.get, approval_id)

    def reject(self, approval_id: str, staff: str, reason: str | None) -> Approval:
        with self.store.writing() as records:
            approval = _locked(records, approval_id)
            if approval.status == "rejected":
                return approval
            rejected = _decided(records, approval, staff, reason, status="rejected", claim=None)
            self._tell(records, rejected)
            return rejected

    def get(self, approval_id: str) -> Approval:
        with self.store.reading() as records:
            return records.approvals.get(approval_id)

    def page(self, status: ApprovalFilter, skip: int, limit: int) -> list[Approval]:
        with self.store.reading() as records:
            return records.approvals.page(status, skip, limit)

    def left_to_staff(self, approval: Approval) -> str | None:
        """What approving it does not do."""
        if self.backend and approval.kind not in self.backend.makes:
            return f"Enter this {approval.noun} in your order system yourself."
        if self.backend and approval.kind == "cancellation" and self.backend.leaves_refunds_to_staff:
            return "No money is moved, so refund the customer in your shop yourself."
        return None

    async def retry_due(self) -> None:
        while self.backend and (taken := await to_thread.run_sync(self._take_due)):
            await self._carry_out(self.backend, taken)

    def _approve(self, approval_id: str, staff: str, note: str | None) -> Approval | None:
        with self.store.writing() as records:
            approval = _locked(records, approval_id)
            if approval.status in ("approved", "completed"):
                return None
            return _decided(
                records, approval, staff, note, status="approved", attempts=1, due_at=now() + _LEASE
            )

    def _take_due(self) -> Approval | None:
        with self.store.reading() as records:
            due = records.approvals.due()
        if not due:
            return None
        with self.store.writing() as records:
            return records.approvals.move(due[0], attempts=due[0].attempts + 1, due_at=now() + _LEASE)

    async def _carry_out(self, backend: OrderBackend, approval: Approval) -> None:
        try:
            reference = await self._make(backend, approval, request_of(approval))
        except (BackendDown, Refused) as failure:
            await to_thread.run_sync(self._failed, backend, approval, failure)
        except _TakenOver:
            return
        else:
            await to_thread.run_sync(self._completed, approval, reference)

    async def _make(self, backend: OrderBackend, approval: Approval, request: OrderRequest) -> str | None:
        if not backend.honours_keys:
            # Even before the first call, since a restored backup does not know of later ones.
            if reference := await backend.find_made(request, approval.id):
                return reference
            if approval.sent_on_attempt:
                raise InDoubt("the call went unanswered, and the order does not show it")
        if request.kind != "return" and await _is_cancelled_already(backend, request):
            return request.order_number
        if request.kind not in backend.makes:
            return None
        sent = approval.sent_on_attempt or approval.attempts
        if not await self.store.write(lambda records: records.approvals.move(approval, sent_on_attempt=sent)):
            raise _TakenOver
        return await backend.make(request, approval.id)

    def _completed(self, approval: Approval, reference: str | None) -> None:
        with self.store.writing() as records:
            approval = _locked(records, approval.id)
            _log(records, approval, ASSISTANT, "created" if reference else "left_to_staff")
            # An address may be changed again.
            claim = None if approval.kind == "address_change" else approval.claim
            changes = {"status": "completed", "reference": reference, "failure": None, "claim": claim}
            if approval.status == "approved" and (done := records.approvals.move(approval, **changes)):
                self._tell(records, done)
                if done.kind == "cancellation" and (task := self.left_to_staff(done)):
                    text = f"The cancellation {done.id} has been approved. {task}"
                    self.intake.notifier.add_notice(records, f"to finish {done.id}", text)

    def _failed(self, backend: OrderBackend, approval: Approval, failure: BackendDown | Refused) -> None:
        sent = approval.sent_on_attempt or (approval.attempts if isinstance(failure, InDoubt) else None)
        last = sent + _LOOKS if sent and not backend.honours_keys else len(_SECONDS_BEFORE_RETRIES) + 1
        with self.store.writing() as records:
            _log(records, _locked(records, approval.id), ASSISTANT, "call_failed", str(failure))
            if isinstance(failure, BackendDown) and approval.attempts < last:
                wait = timedelta(seconds=_SECONDS_BEFORE_RETRIES[approval.attempts - (sent or 1)])
                records.approvals.move(
                    approval, due_at=now() + wait, failure=str(failure), sent_on_attempt=sent
                )
                return
            # One that may have been made keeps its claim, so that the customer cannot ask twice.
            is_in_doubt = bool(sent) and not (isinstance(failure, Refused) and backend.honours_keys)
            cause = f"{failure}{'; it may have been made, so look at the order' * is_in_doubt}"
            claim = approval.claim if is_in_doubt else None
            failed = records.approvals.move(approval, status="failed", failure=cause, claim=claim)
            if failed and failed.conversation_id:
                order = request_of(failed).order_number
                subject = f"An approved {failed.noun} for order {order} was not confirmed: {cause}"
                ticket = TicketRequest("unavailable", subject, failed.language)
                self.intake.open(records, failed.conversation_id, ticket)
                self._tell(records, failed, isinstance(failure, _TooLate))

    def _tell(self, records: Records, approval: Approval, is_too_late: bool = False) -> None:
        assert approval.conversation_id
        notifier, text = (
            self.intake.notifier,
            news_of(approval, self.intake.wording, approval.language, is_too_late),
        )
        message_id = records.conversations.add(
            approval.conversation_id, "assistant", text, ReplyDetails(is_notice=True)
        )
        notifier.email_customer(
            records, approval.conversation_id, request_of(approval).email, approval.language, message_id, text
        )
        notifier.approval(records, approval)
        records.audit.add(_entry(approval, ASSISTANT, "customer.told", approval.status))


async def _is_cancelled_already(backend: OrderBackend, request: OrderRequest) -> bool:
    """Or Refused, if the order has moved on since the customer asked."""
    orders = await backend.orders_of(request.email.lower())
    found = (
        o for o in orders if (o.number, o.email.lower()) == (request.order_number, request.email.lower())
    )
    if not (order := next(found, None)):
        raise Refused("the order system no longer has this order")
    if request.kind == "cancellation" and order.status == "cancelled":
        return True
    if order.is_past_changing:
        raise _TooLate(f"the order is now {order.status.replace('_', ' ')}, so nothing was changed")
    return False


def _locked(records: Records, approval_id: str) -> Approval:
    if conversation_id := records.approvals.get(approval_id).conversation_id:
        records.conversations.touch(conversation_id)
    return records.approvals.get(approval_id)


def _decided(records: Records, approval: Approval, staff: str, note: str | None, **changes: Any) -> Approval:
    decided = approval.status == "pending" and records.approvals.move(
        approval, decided_by=staff, decided_at=now(), note=note and without_payment_details(note), **changes
    )
    if not decided:
        raise Conflict(f"This request is already {approval.status}.")
    _log(records, decided, staff, decided.status)
    return decided


def _log(records: Records, approval: Approval, actor: str, step: str, detail: str | None = None) -> None:
    records.audit.add(_entry(approval, actor, f"{approval.kind}.{step}", detail))


def _entry(approval: Approval, actor: str, action: str, detail: str | None) -> AuditEntry:
    order_number = approval.request["order_number"] if approval.request else None
    return AuditEntry(actor, action, approval.id, detail, order_number, approval.conversation_id)
