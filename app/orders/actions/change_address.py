"""Takes a new delivery address as far as a request, from a customer who has shown who they are."""

from dataclasses import dataclass
from typing import ClassVar

from app.domain.reply import Reply
from app.domain.values import now
from app.orders.actions.action import OrderAction, OrderTurn
from app.orders.actions.assessing import Assessment, Assessor
from app.orders.backends.backend import AddressChange, Order
from app.orders.identity import OrderAccess
from app.orders.parsing import says
from app.orders.requests import described, news_of
from app.orders.slots import REDIRECT
from app.storage.approvals import claim_on
from app.storage.audit import ASSISTANT, CUSTOMER


@dataclass(frozen=True)
class ChangeAddress(OrderAction):
    name: ClassVar = REDIRECT
    description: ClassVar = "Send the customer's own order to another address."
    assessor: Assessor
    access: OrderAccess
    can_email: bool

    def suits(self, order: Order) -> bool:
        return not order.is_finished

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        if isinstance(
            assessment := await self.assessor.assess_change(turn, order, AddressChange.kind), Reply
        ):
            return assessment
        if not turn.is_verified_for(order) and (asking := await self._verify(turn, order)):
            return asking
        slots, language = turn.slots, turn.state.language
        if turn.state.awaiting == "confirm" and not slots.address and says("wrong", slots.statement.text):
            turn.remember(address=None)
        if not (address := turn.state.address):
            is_again = turn.state.awaiting == "address" and slots.consent is not False
            return turn.ask("address", turn.say("ask_address_again") if is_again else turn.say("ask_address"))
        request = AddressChange(order_number=order.number, email=order.email, address=address)
        claim = claim_on(order.number, request.kind)
        earlier = await self.access.store.read(lambda records: records.approvals.holding([claim]))
        if earlier and earlier[0].status != "pending":
            return turn.tell(news_of(earlier[0], turn.wording, language))
        # Another country may mean other taxes and postage.
        assessment = Assessment() if address.country else assessment
        question = turn.say("ask_new_address", order=order.number, address=address)
        if asking := turn.confirm(question, *self.assessor.grounds(turn, request, assessment)):
            return asking
        turn.withdrawn += earlier
        approval = self.assessor.approval(turn, order, request, assessment, claim)
        text = turn.say("request_sent", request=described(request, turn.wording, language))
        return self.assessor.send(turn, [approval], text)

    async def _verify(self, turn: OrderTurn, order: Order) -> Reply | None:
        """None once they have typed the code that was sent to the order's email address."""
        if not self.can_email:
            return turn.hand_over(turn.say("address_needs_sign_in"))
        email, sent, slots = order.email.lower(), turn.state.code, turn.slots
        if not sent or sent.expires_at < now() or (not slots.code and says("resend", slots.statement.text)):
            code, sent = await self.access.new_code(email)
            turn.code = order.email, code
            turn.remember(code=sent)
            turn.log(ASSISTANT, "code.sent", order.number)
            return turn.ask(
                "code", turn.say("ask_code_again" if turn.state.awaiting == "code" else "ask_code")
            )
        if not slots.code:
            return turn.ask(
                "code", turn.state.question if turn.state.awaiting == "code" else turn.say("ask_code")
            )
        if not await self.access.is_right_code(email, slots.code, sent):
            turn.log(CUSTOMER, "code.failed", order.number)
            return turn.ask("code", turn.say("wrong_code"))
        turn.log(CUSTOMER, "code.proven", order.number)
        turn.remember(verified_email=email, code=None)
        return None
