"""The tool create_return. It gets as far as a request that the customer has confirmed; staff do the rest."""

from dataclasses import dataclass

from anyio import to_thread

from app.answering.quoting import Answer, quote
from app.assistant.errands.lookups import status_of
from app.assistant.errands.policy import ReturnPolicy
from app.assistant.errands.typed import choose
from app.assistant.errands.visit import Visit
from app.assistant.reply import Reason, Reply
from app.inference.models import Models
from app.orders.backend import Condition, Item, Order, ReturnRequest
from app.orders.rules import Facts, NeedsSeal, Rule, deciding_rule
from app.storage.approvals import Approval, claim_on
from app.storage.audit import ASSISTANT
from app.storage.store import Store

_NEWS = {
    "pending": "return_already_asked",
    "approved": "return_already_made",
    "completed": "return_already_made",
    "rejected": "return_rejected",
    "failed": "return_failed",
    "cancelled": "return_withdrawn",
}


@dataclass(frozen=True)
class Returns:
    policy: ReturnPolicy
    store: Store
    models: Models

    async def create_return(self, visit: Visit, order: Order) -> Reply:
        if order.status == "cancelled" or order.is_under_way:
            return visit.tell(f"{status_of(visit, order)} {visit.say('nothing_to_return')}")
        if not (order.status == "delivered" and order.delivered_on and order.items):
            return visit.hand_over(visit.say("return_needs_a_person"))
        choices = list({item.sku: (item.sku, item.name) for item in order.items}.values())
        visit.learn(products=tuple(choices))
        if not (item := await self._item(visit, order, choices)):
            listed = "\n".join(f"{n}. {name}" for n, (_, name) in enumerate(choices, 1))
            return visit.ask("item", visit.say("ask_item", order=order.number, choices=listed), choices)
        if earlier := await to_thread.run_sync(self._earlier, order, item):
            return visit.tell(visit.say(_NEWS[earlier.status], item=item.name, order=order.number))
        if not (condition := visit.errand.condition):
            return visit.ask("condition", visit.say("ask_condition", item=item.name))

        is_opened = True if condition == "used" else visit.errand.is_opened
        facts = Facts(
            visit.day, order.delivered_on, bool(order.is_member), item.category, condition, is_opened
        )
        sources = await to_thread.run_sync(self.policy.sources, visit.index)
        try:
            rule = deciding_rule(self.policy.rules, facts, sources.__contains__)
        except NeedsSeal:
            return visit.ask("seal", visit.say("ask_seal", item=item.name))
        cited = quote([sources[rule]] if rule else [])
        visit.log(
            ASSISTANT, "return.assessed", order.number, f"{rule.verdict}: {rule.name}" if rule else "no rule"
        )
        verdict = visit.say(
            f"return_{rule.verdict if rule else 'review'}",
            item=item.name,
            day=order.delivered_on,
            state=visit.say(condition),
        )
        text = f"{verdict}\n\n{cited.text}".strip()
        if rule and rule.verdict == "refuse":
            return visit.tell(text, citations=cited.citations)
        if item.quantity > 1 and not 0 < (visit.errand.quantity or 0) <= item.quantity:
            visit.learn(most=item.quantity)
            return visit.ask("quantity", visit.say("ask_quantity", item=item.name, count=item.quantity))
        request = _request(visit, order, item, condition)
        what = f"{request.quantity} × {item.name}" if item.quantity > 1 else item.name
        question = visit.say("ask_confirm", item=what, order=order.number, state=visit.say(condition))
        # A yes holds only for the very request that it was said to.
        if visit.is_confirmed and question == visit.errand.question:
            return _requested(visit, order, request, rule, cited)
        return visit.ask("confirm", question, lead=text, citations=cited.citations)

    async def follow_up(self, visit: Visit, request_id: str) -> Reply:
        """On the request that this conversation made."""
        approval = await to_thread.run_sync(self._approval, request_id)
        request = ReturnRequest.model_validate(approval.request)
        values = {"item": request.name, "order": request.order_number}
        if visit.heard.withdraws_it and approval.status == "pending":
            return visit.tell(visit.say("return_withdrawn", **values), withdrawn=approval)
        return visit.tell(visit.say(_NEWS[approval.status], **values))

    def _approval(self, request_id: str) -> Approval:
        with self.store.reading() as records:
            return records.approvals.get(request_id)

    async def _item(self, visit: Visit, order: Order, choices: list[tuple[str, str]]) -> Item | None:
        if len(choices) == 1:
            visit.learn(sku=choices[0][0])
        elif not visit.errand.sku and visit.errand.wish:
            names, embedder = [name for _, name in choices], self.models.multilingual.embedder
            position = await self.models.lanes.run(lambda: choose(visit.errand.wish, names, embedder, False))
            visit.learn(sku=None if position is None else choices[position][0])
        lines = [item for item in order.items if item.sku == visit.errand.sku]
        return (
            lines[0].model_copy(update={"quantity": sum(line.quantity for line in lines)}) if lines else None
        )

    def _earlier(self, order: Order, item: Item) -> Approval | None:
        with self.store.reading() as records:
            return records.approvals.holding(claim_on(order.number, item.sku))


def _request(visit: Visit, order: Order, item: Item, condition: Condition) -> ReturnRequest:
    return ReturnRequest(
        order_number=order.number,
        email=order.email,
        sku=item.sku,
        name=item.name,
        quantity=min(visit.errand.quantity or 1, item.quantity),
        condition=condition,
    )


def _requested(visit: Visit, order: Order, request: ReturnRequest, rule: Rule | None, cited: Answer) -> Reply:
    grounds = {
        "delivered_on": str(order.delivered_on),
        "is_member": bool(order.is_member),
        "verdict": rule.verdict if rule else "review",
        "rule": rule and rule.name,
        "sentence": cited.citations[0].quote if cited.citations else None,
    }
    approval = Approval(
        None, request.model_dump() | grounds, visit.errand.language, claim_on(order.number, request.sku)
    )
    visit.learn(condition=None, request_id=approval.id)
    text = visit.say("return_requested", item=request.name, order=order.number)
    return visit.hand_over(text, Reason.APPROVAL, approval=approval)
