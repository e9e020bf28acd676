"""Finds out which order is meant and that it is the customer's own, then runs the action on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from anyio import to_thread

from app.domain.order_state import OrderDialogState
from app.domain.reply import Outcome, Reply
from app.domain.values import now
from app.errors import Invalid
from app.language.wording import Wording
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.follow_up import RequestStatus
from app.orders.actions.status import contents_of
from app.orders.backends.backend import BackendDown, Order
from app.orders.dialog.transitions import NO_PRODUCT
from app.orders.identity import NoMatch, OrderAccess, TooManyAttempts
from app.orders.mentions import MentionReader
from app.orders.parsing import says
from app.orders.slots import CANCEL, IDENTITY_SLOTS, WITHDRAW
from app.storage.approvals import Approval
from app.storage.audit import CUSTOMER
from app.storage.notices import TellStaff
from app.storage.store import Records

_ORDERS_LISTED, _ORDERS_SEARCHED = 5, 20


@dataclass(frozen=True)
class OrderDialog:
    wording: Wording
    # None when no order system is configured.
    access: OrderAccess | None
    actions: Mapping[str, OrderAction]
    tell_staff: TellStaff

    async def reply(self, turn: OrderTurn, before: OrderDialogState | None) -> Reply:
        """`turn.state` is `before` with what the message adds."""
        if not self.access:
            return turn.hand_over(turn.say("no_order_system"))
        if turn.state.tool not in self.actions:
            raise Invalid(f"There is no order action called {turn.state.tool[:50]}.")
        turn.remember(touched_at=now())
        reply = await self._run(self.access, turn)
        # A no with a correction leads to another question. A no alone would only get the same one again.
        if before and turn.slots.consent is False and turn.state.awaiting:
            is_emptied = before.lines and not turn.state.lines and turn.state.order == before.order
            if is_emptied or (
                turn.state.awaiting == before.awaiting and _facts(turn.state) == _facts(before)
            ):
                turn.remember(lines=())
                text = turn.say("request_stands" if turn.state.tool == WITHDRAW else "errand_dropped")
                return turn.close(Reply(Outcome.CHAT, text))
        return reply

    def ask_again(self, turn: OrderTurn) -> Reply:
        turn.remember(detours=turn.state.detours + 1)
        text = turn.say("ask_again", question=turn.state.question)
        is_unsure = turn.state.awaiting in IDENTITY_SLOTS and says("asks_why", turn.slots.statement.text)
        return Reply(Outcome.CLARIFY, f"{turn.say('why_asked')} {text}" if is_unsure else text)

    async def _run(self, access: OrderAccess, turn: OrderTurn) -> Reply:
        try:
            return await self._act(access, turn)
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

    async def _act(self, access: OrderAccess, turn: OrderTurn) -> Reply:
        action, own = self.actions[turn.state.tool], await access.own_orders(turn.visitor)
        needs_no_order = isinstance(action, RequestStatus) and not turn.state.is_number_given
        requests = await access.store.read(partial(_known_requests, turn, own)) if needs_no_order else []
        if requests and isinstance(action, RequestStatus):
            turn.log(CUSTOMER, f"tool.{action.name}", None)
            return await action.run_on(turn, requests)
        if isinstance(order := await self._find_order(access, turn, own), Reply):
            return order
        if turn.state.order not in (None, order.number):
            turn.remember(**NO_PRODUCT, has_told_of_delivery=False)
        turn.remember(number=order.number, order=order.number)
        if action.name in (CANCEL, WITHDRAW) and turn.state.awaiting in (None, *IDENTITY_SLOTS):
            action = await self._what_is_undone(access, turn, order)
        turn.log(CUSTOMER, f"tool.{action.name}", order.number)
        return await action.run(turn, order)

    async def _what_is_undone(self, access: OrderAccess, turn: OrderTurn, order: Order) -> OrderAction:
        """A bare cancel is about a request if one waits, and about the order if none was ever made."""
        requests = await access.store.read(
            lambda records: records.approvals.about(order.email, [order.number])
        )
        if order.is_past_changing and any(one.status == "pending" for one in requests):
            turn.remember(tool=WITHDRAW)
        elif not (order.is_past_changing or requests or says("any_more", turn.state.unread[0].text)):
            turn.remember(tool=CANCEL)
        return self.actions[turn.state.tool]

    async def _find_order(self, access: OrderAccess, turn: OrderTurn, own: list[Order]) -> Order | Reply:
        """The order, or the question that must be answered first."""
        state = turn.state
        is_open = not turn.slots.continues or state.awaiting in (None, "order", "item", "confirm")
        if own and is_open and not turn.slots.number and (named := await self._order_named(own, turn)):
            return named
        # A number that is none of their own must not follow them into their next request.
        is_stale = own and not (
            state.email or turn.slots.number or any(o.is_numbered(state.number or "") for o in own)
        )
        if not state.number or is_stale:
            return self._choose_own_order(own, turn) if own else _ask_for_number(turn)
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

    def _choose_own_order(self, orders: list[Order], turn: OrderTurn) -> Order | Reply:
        fitting = [order for order in orders if self.actions[turn.state.tool].suits(order)] or orders
        if len(fitting) == 1:
            return fitting[0]
        options = [(order.number, contents_of(order)) for order in fitting[:_ORDERS_LISTED]]
        return turn.ask_which("order", "ask_which_order", options)

    async def _order_named(self, orders: list[Order], turn: OrderTurn) -> Order | None:
        """Of a customer who is signed in: the only one that has the product which the message names."""
        holders: dict[str, list[Order]] = {}
        for order in orders[:_ORDERS_SEARCHED]:
            for item in order.items:
                holders.setdefault(item.name, []).append(order)
        products, statement = [(name, name) for name in holders], turn.slots.statement
        reader = MentionReader(turn.models, products, turn.state.language, turn.state.tool == WITHDRAW, False)
        mentions = await turn.models.executor.run(
            lambda: reader.read(statement.model_copy(update={"awaiting": None}))
        )
        named = {o.number: o for one in mentions if one.role != "drop" for o in holders.get(one.key, [])}
        if turn.slots.choice or turn.state.order in named:
            return None
        fitting = [order for order in named.values() if self.actions[turn.state.tool].suits(order)]
        return next((some[0] for some in (fitting, [*named.values()]) if len(some) == 1), None)


def _known_requests(turn: OrderTurn, own: list[Order], records: Records) -> list[Approval]:
    """Those of this conversation, which its transcript shows anyway, and of the orders open to it."""
    state, found = turn.state, records.approvals.made_in(turn.conversation_id or "")
    if turn.visitor.signed_in_as:
        found += records.approvals.about(turn.visitor.signed_in_as, [order.number for order in own])
    if state.is_proven and state.email and state.order:
        found += records.approvals.about(state.email, [state.order])
    return sorted({one.id: one for one in found}.values(), key=lambda one: one.created_at)


def _facts(state: OrderDialogState) -> tuple[object, ...]:
    # The question that confirms a request states all of it.
    given = state.question if state.awaiting == "confirm" else (state.number, state.email, state.lines)
    return state.tool, given


def _ask_for_number(turn: OrderTurn) -> Reply:
    return turn.ask("order", turn.say("ask_order" if turn.state.email else "ask_order_and_email"))
