"""Stores what a turn about an order did, in the turn's own transaction."""

from dataclasses import replace

from app.assistant.reply import Outcome, Reply
from app.desk.intake import Intake
from app.orders.backend import ReturnRequest
from app.storage.audit import CUSTOMER, AuditEntry
from app.storage.store import Records


def record_errand(records: Records, intake: Intake, conversation_id: str, reply: Reply) -> Reply:
    """The reply is reworded if somebody else has acted on the same return since it was written."""
    for step in reply.steps:
        records.audit.add(replace(step, conversation_id=conversation_id))
    if not (approval := reply.approval or reply.withdrawn):
        return reply
    request = ReturnRequest.model_validate(approval.request)
    if reply.approval:
        action, is_done = (
            "return.confirmed",
            records.approvals.add(replace(approval, conversation_id=conversation_id)),
        )
    else:
        action, is_done = (
            "return.withdrawn",
            bool(records.approvals.move(approval, status="cancelled", claim=None)),
        )
    if not is_done:
        text = intake.say(
            "return_already_asked", approval.language, item=request.name, order=request.order_number
        )
        return replace(reply, outcome=Outcome.ANSWERED, answer=text, reason=None)
    records.audit.add(AuditEntry(CUSTOMER, action, approval.id, None, request.order_number, conversation_id))
    intake.notifier.approval(records, records.approvals.get(approval.id))
    return reply
