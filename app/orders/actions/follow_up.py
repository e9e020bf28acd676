"""Says how the customer's requests stand, and withdraws one that is still waiting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from app.domain.reply import Reply
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.status import status_of
from app.orders.backends.backend import Order
from app.orders.requests import described, news_of, request_of
from app.orders.slots import STATUS, WITHDRAW
from app.storage.approvals import Approval
from app.storage.store import Store

_REQUESTS_TOLD = 6


@dataclass(frozen=True)
class RequestStatus(OrderAction):
    name: ClassVar[str] = STATUS
    description: ClassVar[str] = (
        "Say how a return, cancellation or address change that they asked for stands."
    )
    store: Store

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        if requests := await self.store.read(
            lambda records: records.approvals.about(order.email, [order.number])
        ):
            return await self.run_on(turn, requests)
        return turn.hand_over(f"{status_of(turn, order)} {turn.say('no_request')}")

    async def run_on(self, turn: OrderTurn, requests: Sequence[Approval]) -> Reply:
        """They are the customer's own, oldest first."""
        last = {_subject_of(one): one for one in requests}
        # One that was withdrawn and asked for again is no news.
        current = [one for one in requests if one.status != "cancelled" or last[_subject_of(one)] is one]
        latest = current[-_REQUESTS_TOLD:]
        news = [news_of(one, turn.wording, turn.state.language) for one in latest]
        news += [turn.say("next_while_waiting")] * any(one.status == "pending" for one in latest)
        if not any((one.kind, one.status) == ("return", "completed") for one in latest):
            return turn.tell("\n\n".join(news))
        steps = await turn.look_up(turn.wording.say("how_to_return_question", turn.index.language))
        news += [turn.say("page_may_help"), steps.text] if steps else [turn.say("next_once_approved")]
        return turn.tell("\n\n".join(news), steps.citations if steps else ())


class WithdrawRequest(RequestStatus):
    name: ClassVar = WITHDRAW
    description: ClassVar = "Withdraw a return, cancellation or address change that they asked for."

    async def run_on(self, turn: OrderTurn, requests: Sequence[Approval]) -> Reply:
        language = turn.state.language
        standing = {one.id: one for one in requests if one.status in ("pending", "approved", "completed")}
        if not any(one.status == "pending" for one in requests):
            return await super().run_on(turn, requests)
        # One that has been approved may be the one that is meant, and then no other must go in its place.
        options = [(key, described(request_of(one), turn.wording, language)) for key, one in standing.items()]
        if not (lines := await turn.chosen(options, is_withdrawing=True)):
            return turn.ask_which("item", "ask_which_request", options)
        chosen = [standing[line.key] for line in lines]
        if not (waiting := [one for one in chosen if one.status == "pending"]):
            return turn.hand_over(
                f"{news_of(chosen[0], turn.wording, language)}\n\n{turn.say('too_late_to_withdraw')}"
            )
        what = "; ".join(name for key, name in options if standing[key] in waiting)
        if asking := turn.confirm(turn.say("ask_withdraw", request=what)):
            return asking
        turn.withdrawn += waiting
        turn.remember(lines=())
        return turn.tell(
            "\n".join(news_of(replace(one, status="cancelled"), turn.wording, language) for one in waiting)
        )


def _subject_of(approval: Approval) -> tuple[object, ...]:
    return approval.kind, *map((approval.request or {}).get, ("order_number", "sku"))
