"""Gives the policy on an incomplete delivery, and opens a ticket with the order attached."""

from dataclasses import replace
from typing import ClassVar

from app.domain.reply import Reason, Reply
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.status import card_of, status_of
from app.orders.backends.backend import NOT_YET_SENT, Order
from app.orders.slots import MISSING


class ReportMissingItem(OrderAction):
    name: ClassVar = MISSING
    description: ClassVar = "Report that something was missing from a parcel that has arrived."

    def suits(self, order: Order) -> bool:
        return order.may_have_arrived

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        if order.status in (*NOT_YET_SENT, "cancelled"):
            return turn.hand_over(f"{status_of(turn, order)} {turn.say('parcel_missing')}")
        text = turn.say("item_missing", order=order.number)
        if policy := await turn.look_up(turn.wording.say("missing_item_question", turn.index.language)):
            text += f" {turn.say('page_may_help')}\n\n{policy.text}"
        turn.ticket_subject = f"Order {order.number}: something was missing from the parcel"
        reply = turn.hand_over(text, Reason.MISSING_ITEM)
        return replace(reply, citations=policy.citations if policy else (), order=card_of(turn, order))
