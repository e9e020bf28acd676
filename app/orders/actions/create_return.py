"""Takes a return as far as a request that the customer has confirmed. Staff do the rest."""

from dataclasses import dataclass
from typing import ClassVar, get_args

from app.domain.order_state import ALL, Condition, Line
from app.domain.reply import Reply
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.assessing import Assessment, Assessor, with_sources
from app.orders.actions.status import status_of
from app.orders.backends.backend import Item, Order, ReturnRequest
from app.orders.requests import counted, described
from app.orders.rules import Facts, NeedsSeal
from app.orders.slots import RETURN
from app.storage.approvals import Approval, claim_on
from app.storage.store import Store

_REQUESTS_FOR_A_PRODUCT, _COUNTS_OFFERED, _PRODUCTS_LISTED = 20, 6, 30
_ASKED_BEFORE = {"pending": "return_already_asked", "failed": "return_failed"}


@dataclass(frozen=True)
class _Outcome:
    """For one product. It has no request if it cannot go back."""

    text: str
    assessment: Assessment = Assessment()  # noqa: RUF009 (it is frozen)
    request: ReturnRequest | None = None
    claim: str = ""


@dataclass(frozen=True)
class CreateReturn(OrderAction):
    name: ClassVar = RETURN
    description: ClassVar = "Check whether the customer's own purchase can go back, and ask for that."
    assessor: Assessor
    store: Store

    def suits(self, order: Order) -> bool:
        return order.may_have_arrived

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        if order.status in ("cancelled", "refunded"):
            return turn.tell(status_of(turn, order))
        if order.is_under_way and not order.may_have_arrived:
            return turn.tell(f"{status_of(turn, order)} {turn.say('nothing_to_return')}")
        if not (order.may_have_arrived and (items := _by_sku(order))):
            return turn.hand_over(turn.say("return_needs_a_person"))
        products = [(sku, item.name) for sku, item in items.items()]
        if not (lines := await turn.chosen(products)):
            return turn.ask_which("item", "ask_item", products[:_PRODUCTS_LISTED], order=order.number)
        outcomes = []
        for line in lines:
            if isinstance(outcome := await self._outcome(turn, order, items[line.key], line), Reply):
                turn.remember(asked_about=line.key)
                return outcome
            outcomes.append(outcome)
        text, citations = with_sources([(outcome.text, outcome.assessment) for outcome in outcomes])
        if not (requests := [outcome.request for outcome in outcomes if outcome.request]):
            return turn.tell(text, citations)
        if asking := turn.confirm(_question(turn, requests), text, citations):
            return asking
        approvals = [
            self.assessor.approval(turn, order, one.request, one.assessment, one.claim)
            for one in outcomes
            if one.request
        ]
        what = ", ".join(counted(request.name, request.quantity) for request in requests)
        return self.assessor.send(
            turn, approvals, turn.say("return_requested", item=what, order=order.number)
        )

    async def _outcome(self, turn: OrderTurn, order: Order, item: Item, line: Line) -> _Outcome | Reply:
        """Or the question that must be answered first."""
        claims = [
            claim_on(order.number, item.sku, n) for n in range(min(item.quantity, _REQUESTS_FOR_A_PRODUCT))
        ]
        earlier = await self.store.read(lambda records: records.approvals.holding(claims))
        left = item.quantity - sum(_quantity_of(one) for one in earlier)
        claim = next((claim for claim in claims if claim not in {one.claim for one in earlier}), None)
        if left <= 0 or not claim:
            phrase = _ASKED_BEFORE.get(earlier[-1].status, "return_already_made")
            return _Outcome(turn.say(phrase, item=item.name, order=order.number))
        if not (condition := line.condition):
            replies = [turn.say(name) for name in get_args(Condition)]
            return turn.ask("condition", turn.say("ask_condition", item=item.name), replies)
        is_opened = True if condition == "used" else line.is_opened
        known = turn.day, order.delivered_on, order.is_member, [item.categories], condition, is_opened
        try:
            facts = Facts(*known, status=order.status, dispatched_on=order.dispatched_on)
            assessment = await self.assessor.assess(turn, order, facts)
        except NeedsSeal:
            replies = [turn.say("choice_yes"), turn.say("choice_no")]
            return turn.ask("seal", turn.say("ask_seal", item=item.name), replies)
        quantity = _quantity_wanted(line, item, left)
        request = ReturnRequest(
            order_number=order.number,
            email=order.email,
            sku=item.sku,
            name=item.name,
            quantity=min(quantity or 1, left),
            condition=condition,
        )
        text = _verdict(turn, order, request, assessment)
        if assessment.verdict == "refuse":
            return _Outcome(text, assessment)
        if quantity != request.quantity:
            question = turn.say(
                "ask_quantity_left" if earlier else "ask_quantity", item=item.name, count=left
            )
            return turn.ask("quantity", question, [str(n + 1) for n in range(min(left, _COUNTS_OFFERED))])
        return _Outcome(text, assessment, request, claim)


def _quantity_wanted(line: Line, item: Item, left: int) -> int | None:
    if line.quantity == ALL or (left == 1 and not line.quantity) or item.quantity == 1:
        return left
    if line.quantity and line.quantity < 0:
        return max(left + line.quantity, 0) or None
    return line.quantity


def _by_sku(order: Order) -> dict[str, Item]:
    items: dict[str, Item] = {}
    for item in (item for item in order.items if item.quantity):
        earlier = items[item.sku].quantity if item.sku in items else 0
        items[item.sku] = item.model_copy(update={"quantity": earlier + item.quantity})
    return items


def _quantity_of(approval: Approval) -> int:
    """Of one that was erased before quantities were kept, all."""
    return approval.quantity or (approval.request or {}).get("quantity") or ALL


def _verdict(turn: OrderTurn, order: Order, request: ReturnRequest, assessment: Assessment) -> str:
    if not order.delivered_on:
        return turn.say(
            f"request_{assessment.verdict}", request=described(request, turn.wording, turn.state.language)
        )
    state = turn.say(request.condition)
    return turn.say(f"return_{assessment.verdict}", item=request.name, day=order.delivered_on, state=state)


def _question(turn: OrderTurn, requests: list[ReturnRequest]) -> str:
    order, parts = (
        requests[0].order_number,
        [(counted(r.name, r.quantity), turn.say(r.condition)) for r in requests],
    )
    if len(parts) == 1:
        return turn.say("ask_confirm", item=parts[0][0], order=order, state=parts[0][1])
    return turn.say("ask_confirm_several", items="\n".join(f"- {a}, {b}" for a, b in parts), order=order)
