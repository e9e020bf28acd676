"""Finds out which order is meant and that it is the customer's own, then runs the action on it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from anyio import to_thread

from app.domain.order_state import OrderDialogState
from app.domain.reply import Outcome, Reply
from app.domain.values import now
from app.errors import Invalid, NotFound
from app.inference.models import Models
from app.language.wording import Wording
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.create_return import CreateReturn
from app.orders.actions.status import contents_of
from app.orders.backends.backend import BackendDown, Order
from app.orders.dialog.transitions import NO_PRODUCT, facts_of
from app.orders.identity import NoMatch, OrderAccess, TooManyAttempts
from app.orders.parsing import choose
from app.orders.slots import TRACK
from app.storage.audit import CUSTOMER
from app.storage.notices import TellStaff

_ORDERS_LISTED = 5


@dataclass(frozen=True)
class OrderDialog:
    wording: Wording
    models: Models
    # None when no order system is configured.
    access: OrderAccess | None
    actions: Mapping[str, OrderAction]
    returns: CreateReturn
    tell_staff: TellStaff

    async def reply(self, turn: OrderTurn, before: OrderDialogState | None) -> Reply:
        """`turn.state` is `before` with what the message adds."""
        state, slots = turn.state, turn.slots
        if state.tool not in self.actions:
            raise Invalid(f"There is no order action called {state.tool[:50]}.")
        turn.remember(touched_at=now())
        is_unchanged = before is not None and slots.continues(before) and facts_of(state) == facts_of(before)
        if is_unchanged and slots.consent is False:
            turn.remember(condition=None)
            return turn.close(Reply(Outcome.CHAT, turn.say("errand_dropped")))
        turn.is_confirmed = (
            is_unchanged and state.awaiting == "confirm" and state.has_just_asked and bool(slots.consent)
        )
        return await self._run(turn)

    def ask_again(self, turn: OrderTurn) -> Reply:
        turn.remember(detours=turn.state.detours + 1)
        return Reply(Outcome.CLARIFY, turn.say("ask_again", question=turn.state.question))

    async def _run(self, turn: OrderTurn) -> Reply:
        if turn.state.request_id and (turn.slots.asks_after_it or turn.slots.withdraws_it):
            with suppress(NotFound):  # The playground stores none.
                return await self.returns.follow_up(turn, turn.state.request_id)
        if not self.access:
            return turn.hand_over(turn.say("no_order_system"))
        try:
            found = await self._find_order(self.access, turn)
        except NoMatch:
            turn.log(CUSTOMER, "identity.failed", None)
            return turn.ask("order_and_email", turn.say("no_match"))
        except TooManyAttempts:
            turn.log(CUSTOMER, "identity.locked", None)
            return turn.hand_over(turn.say("too_many_attempts"))
        except BackendDown as failure:
            text = f"The order system cannot be reached, so customers are offered a person: {failure}."
            await to_thread.run_sync(self.tell_staff, f"orders_down {turn.day}", text)
            return turn.hand_over(turn.say("order_system_down"))
        if isinstance(found, Reply):
            return found
        if turn.state.order not in (None, found.number):
            turn.remember(**NO_PRODUCT, products=(), has_told_of_delivery=False)
            turn.remember(condition=turn.slots.condition)
        turn.remember(number=found.number, order=found.number)
        turn.log(CUSTOMER, f"tool.{turn.state.tool}", found.number)
        return await self.actions[turn.state.tool].run(turn, found)

    async def _find_order(self, access: OrderAccess, turn: OrderTurn) -> Order | Reply:
        """The order, or the question that must be answered first."""
        state, own = turn.state, await access.own_orders(turn.visitor)
        if not state.number:
            return await self._choose_own_order(own, turn) if own else _ask_for_number(turn)
        is_new_request = own and not turn.slots.number and state.request_text == turn.slots.request_text
        if is_new_request and (named := await self._order_named(own, turn)):
            return named
        if signed := [order for order in own if order.is_numbered(state.number)]:
            return signed[0]
        if not state.email:
            return turn.ask("email", turn.say("ask_email"))
        if state.awaiting == "order_and_email" and not (turn.slots.number or turn.slots.email):
            return turn.ask("order_and_email", state.question)
        order = await access.order(turn.visitor, state.number, state.email, state.is_proven)
        if not state.is_proven:
            turn.log(CUSTOMER, "identity.proven", order.number)
            turn.remember(is_proven=True)
        return order

    async def _choose_own_order(self, orders: list[Order], turn: OrderTurn) -> Order | Reply:
        """For a customer who is signed in: the one that they name, or the only one that fits."""
        under_way = [order for order in orders if order.is_under_way]
        fitting = under_way if turn.state.tool == TRACK and under_way else orders
        if (named := await self._order_named(orders, turn)) or len(fitting) == 1:
            return named or fitting[0]
        choices = [(order.number, contents_of(order)) for order in orders[:_ORDERS_LISTED]]
        listed = "\n".join(f"{n}. {number}: {contents}" for n, (number, contents) in enumerate(choices, 1))
        return turn.ask("order", turn.say("ask_which_order", choices=listed), choices)

    async def _order_named(self, orders: list[Order], turn: OrderTurn) -> Order | None:
        names, embedder = [*map(contents_of, orders[:_ORDERS_LISTED])], self.models.embedder
        position = await self.models.executor.run(
            lambda: choose(turn.state.request_text, names, embedder, False)
        )
        return None if position is None else orders[position]


def _ask_for_number(turn: OrderTurn) -> Reply:
    return turn.ask("order", turn.say("ask_order" if turn.state.email else "ask_order_and_email"))
