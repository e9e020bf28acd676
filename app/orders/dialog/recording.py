"""Stores what a turn of an order dialog did, in the turn's own transaction."""

from dataclasses import replace

from app.orders.actions.action import OrderTurn
from app.orders.requests import request_of
from app.outbox.notifier import Notifier
from app.storage.approvals import Approval
from app.storage.audit import CUSTOMER, AuditEntry
from app.storage.store import Records


def record_order_turn(records: Records, notifier: Notifier, conversation_id: str, turn: OrderTurn) -> bool:
    """False if somebody else has acted on the same request since the reply was written. Then roll back."""

    def log(approval: Approval, actor: str, step: str) -> None:
        number, action = request_of(approval).order_number, f"{approval.kind}.{step}"
        records.audit.add(AuditEntry(actor, action, approval.id, None, number, conversation_id))

    for entry in turn.audit:
        records.audit.add(replace(entry, conversation_id=conversation_id))
    if turn.code:
        notifier.email_code(records, conversation_id, *turn.code, turn.state.language)
    for approval in turn.withdrawn:
        if not (withdrawn := records.approvals.move(approval, status="cancelled", claim=None)):
            return False
        log(withdrawn, CUSTOMER, "withdrawn")
        notifier.approval(records, withdrawn)
    for approval in turn.requested:
        if not records.approvals.add(replace(approval, conversation_id=conversation_id)):
            return False
        log(approval, CUSTOMER, "confirmed")
        if approval.decided_by:
            log(approval, approval.decided_by, "approved")
        notifier.approval(records, approval)
    return True
