"""Takes a cancellation as far as a request that the customer has confirmed."""

from dataclasses import dataclass, replace
from typing import ClassVar

from app.domain.reply import Reply
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.assessing import Assessor
from app.orders.actions.status import contents_of
from app.orders.backends.backend import Cancellation, Order
from app.orders.parsing import says
from app.orders.requests import described, news_of
from app.orders.slots import CANCEL
from app.storage.approvals import claim_on
from app.storage.store import Store


@dataclass(frozen=True)
class CancelOrder(OrderAction):
    name: ClassVar = CANCEL
    description: ClassVar = "Cancel the customer's own order."
    assessor: Assessor
    store: Store

    def suits(self, order: Order) -> bool:
        return not order.is_finished

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        request = Cancellation(order_number=order.number, email=order.email)
        claim, language = claim_on(order.number, request.kind), turn.state.language
        if isinstance(assessment := await self.assessor.assess_change(turn, order, request.kind), Reply):
            return assessment
        if earlier := await self.store.read(lambda records: records.approvals.holding([claim])):
            return turn.tell(
                news_of(replace(earlier[0], request=request.model_dump()), turn.wording, language)
            )
        if await _is_for_a_part(turn, order):
            return turn.hand_over(
                turn.say("part_needs_a_person", order=order.number, items=contents_of(order))
            )
        question = turn.say("ask_cancel", order=order.number, items=contents_of(order))
        if asking := turn.confirm(question, *self.assessor.grounds(turn, request, assessment)):
            return asking
        approval = self.assessor.approval(turn, order, request, assessment, claim)
        text = turn.say("request_sent", request=described(request, turn.wording, language))
        return self.assessor.send(turn, [approval], text)


async def _is_for_a_part(turn: OrderTurn, order: Order) -> bool:
    """To name a product is not enough, since that is also how an order is told from another."""
    products = [*{item.sku: item.name for item in order.items}.items()]
    sets_apart = any(
        says(cue, one.text) for one in turn.state.unread for cue in ("only_the", "stays", "not_the")
    )
    return len(products) > 1 and 0 < len(await turn.chosen(products)) < len(products) and sets_apart
