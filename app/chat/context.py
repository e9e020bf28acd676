"""All that one turn knows. Each step fills in its own part."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto

from app.answering.answerer import Evidence, Referral
from app.chat.analysis import MessageAnalysis
from app.chat.history import REMEMBERED_MESSAGES, History
from app.chat.intent import ESCALATIONS, DetectedIntent
from app.domain.message import Exchange, IncomingMessage, StoredMessage
from app.domain.order_state import OrderDialogState
from app.domain.profile import ShopProfile
from app.domain.reply import Outcome, Reason, Reply, Suggestion
from app.domain.trace import Stopwatch, Trace
from app.inference.router import Intent
from app.locales import ENGLISH, Language
from app.orders.actions.action import OrderTurn
from app.orders.slots import Slots
from app.retrieval.snapshot import IndexSnapshot
from app.storage.message_rules import MessageRule
from app.storage.tickets import Ticket


class Outdated(Exception):
    """Something that the reply rests on changed while it was being written, so the turn starts again."""


class Handoff(Enum):
    NONE = auto()
    TICKET_OPENED = auto()
    EMAIL_TAKEN = auto()
    # A request about an order was made or withdrawn.
    APPROVAL = auto()
    # Staff have the conversation.
    WITH_STAFF = auto()


@dataclass
class TurnContext:
    message: IncomingMessage
    snapshot: IndexSnapshot
    day: date
    profile: ShopProfile
    rules: Sequence[MessageRule]
    watch: Stopwatch = field(default_factory=Stopwatch)
    trace: Trace = field(default_factory=Trace)
    # Load. The transcript and the open ticket are read again, under a lock, before the handoff.
    history: History = field(default_factory=History)
    transcript: Sequence[StoredMessage] = ()
    ticket: Ticket | None = None
    # Screen: the message less any payment details, and the phrase that says what was removed.
    text: str = ""
    notice: str | None = None
    # Understand. The alarm is one that a mail's subject raises.
    alarm: DetectedIntent | None = None
    analysis: MessageAnalysis = field(init=False)
    slots: Slots = field(init=False)
    # The order action that its words alone ask for, if any.
    asked_action: str | None = None
    has_model_read: bool = False
    intent: DetectedIntent = field(init=False)
    language: Language = ENGLISH
    is_other_language: bool = False
    is_angry: bool = False
    # Order dialog, or retrieve and answer. There is no reply to a message that goes to staff.
    order: OrderTurn | None = None
    evidence: Evidence | None = None
    reply: Reply | None = None
    # The reply rests on more than the documents, and so is not cached.
    is_live: bool = False
    # The escalation rule that sends it to a person.
    rule: MessageRule | None = None
    # An answer of staff's that it may have been asking for.
    nearly_taught: Suggestion | None = None
    # A language model has chosen which fixed reply to give.
    referral: Referral | None = None
    # Hand off.
    conversation_id: str = field(init=False)
    handoff: Handoff = Handoff.NONE
    is_aside: bool = False
    # Finish: what the next turn starts from, and the reply that waits for staff in draft mode.
    order_state: OrderDialogState | None = None
    draft: Reply | None = None
    # Says when staff, who must send the draft, are back.
    away: str | None = None

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        """Those that a language model is told of."""
        return self._others[-REMEMBERED_MESSAGES:]

    @property
    def earlier(self) -> tuple[str, ...]:
        """The customer's messages that it may be a follow-up to."""
        return tuple(one.message for one in self._others if not one.is_aside)[-REMEMBERED_MESSAGES:]

    @property
    def _others(self) -> tuple[Exchange, ...]:
        """Asking again is no follow-up."""
        return tuple(one for one in self.history.exchanges if one.message != self.text)

    @property
    def urgency(self) -> Reason | None:
        """Why the message plainly needs a person, if it does."""
        return ESCALATIONS.get(self.intent.kind) if self.intent.is_sure else None

    @property
    def needs_a_reply(self) -> bool:
        """An email that only says thank you gets none."""
        is_closing = self.intent.kind in (Intent.THANKS, Intent.GOODBYE) and self.intent.is_sure
        is_courtesy = is_closing and self.reply is not None and self.reply.outcome is Outcome.CHAT
        return not (is_courtesy and self.message.channel == "email")
