"""Serves an errand: finds out whose order it is, and runs the tool on it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from anyio import to_thread

from app.assistant.decision import Decision
from app.assistant.errands.errand import Errand, Tool
from app.assistant.errands.hearing import LIKELY, Heard
from app.assistant.errands.lookups import look_up_order, shipping_status
from app.assistant.errands.progress import ABOUT_THE_PRODUCT, advanced, facts_of, is_surely_an_errand
from app.assistant.errands.returns import Returns
from app.assistant.errands.tool_choice import ToolChooser
from app.assistant.errands.typed import choose
from app.assistant.errands.visit import Visit, contents_of
from app.assistant.inquiry import Inquiry
from app.assistant.phrasebook import Phrasebook
from app.assistant.reply import Outcome, Reply
from app.assistant.trace import Trace
from app.errors import NotFound
from app.inference.models import Models
from app.orders.backend import BackendDown, Order
from app.orders.identity import Gate, NoMatch, TooManyAttempts
from app.storage.audit import CUSTOMER
from app.storage.notices import TellStaff

_WORTH_ASKING_THE_MODEL = 0.2
_CLEARLY_ANSWERS, _OVERRULES_A_REQUEST = 0.7, 0.9
_REMINDERS = 2
_ORDERS_LISTED = 5


@dataclass(frozen=True)
class Clerk:
    phrases: Phrasebook
    models: Models
    # None when no order system is configured.
    gate: Gate | None
    returns: Returns
    chooser: ToolChooser | None
    tell_staff: TellStaff

    async def serve(self, inquiry: Inquiry, decision: Decision, trace: Trace) -> Reply | None:
        """None if the message is not about the customer's own order."""
        before = inquiry.history.errand
        if not (heard := await self._heard(inquiry, decision, trace)):
            return self._asking_again(before, decision)
        errand = advanced(before, heard, decision.language)
        is_unchanged = before is not None and heard.continues(before) and facts_of(errand) == facts_of(before)
        visit = Visit(self.phrases, inquiry.visitor, inquiry.index, inquiry.day, errand, heard)
        visit.is_confirmed = (
            is_unchanged and errand.awaiting == "confirm" and errand.has_just_asked and bool(heard.consent)
        )
        trace.tool = errand.tool
        with inquiry.watch.stage("looking_up"):
            reply = visit.drop() if is_unchanged and heard.consent is False else await self._run(visit)
        return replace(reply, is_aside=heard.continues(before))

    def carrying_on(self, reply: Reply, errand: Errand | None) -> Reply:
        """After a change of subject, the errand is kept, and for a while its question is put again."""
        if not errand:
            return reply
        reminds = (
            bool(errand.awaiting)
            and errand.detours < _REMINDERS
            and not (reply.reason or reply.offers_person)
        )
        errand = errand.but(has_just_asked=reminds, detours=errand.detours + 1)
        reminder = self.phrases.say("back_to_errand", errand.language, question=errand.question)
        return replace(
            reply, errand=errand, answer=f"{reply.answer}\n\n{reminder}" if reminds else reply.answer
        )

    def _asking_again(self, errand: Errand | None, decision: Decision) -> Reply | None:
        """For a remark that is neither what was asked for nor a question of its own."""
        if not (errand and errand.has_just_asked and errand.detours < _REMINDERS and decision.heard):
            return None
        if decision.heard.is_question or decision.is_angry or decision.confidence >= _CLEARLY_ANSWERS:
            return None
        text = self.phrases.say("ask_again", errand.language, question=errand.question)
        return Reply(Outcome.CLARIFY, text, is_aside=True, errand=errand.but(detours=errand.detours + 1))

    async def _heard(self, inquiry: Inquiry, decision: Decision, trace: Trace) -> Heard | None:
        heard, errand = decision.heard, inquiry.history.errand
        if heard is None:
            return None
        if (
            self.chooser
            and self.gate
            and heard.likelihood >= _WORTH_ASKING_THE_MODEL
            and not heard.continues(errand)
        ):
            messages = [*inquiry.history.customer_messages, inquiry.message]
            with inquiry.watch.stage("choosing"):
                heard = await self.chooser.choose(heard, messages, inquiry.index.masker, trace)
        if is_surely_an_errand(heard, errand, bool(self.gate)):
            return heard
        # A question gets what the documents say. A request gets it only if they are very sure.
        is_request = self.gate and not heard.is_question
        is_answered = decision.confidence >= _OVERRULES_A_REQUEST if is_request else bool(decision.answers)
        return heard if heard.likelihood >= LIKELY and not is_answered else None

    async def _run(self, visit: Visit) -> Reply:
        if visit.errand.request_id and (visit.heard.asks_after_it or visit.heard.withdraws_it):
            with suppress(NotFound):  # The playground stores none.
                return await self.returns.follow_up(visit, visit.errand.request_id)
        if not self.gate:
            return replace(visit.hand_over(visit.say("no_order_system")), errand=None)
        try:
            found = await self._find_order(self.gate, visit)
        except NoMatch:
            visit.log(CUSTOMER, "identity.failed", None)
            return visit.ask("order_and_email", visit.say("no_match"))
        except TooManyAttempts:
            visit.log(CUSTOMER, "identity.locked", None)
            return visit.hand_over(visit.say("too_many_attempts"))
        except BackendDown as failure:
            text = f"The order system cannot be reached, so customers are offered a person: {failure}."
            await to_thread.run_sync(self.tell_staff, f"orders_down {visit.day}", text)
            return visit.hand_over(visit.say("order_system_down"))
        if isinstance(found, Reply):
            return found
        if visit.errand.order not in (None, found.number):
            visit.learn(
                **{**ABOUT_THE_PRODUCT, "condition": visit.heard.condition},
                products=(),
                has_told_of_delivery=False,
            )
        visit.learn(number=found.number, order=found.number)
        visit.log(CUSTOMER, f"tool.{visit.errand.tool}", found.number)
        if visit.errand.tool is Tool.CREATE_RETURN:
            return await self.returns.create_return(visit, found)
        return (look_up_order if visit.errand.tool is Tool.LOOK_UP_ORDER else shipping_status)(visit, found)

    async def _find_order(self, gate: Gate, visit: Visit) -> Order | Reply:
        """The order, or the question that must be answered first."""
        errand, own = visit.errand, await gate.own_orders(visit.visitor)
        if not errand.number:
            return await self._one_of(own, visit) if own else _ask_for_number(visit)
        is_new_wish = own and not visit.heard.number and errand.wish == visit.heard.wish
        if is_new_wish and (named := await self._named(own, visit)):
            return named
        if signed := [order for order in own if order.is_numbered(errand.number)]:
            return signed[0]
        if not errand.email:
            return visit.ask("email", visit.say("ask_email"))
        if errand.awaiting == "order_and_email" and not (visit.heard.number or visit.heard.email):
            return visit.ask("order_and_email", errand.question)
        order = await gate.order(visit.visitor, errand.number, errand.email, errand.is_proven)
        if not errand.is_proven:
            visit.log(CUSTOMER, "identity.proven", order.number)
            visit.learn(is_proven=True)
        return order

    async def _one_of(self, orders: list[Order], visit: Visit) -> Order | Reply:
        """For a customer who is signed in: the one that they name, or the only one that fits."""
        under_way = [order for order in orders if order.is_under_way]
        fitting = under_way if visit.errand.tool is Tool.SHIPPING_STATUS and under_way else orders
        if (named := await self._named(orders, visit)) or len(fitting) == 1:
            return named or fitting[0]
        choices = [(order.number, contents_of(order)) for order in orders[:_ORDERS_LISTED]]
        listed = "\n".join(f"{n}. {number}: {contents}" for n, (number, contents) in enumerate(choices, 1))
        return visit.ask("order", visit.say("ask_which_order", choices=listed), choices)

    async def _named(self, orders: list[Order], visit: Visit) -> Order | None:
        names, embedder = [*map(contents_of, orders[:_ORDERS_LISTED])], self.models.multilingual.embedder
        position = await self.models.lanes.run(lambda: choose(visit.errand.wish, names, embedder, False))
        return None if position is None else orders[position]


def _ask_for_number(visit: Visit) -> Reply:
    return visit.ask("order", visit.say("ask_order" if visit.errand.email else "ask_order_and_email"))
