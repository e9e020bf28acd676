"""Says what is in an order."""

from typing import ClassVar

from babel.numbers import format_currency, format_decimal

from app.domain.reply import Reply
from app.orders.actions.action import OrderTurn
from app.orders.actions.status import contents_of, delivery_details, status_of
from app.orders.backends.backend import Order


class LookUpOrder:
    name: ClassVar = "look_up_order"
    description: ClassVar = "Show what is in the customer's own order, and what it cost."

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        lines = [
            turn.say("order_contents", order=order.number, day=order.placed_on, items=contents_of(order))
        ]
        if order.total is not None:
            language = turn.state.language
            total = format_decimal(order.total, "#,##0.00", language)
            if order.currency:
                total = format_currency(order.total, order.currency.upper(), locale=language)
            lines.append(turn.say("order_total", total=total))
        return turn.tell(
            " ".join([*lines, status_of(turn, order, "order_it"), *delivery_details(turn, order)])
        )
