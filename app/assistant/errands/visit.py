"""One turn of an errand: who is asking, and the replies that it can end in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from babel.dates import format_date

from app.assistant.errands.errand import Errand, Slot
from app.assistant.errands.hearing import Heard
from app.assistant.phrasebook import Phrasebook
from app.assistant.reply import Outcome, Reason, Reply
from app.orders.backend import Order
from app.orders.identity import Visitor
from app.retrieval.index import Index
from app.storage.audit import AuditEntry
from app.storage.values import now


@dataclass
class Visit:
    phrases: Phrasebook
    visitor: Visitor
    index: Index
    day: date
    errand: Errand
    heard: Heard
    # The customer has just said yes to the request as it was put to them.
    is_confirmed: bool = False
    _steps: list[AuditEntry] = field(default_factory=list)

    def learn(self, **facts: object) -> None:
        self.errand = self.errand.but(**facts)

    def log(self, actor: str, action: str, order_number: str | None, detail: str | None = None) -> None:
        self._steps.append(AuditEntry(actor, action, None, detail, order_number))

    def say(self, key: str, **values: object) -> str:
        language = self.errand.language
        style = "d MMMM y" if language == "en" else "long"
        words = {
            k: format_date(v, style, language) if isinstance(v, date) else str(v) for k, v in values.items()
        }
        return self.phrases.say(key, language, **words)

    def ask(
        self, slot: Slot, question: str, choices: Sequence[tuple[str, str]] = (), lead: str = "", **more: Any
    ) -> Reply:
        self.learn(awaiting=slot, question=question, choices=tuple(choices), has_just_asked=True)
        return self._reply(Outcome.CLARIFY, f"{lead}\n\n{question}".strip(), **more)

    def tell(self, text: str, **more: Any) -> Reply:
        self._finish()
        return self._reply(Outcome.ANSWERED, text, confidence=1.0, **more)

    def drop(self) -> Reply:
        self._finish()
        self.learn(condition=None)
        return self._reply(Outcome.CHAT, self.say("errand_dropped"))

    def hand_over(self, text: str, reason: Reason = Reason.UNAVAILABLE, **more: Any) -> Reply:
        self._finish()
        return self._reply(
            Outcome.HANDOFF, text, reason=reason, offers_person=reason is not Reason.APPROVAL, **more
        )

    def _finish(self) -> None:
        self.learn(awaiting=None, question="", choices=(), has_just_asked=False)

    def _reply(self, outcome: Outcome, text: str, **more: Any) -> Reply:
        return Reply(
            outcome, text, errand=self.errand.but(touched_at=now()), steps=tuple(self._steps), **more
        )


def contents_of(order: Order) -> str:
    return ", ".join(
        f"{item.quantity} × {item.name}" if item.quantity > 1 else item.name for item in order.items
    )
