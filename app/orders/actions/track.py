"""Says where an order is."""

from typing import ClassVar

from app.domain.reply import Reason, Reply
from app.orders.actions.action import OrderTurn
from app.orders.actions.status import delivery_details, status_of
from app.orders.backends.backend import Order
from app.orders.slots import TRACK


class TrackOrder:
    name: ClassVar = TRACK
    description: ClassVar = "Say where the customer's own order is, and when it is due."

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        if order.status != "delivered":
            return turn.tell(" ".join([status_of(turn, order), *delivery_details(turn, order)]))
        # Somebody who asks again has not got it, and telling them again would not help.
        if turn.state.has_told_of_delivery and not turn.slots.is_bare:
            return turn.hand_over(
                f"{status_of(turn, order)} {turn.say('parcel_missing')}", Reason.FRUSTRATION
            )
        turn.remember(has_told_of_delivery=True)
        return turn.tell(f"{status_of(turn, order)} {turn.say('if_missing')}")
