"""Says where an order is."""

from typing import ClassVar

from app.domain.reply import Reason, Reply
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.status import card_of, delivery_details, status_of
from app.orders.backends.backend import Order
from app.orders.slots import TRACK


class TrackOrder(OrderAction):
    name: ClassVar = TRACK
    description: ClassVar = "Say where the customer's own order is, and when it is due."

    def suits(self, order: Order) -> bool:
        return not order.is_finished

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        status, card = status_of(turn, order), card_of(turn, order)
        if order.status not in ("delivered", "completed"):
            return turn.tell(" ".join([status, *delivery_details(turn, order)]), order=card)
        # Somebody who asks again has not got it, and telling them again would not help.
        if turn.state.has_told_of_delivery and not turn.slots.is_bare:
            return turn.hand_over(f"{status} {turn.say('parcel_missing')}", Reason.FRUSTRATION)
        turn.remember(has_told_of_delivery=True)
        return turn.tell(f"{status} {turn.say('if_missing')}", order=card)
