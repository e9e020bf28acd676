"""Says what is in an order."""

from typing import ClassVar

from app.domain.reply import Reply
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.status import amount, card_of, contents_of, delivery_details, status_of
from app.orders.backends.backend import Order
from app.orders.slots import LOOK_UP


class LookUpOrder(OrderAction):
    name: ClassVar = LOOK_UP
    description: ClassVar = "Show what is in the customer's own order, and what it cost."

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        lines = [
            turn.say("order_contents", order=order.number, day=order.placed_on, items=contents_of(order))
        ]
        if order.total is not None:
            lines.append(
                turn.say("order_total", total=amount(order.total, order.currency, turn.state.language))
            )
        lines += [status_of(turn, order, "order_it"), *delivery_details(turn, order)]
        return turn.tell(" ".join(lines), order=card_of(turn, order))
