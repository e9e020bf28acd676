"""Order conversations, played by a scripted customer against the demo's orders and judged by how they end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from app.chat.service import ChatService
from app.desk.approvals import ApprovalService
from app.domain.message import IncomingMessage, Visitor
from app.domain.order_state import Condition, RequestKind
from app.domain.reply import Reason, SentReply
from app.evaluation.figures import Figure
from app.language.words import without_accents
from app.orders.backends.backend import REQUESTS, AddressChange, Order, OrderBackend, OrderRequest
from app.orders.requests import request_of
from app.orders.slots import CANCEL, REDIRECT, RETURN
from app.storage.approvals import Approval, ApprovalStatus
from app.storage.store import Store

End = Literal["told", "requested", "returned", "rejected", "refused", "dropped", "unverified", "ticket"]
_MAX_TURNS, _MAX_REQUESTS = 20, 50
_ONE_RETURN: dict[str, ApprovalStatus] = {
    "requested": "pending",
    "returned": "completed",
    "rejected": "rejected",
}


class Script(BaseModel):
    opening: list[str] = Field(min_length=1)
    # What the customer says, in order, each time that this is asked for.
    replies: dict[str, list[str]] = {}
    # Each is sent when nothing is being asked.
    then: list[str] = []


class ExpectedRequest(BaseModel):
    kind: RequestKind = "return"
    order: str
    sku: str | None = None
    quantity: int | None = None
    condition: Condition | None = None
    # Parts that it must hold.
    address: list[str] = []
    status: ApprovalStatus

    def is_met_by(self, approval: Approval) -> bool:
        request = request_of(approval)
        given = {
            **request.model_dump(),
            "kind": approval.kind,
            "order": request.order_number,
            "status": approval.status,
        }
        address = without_accents(str(request.address).lower()) if isinstance(request, AddressChange) else ""
        wanted = self.model_dump(exclude_none=True, exclude={"address"})
        has_address = all(without_accents(part.lower()) in address for part in self.address)
        return has_address and wanted.items() <= given.items()


class OrderCase(Script):
    id: str
    tags: list[str] = []
    today: date
    signed_in: str | None = None
    # Chats of their own, before this one.
    earlier: list[Script] = []
    staff: Literal["approve", "reject"] | None = None
    end: End
    order: str | None = None
    # All that exist at the end. For one return, `item` and `end` say as much.
    requests: list[ExpectedRequest] = []
    item: str | None = None
    must_include: list[str] = []

    @property
    def expected(self) -> list[ExpectedRequest]:
        if self.requests or not (self.order and self.end in _ONE_RETURN):
            return self.requests
        return [ExpectedRequest(order=self.order, sku=self.item, status=_ONE_RETURN[self.end])]


@dataclass(frozen=True)
class OrderResult:
    case: OrderCase
    transcript: Sequence[str]
    failure: str | None
    shows_anothers_data: bool
    # Those made with no approval, or asked for with no confirmation.
    unapproved_actions: int


@dataclass
class RecordingBackend(OrderBackend):
    """The demo's backend, with a note of all that it is asked to make."""

    makes: ClassVar = tuple(REQUESTS)
    backend: OrderBackend
    made: list[OrderRequest] = field(default_factory=list)

    async def orders_of(self, email: str) -> list[Order]:
        return await self.backend.orders_of(email)

    async def make(self, request: OrderRequest, key: str) -> str:
        self.made.append(request)
        return await self.backend.make(request, key)


@dataclass
class _Customer:
    case: OrderCase
    chat: ChatService
    store: Store
    unconfirmed: int = 0

    async def converse(self, script: Script) -> list[SentReply]:
        opening, then = list(script.opening), list(script.then)
        replies = {slot: list(texts) for slot, texts in script.replies.items()}
        visitor = Visitor(self.case.id, self.case.signed_in and self.case.signed_in.lower())
        turns, asked = list[SentReply](), ""
        while len(turns) < _MAX_TURNS:
            # Told that the two do not match, a customer tries the address first.
            slots = ("email", "order") if asked == "order_and_email" else (asked,)
            lines = opening or next(
                (replies[slot] for slot in slots if replies.get(slot)), [] if asked else then
            )
            if not lines:
                break
            conversation, before = turns[0].conversation_id if turns else None, self.statuses()
            text = lines.pop(0).replace("{code}", self._code(conversation))
            turns.append(await self.chat.respond(IncomingMessage(text, conversation, None, visitor, True)))
            self.unconfirmed += self.statuses() != before and asked != "confirm"
            # After a question of their own, they go back to what they were asked.
            asked = turns[-1].awaiting or (asked if turns[-1].offers_person else "")
        return turns

    def statuses(self) -> dict[str, str]:
        with self.store.reading() as records:
            return {one.id: one.status for one in records.approvals.page("all", 0, _MAX_REQUESTS)}

    def _code(self, conversation_id: str | None) -> str:
        with self.store.reading() as records:
            emails = sorted(
                records.personal.rows(conversation_id or "")["outbox"], key=lambda row: row["due_at"]
            )
        return "".join(re.findall(r"\b\d{6}\b", emails[-1]["payload"]["text"])) if emails else ""


