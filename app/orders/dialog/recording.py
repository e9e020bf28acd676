"""Stores what a turn of an order dialog did, in the turn's own transaction."""

from dataclasses import replace

from app.domain.reply import Outcome, Reply
from app.orders.actions.action import OrderTurn
from app.orders.backends.backend import ReturnRequest
from app.outbox.notifier import Notifier
from app.storage.audit import CUSTOMER, AuditEntry
from app.storage.store import Records


def record_order_turn(
    records: Records, notifier: Notifier, conversation_id: str, turn: OrderTurn
) -> Reply | None:
    """Gives another reply if somebody else has acted on the same return since this one was written."""
    for entry in turn.audit:
        records.audit.add(replace(entry, conversation_id=conversation_id))
    if not (approval := turn.requested or turn.withdrawn):
        return None
    request = ReturnRequest.model_validate(approval.request)
    if turn.requested:
        is_done = records.approvals.add(replace(approval, conversation_id=conversation_id))
    else:
        is_done = bool(records.approvals.move(approval, status="cancelled", claim=None))
    if not is_done:
        return Reply(
            Outcome.ANSWERED, turn.say("return_already_asked", item=request.name, order=request.order_number)
        )
    action = "return.confirmed" if turn.requested else "return.withdrawn"
    records.audit.add(AuditEntry(CUSTOMER, action, approval.id, None, request.order_number, conversation_id))
    notifier.approval(records, records.approvals.get(approval.id))
    return None
