"""Takes a return as far as a request that the customer has confirmed. Staff do the rest."""

from dataclasses import dataclass, replace
from typing import ClassVar

from anyio import to_thread

from app.answering.answerer import Answer
from app.answering.quoting import quote
from app.domain.order_state import Condition
from app.domain.reply import Reason, Reply
from app.inference.models import Models
from app.orders.actions.action import OrderTurn
from app.orders.actions.status import status_of
from app.orders.backends.backend import Item, Order, ReturnRequest
from app.orders.parsing import choose
from app.orders.policy import ReturnPolicy
from app.orders.rules import Facts, NeedsSeal, Rule, deciding_rule
from app.orders.slots import RETURN
from app.storage.approvals import Approval, claim_on
from app.storage.audit import ASSISTANT
from app.storage.store import Store

_STATUS_PHRASES = {
    "pending": "return_already_asked",
    "approved": "return_already_made",
    "completed": "return_already_made",
    "rejected": "return_rejected",
    "failed": "return_failed",
    "cancelled": "return_withdrawn",
}


@dataclass(frozen=True)
class CreateReturn:
    name: ClassVar = RETURN
    description: ClassVar = "Check whether the customer's own purchase can go back, and ask for that."
    policy: ReturnPolicy
    store: Store
    models: Models

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        if order.status == "cancelled" or order.is_under_way:
            return turn.tell(f"{status_of(turn, order)} {turn.say('nothing_to_return')}")
        if not (order.status == "delivered" and order.delivered_on and order.items):
            return turn.hand_over(turn.say("return_needs_a_person"))
        choices = list({item.sku: (item.sku, item.name) for item in order.items}.values())
        turn.remember(products=tuple(choices))
        if not (item := await self._item(turn, order, choices)):
            listed = "\n".join(f"{n}. {name}" for n, (_, name) in enumerate(choices, 1))
            return turn.ask("item", turn.say("ask_item", order=order.number, choices=listed), choices)
        claim = claim_on(order.number, item.sku)
        if earlier := await self.store.read(lambda records: records.approvals.holding(claim)):
            return turn.tell(turn.say(_STATUS_PHRASES[earlier.status], item=item.name, order=order.number))
        if not (condition := turn.state.condition):
            return turn.ask("condition", turn.say("ask_condition", item=item.name))

        is_opened = True if condition == "used" else turn.state.is_opened
        facts = Facts(
            turn.day, order.delivered_on, bool(order.is_member), item.category, condition, is_opened
        )
        sources = await to_thread.run_sync(self.policy.sources, turn.index)
        try:
            rule = deciding_rule(self.policy.rules, facts, sources.__contains__)
        except NeedsSeal:
            return turn.ask("seal", turn.say("ask_seal", item=item.name))
        cited = quote([sources[rule]] if rule else [])
        turn.log(
            ASSISTANT, "return.assessed", order.number, f"{rule.verdict}: {rule.name}" if rule else "no rule"
        )
        phrase = f"return_{rule.verdict if rule else 'review'}"
        verdict = turn.say(phrase, item=item.name, day=order.delivered_on, state=turn.say(condition))
        text = f"{verdict}\n\n{cited.text}".strip()
        if rule and rule.verdict == "refuse":
            return turn.tell(text, cited.citations)
        if item.quantity > 1 and not 0 < (turn.state.quantity or 0) <= item.quantity:
            turn.remember(max_quantity=item.quantity)
            return turn.ask("quantity", turn.say("ask_quantity", item=item.name, count=item.quantity))
        request = _request(turn, order, item, condition)
        what = f"{request.quantity} × {item.name}" if item.quantity > 1 else item.name
        question = turn.say("ask_confirm", item=what, order=order.number, state=turn.say(condition))
        # A yes holds only for the very request that it was said to.
        if turn.is_confirmed and question == turn.state.question:
            return _requested(turn, order, request, rule, cited)
        return replace(
            turn.ask("confirm", question), answer=f"{text}\n\n{question}", citations=cited.citations
        )

    async def follow_up(self, turn: OrderTurn, request_id: str) -> Reply:
        """On the request that this conversation made."""
        approval = await self.store.read(lambda records: records.approvals.get(request_id))
        request = ReturnRequest.model_validate(approval.request)
        values = {"item": request.name, "order": request.order_number}
        if turn.slots.withdraws_it and approval.status == "pending":
            turn.withdrawn = approval
            return turn.tell(turn.say("return_withdrawn", **values))
        return turn.tell(turn.say(_STATUS_PHRASES[approval.status], **values))

    async def _item(self, turn: OrderTurn, order: Order, choices: list[tuple[str, str]]) -> Item | None:
        if len(choices) == 1:
            turn.remember(sku=choices[0][0])
        elif not turn.state.sku and turn.state.request_text:
            names, embedder = [name for _, name in choices], self.models.embedder
            position = await self.models.executor.run(
                lambda: choose(turn.state.request_text, names, embedder, False)
            )
            turn.remember(sku=None if position is None else choices[position][0])
        lines = [item for item in order.items if item.sku == turn.state.sku]
        return (
            lines[0].model_copy(update={"quantity": sum(line.quantity for line in lines)}) if lines else None
        )


def _request(turn: OrderTurn, order: Order, item: Item, condition: Condition) -> ReturnRequest:
    return ReturnRequest(
        order_number=order.number,
        email=order.email,
        sku=item.sku,
        name=item.name,
        quantity=min(turn.state.quantity or 1, item.quantity),
        condition=condition,
    )


def _requested(
    turn: OrderTurn, order: Order, request: ReturnRequest, rule: Rule | None, cited: Answer
) -> Reply:
    grounds = {
        "delivered_on": str(order.delivered_on),
        "is_member": bool(order.is_member),
        "verdict": rule.verdict if rule else "review",
        "rule": rule and rule.name,
        "sentence": cited.citations[0].quote if cited.citations else None,
    }
    turn.requested = Approval(
        None, request.model_dump() | grounds, turn.state.language, claim_on(order.number, request.sku)
    )
    turn.remember(condition=None, request_id=turn.requested.id)
    text = turn.say("return_requested", item=request.name, order=order.number)
    return turn.hand_over(text, Reason.APPROVAL)