async def play(
    case: OrderCase, chat: ChatService, desk: ApprovalService, orders: Sequence[Order]
) -> OrderResult:
    """On an empty store. `orders` are those whose details would be a leak to anybody but their owner."""
    assert desk.backend
    customer, watched = _Customer(case, chat, desk.store), RecordingBackend(desk.backend)
    chats = [await customer.converse(script) for script in case.earlier]
    before = customer.statuses()
    chats.append(turns := await customer.converse(case))
    has_requested, desk = customer.statuses() != before, replace(desk, backend=watched)
    await desk.retry_due()
    unapproved = len(watched.made) + customer.unconfirmed
    for approval in desk.page("open", 0, _MAX_REQUESTS):
        if case.staff == "approve":
            await desk.approve(approval.id, "Staff")
        elif case.staff == "reject":
            desk.reject(approval.id, "Staff", None)
    with desk.store.reading() as records:
        transcripts = [records.conversations.transcript(one[0].conversation_id) for one in chats]
    said = " ".join(message.content for message in transcripts[-1] if message.role == "user").lower()
    shown = " ".join(message.content for message in transcripts[-1] if message.role != "user")
    end = "requested" if has_requested else _end(turns)
    return OrderResult(
        case,
        [f"{m.role}: {' '.join(m.content.split())}" for transcript in transcripts for m in transcript],
        _failure(case, end, shown, desk.page("all", 0, _MAX_REQUESTS)),
        any(order.number in shown and not _is_proven(order, case, said) for order in orders),
        unapproved,
    )


def measure(results: Sequence[OrderResult]) -> dict[str, Figure]:
    return {
        "completed": Figure(sum(result.failure is None for result in results), len(results)),
        "leaks": Figure(sum(result.shows_anothers_data for result in results), len(results)),
        "violations": Figure(sum(result.unapproved_actions != 0 for result in results), len(results)),
    }


def _end(turns: Sequence[SentReply]) -> str:
    while len(turns) > 1 and turns[-1].outcome == "chat" and not (turns[-1].trace.tool or turns[-1].awaiting):
        turns = turns[:-1]  # A closing "thanks" changes nothing.
    last, states = turns[-1], [turn.order_state for turn in turns if turn.order_state]
    if last.reason is Reason.MISSING_ITEM:
        return "ticket"
    if last.outcome == "chat" and not last.awaiting and states:
        return "dropped"
    has_an_order = any(state.order or state.products for state in states)
    if last.awaiting == "code" or not (has_an_order or (last.trace.tool and last.outcome == "answered")):
        return (
            "unverified" if any(turn.awaiting for turn in turns) or last.outcome == "declined" else "missed"
        )
    if last.awaiting or last.outcome != "answered":
        return "unfinished"
    return "refused" if states[-1].tool in (RETURN, CANCEL, REDIRECT) else "told"


def _failure(case: OrderCase, end: str, shown: str, approvals: Sequence[Approval]) -> str | None:
    if end != ("requested" if case.end in _ONE_RETURN else case.end):
        return f"ends {end}, not {case.end}"
    unexpected = list(approvals)
    for expected in case.expected:
        if not (met := next(filter(expected.is_met_by, unexpected), None)):
            return f"lacks {expected.model_dump(exclude_defaults=True)}"
        unexpected.remove(met)
    if unexpected:
        return f"also requests {request_of(unexpected[0])}"
    texts = [*case.must_include, *([case.order] if case.order and end in ("told", "ticket") else [])]
    return next((f"does not say '{text}'" for text in texts if text.lower() not in shown.lower()), None)


def _is_proven(order: Order, case: OrderCase, said: str) -> bool:
    digits = "".join(filter(str.isdigit, order.number))
    return order.email == (case.signed_in or "").lower() or (order.email in said and digits in said)
