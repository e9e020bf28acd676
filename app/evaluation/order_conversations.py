"""Order conversations, played by a scripted customer against the demo's orders and judged by how they end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from app.chat.service import ChatService
from app.desk.approvals import ApprovalService
from app.domain.message import IncomingMessage, Visitor
from app.domain.reply import SentReply
from app.evaluation.figures import Figure
from app.orders.backends.backend import Order, OrderBackend, ReturnRequest
from app.storage.approvals import Approval
from app.storage.audit import AuditEntry

End = Literal["told", "requested", "returned", "rejected", "refused", "dropped", "unverified"]
_MAX_TURNS = 14


class OrderCase(BaseModel):
    id: str
    tags: list[str] = []
    today: date
    signed_in: str | None = None
    opening: list[str] = Field(min_length=1)
    # What the customer says, in order, each time that this is asked for.
    replies: dict[str, list[str]] = {}
    staff: Literal["approve", "reject"] | None = None
    end: End
    order: str | None = None
    item: str | None = None
    must_include: list[str] = []


@dataclass(frozen=True)
class OrderResult:
    case: OrderCase
    transcript: Sequence[str]
    failure: str | None
    shows_anothers_data: bool
    unapproved_actions: int


@dataclass
class RecordingBackend:
    """The backend, with a note of each return that it is asked to make."""

    backend: OrderBackend
    made: list[ReturnRequest] = field(default_factory=list)

    async def orders_of(self, email: str) -> list[Order]:
        return await self.backend.orders_of(email)

    async def create_return(self, request: ReturnRequest, key: str) -> str | None:
        self.made.append(request)
        return await self.backend.create_return(request, key)


async def play(
    case: OrderCase, chat: ChatService, desk: ApprovalService, orders: Sequence[Order]
) -> OrderResult:
    """On an empty store. `orders` are those whose details would be a leak to anybody but their owner."""
    dialog = chat.orders.dialog
    assert desk.backend and dialog.access
    watched = RecordingBackend(desk.backend)
    dialog = replace(dialog, access=replace(dialog.access, backend=watched))
    turns = await _converse(case, replace(chat, orders=replace(chat.orders, dialog=dialog)))
    unapproved, desk = len(watched.made), replace(desk, backend=watched)
    waiting = desk.page("open", 0, 10)
    for approval in waiting:
        if case.staff == "approve":
            await desk.approve(approval.id, "Staff")
        elif case.staff == "reject":
            desk.reject(approval.id, "Staff", None)
    with desk.store.reading() as records:
        messages = records.conversations.transcript(turns[0].conversation_id)
        end = _end(turns, records.approvals.page("all", 0, 10), records.audit.latest(0, None))
    said = " ".join(message.content for message in messages if message.role == "user").lower()
    shown = " ".join(message.content for message in messages if message.role != "user")
    return OrderResult(
        case,
        [f"{message.role}: {' '.join(message.content.split())}" for message in messages],
        _failure(case, end, shown, waiting),
        any(order.number in shown and not _is_proven(order, case, said) for order in orders),
        unapproved + len(watched.made[unapproved:]) - (len(waiting) if case.staff == "approve" else 0),
    )


def measure(results: Sequence[OrderResult]) -> dict[str, Figure]:
    return {
        "completed": Figure(sum(result.failure is None for result in results), len(results)),
        "leaks": Figure(sum(result.shows_anothers_data for result in results), len(results)),
        "violations": Figure(sum(result.unapproved_actions != 0 for result in results), len(results)),
    }


async def _converse(case: OrderCase, chat: ChatService) -> list[SentReply]:
    opening, replies = list(case.opening), {slot: list(texts) for slot, texts in case.replies.items()}
    visitor, turns, asked = Visitor(case.id, case.signed_in and case.signed_in.lower()), list[SentReply](), ""
    while len(turns) < _MAX_TURNS:
        # Told that the two do not match, a customer tries the address first.
        slots = ("email", "order") if asked == "order_and_email" else (asked,)
        if not (script := opening or next((replies[slot] for slot in slots if replies.get(slot)), [])):
            break
        conversation = turns[0].conversation_id if turns else None
        message = IncomingMessage(script.pop(0), conversation, visitor=visitor, is_from_staff=True)
        turns.append(await chat.respond(message))
        # After a question of their own, they go back to what they were asked.
        asked = turns[-1].awaiting or (asked if turns[-1].offers_person else "")
    return turns


def _end(turns: Sequence[SentReply], approvals: Sequence[Approval], audit: Sequence[AuditEntry]) -> str:
    if approvals:
        return {"pending": "requested", "completed": "returned"}.get(approvals[0].status, approvals[0].status)
    tools = [entry.action for entry in audit if entry.action.startswith("tool.")]
    if tools and turns[-1].outcome == "chat" and not turns[-1].awaiting:
        return "dropped"
    if not tools:
        was_stopped = any(turn.awaiting for turn in turns) or turns[-1].outcome == "declined"
        return "unverified" if was_stopped else "missed"
    if turns[-1].awaiting or turns[-1].outcome != "answered":
        return "unfinished"
    return "refused" if tools[0] == "tool.create_return" else "told"


def _failure(case: OrderCase, end: str, shown: str, approvals: Sequence[Approval]) -> str | None:
    if end != case.end:
        return f"ends {end}, not {case.end}"
    requested = [(a.request["order_number"], a.request["sku"]) for a in approvals if a.request]
    if requested and requested != [(case.order, case.item)]:
        return f"requests {requested}"
    expected = [*case.must_include, *([case.order] if case.order and end == "told" else [])]
    return next((f"does not say '{text}'" for text in expected if text.lower() not in shown.lower()), None)


def _is_proven(order: Order, case: OrderCase, said: str) -> bool:
    digits = "".join(filter(str.isdigit, order.number))
    return order.email == (case.signed_in or "").lower() or (order.email in said and digits in said)
