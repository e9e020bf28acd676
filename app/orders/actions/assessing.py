"""Holds a request to the shop's rules, and makes the approval that it waits under."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from anyio import to_thread

from app.answering.excerpts import Excerpt
from app.domain.order_state import RequestKind
from app.domain.reply import Citation, Reason, Reply
from app.domain.values import now
from app.orders.actions.action import OrderTurn
from app.orders.actions.status import contents_of, status_of
from app.orders.backends.backend import FINISHED, NOT_YET_SENT, SENT, Order, OrderRequest, ReturnRequest
from app.orders.policy import OrderPolicy
from app.orders.requests import described
from app.orders.rules import Facts, Rule, RuleVerdict, deciding_rule
from app.storage.approvals import Approval
from app.storage.audit import ASSISTANT

# The words with which a verdict brings in its rule's sentence.
_LEAD_IN = re.compile(r"(?<=\.) [^.]*:$")


@dataclass(frozen=True)
class Assessment:
    # Neither, when staff must decide.
    rule: Rule | None = None
    source: Excerpt | None = None

    @property
    def verdict(self) -> RuleVerdict:
        return self.rule.verdict if self.rule else "review"


def with_sources(verdicts: Sequence[tuple[str, Assessment]]) -> tuple[str, tuple[Citation, ...]]:
    """Each verdict, with its rule's sentence after the last that shares it."""
    paragraphs, citations = [], list[Citation]()
    for assessment in dict.fromkeys(assessment for _, assessment in verdicts):
        *earlier, last = (text for text, own in verdicts if own == assessment)
        paragraphs += ["\n".join([*(_LEAD_IN.sub("", text) for text in earlier), last])]
        if assessment.source:
            citations.append(citation := assessment.source.cite(len(citations) + 1))
            paragraphs.append(f"{citation.text} [{citation.number}]")
    return "\n\n".join(paragraphs), tuple(citations)


@dataclass(frozen=True)
class Assessor:
    policy: OrderPolicy
    # Those that the order system can make.
    kinds_made: Collection[RequestKind]

    async def assess(self, turn: OrderTurn, order: Order, facts: Facts) -> Assessment:
        sources = await to_thread.run_sync(self.policy.sources, turn.index)
        rule = deciding_rule(self.policy.rules, facts, sources.__contains__)
        detail = f"{rule.verdict}: {rule.name}" if rule else "no rule"
        turn.log(ASSISTANT, f"{facts.kind}.assessed", order.number, detail)
        return Assessment(rule, sources[rule] if rule else None)

    async def assess_change(self, turn: OrderTurn, order: Order, kind: RequestKind) -> Assessment | Reply:
        """Of the whole order. A reply is a refusal."""
        is_known = order.status in (*NOT_YET_SENT, *SENT, *FINISHED)
        categories, status = [item.categories for item in order.items], order.status if is_known else None
        facts = Facts(turn.day, order.placed_on, order.is_member, categories, kind=kind, status=status)
        assessment = await self.assess(turn, order, facts)
        if assessment.verdict == "refuse" and order.status not in ("cancelled", "refunded"):
            text = f"{status_of(turn, order)} {turn.say(f'{kind}_refuse')}"
            return turn.tell(*with_sources([(text, assessment)]))
        if order.is_past_changing:
            is_over = order.status in ("cancelled", "refunded")
            return turn.tell(
                " ".join([status_of(turn, order), *[turn.say("too_late_to_change")] * (not is_over)])
            )
        return assessment if is_known else Assessment()

    def grounds(
        self, turn: OrderTurn, request: OrderRequest, assessment: Assessment
    ) -> tuple[str, tuple[Citation, ...]]:
        what = described(request, turn.wording, turn.state.language)
        return with_sources([(turn.say(f"request_{assessment.verdict}", request=what), assessment)])

    def approval(
        self, turn: OrderTurn, order: Order, request: OrderRequest, assessment: Assessment, claim: str
    ) -> Approval:
        rule, is_verified = assessment.rule, turn.is_verified_for(order)
        grounds = {
            "contents": contents_of(order),
            "order_status": order.status,
            "delivered_on": order.delivered_on and str(order.delivered_on),
            "is_member": bool(order.is_member),
            "is_verified": is_verified,
            "verdict": assessment.verdict,
            "rule": rule and rule.name,
            "sentence": assessment.source and assessment.source.cite(1).quote,
        }
        quantity = request.quantity if isinstance(request, ReturnRequest) else None
        facts = request.model_dump() | grounds
        approval = Approval(None, facts, turn.state.language, claim, kind=request.kind, quantity=quantity)
        # A cancellation cannot be undone, so a rule makes one only for a customer who is verified.
        if rule and rule.auto_approve and request.kind in self.kinds_made and (is_verified or quantity):
            decided_by = f"the rule “{rule.name[:60]}”"
            return replace(approval, status="approved", decided_by=decided_by, decided_at=now(), due_at=now())
        return approval

    def send(self, turn: OrderTurn, approvals: Sequence[Approval], waiting_text: str) -> Reply:
        turn.requested += approvals
        turn.remember(lines=())
        is_waiting = any(approval.status == "pending" for approval in approvals)
        return turn.hand_over(waiting_text if is_waiting else turn.say("request_under_way"), Reason.APPROVAL)
