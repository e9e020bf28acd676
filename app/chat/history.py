"""What a stored transcript means for the next turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from app.domain.message import CustomerMessage, Exchange, ReplyMessage, StoredMessage, Trial
from app.domain.order_state import OrderDialogState
from app.domain.reply import OFFERS, Outcome, Reason
from app.domain.values import now
from app.locales import Language

REMEMBERED_MESSAGES = 4
# Of a transcript's latest, how many a turn reads.
MESSAGES_READ = 40
_ORDER_REPLY = "(A reply from the order system, which you may not see.)"


@dataclass(frozen=True)
class History:
    """What the assistant remembers."""

    exchanges: tuple[Exchange, ...] = ()
    order_state: OrderDialogState | None = None
    person_was_offered: bool = False
    # Whether the last attempt at an answer found none, or was marked as not helpful.
    has_just_failed: bool = False
    marked_down: int = 0


def build_history(
    transcript: Sequence[StoredMessage], trial: Trial | None = None, is_by_email: bool = False
) -> History:
    """Whatever staff have dealt with is forgotten, so that an old request cannot trigger again."""
    if trial:
        return History(trial.earlier, trial.order_state, trial.person_was_offered)
    said, was_offered, has_failed, marked_down = list[Exchange](), False, False, 0
    for message, following in zip_longest(transcript, transcript[1:]):
        if isinstance(message, CustomerMessage):
            said.append(_exchange(message, following))
            was_offered &= message.details.is_aside
        elif message.details.starts_afresh or (message.role == "staff" and not message.details.question):
            said, was_offered, has_failed, marked_down = [], False, False, 0
        else:
            details, is_unhelpful = message.details, message.is_helpful is False
            still_failing = has_failed and details.outcome is not Outcome.ANSWERED
            has_failed = is_unhelpful or details.reason in OFFERS or still_failing
            was_offered, marked_down = details.offers_person, marked_down + is_unhelpful
    return History(
        tuple(said), _order_state(_since_staff(transcript), is_by_email), was_offered, has_failed, marked_down
    )


def _exchange(asked: CustomerMessage, reply: StoredMessage | None) -> Exchange:
    """Nothing from the order system, and nothing that staff wrote, is kept for a language model."""
    state, alone = asked.details.order_state, Exchange(asked.content, is_aside=asked.details.is_aside)
    if state and not state.detours:
        return replace(alone, reply=_ORDER_REPLY)
    if not isinstance(reply, ReplyMessage) or reply.role == "staff" or reply.details.is_notice:
        return alone
    if reply.details.question not in (None, asked.content):  # A draft, sent after a later message.
        return alone
    text = reply.content.replace(state.question, "") if state else reply.content
    return replace(alone, reply=text, asks_to_clarify=reply.details.outcome is Outcome.CLARIFY)


def _order_state(transcript: Sequence[StoredMessage], is_by_email: bool) -> OrderDialogState | None:
    last = next((m for m in reversed(transcript) if isinstance(m, CustomerMessage)), None)
    if not (last and (state := last.details.order_state) and state.is_alive(now(), is_by_email)):
        return None
    # If anything else has been said since, or the question has yet to be sent, a yes is not to that question.
    is_last_said = last in transcript[-2:-1] and state.question in transcript[-1].content
    return state.but(has_just_asked=state.has_just_asked and is_last_said)


def open_question(transcript: Sequence[StoredMessage]) -> tuple[str, tuple[str, ...]]:
    """The latest question that the assistant left unanswered, or else the latest; and those before it."""
    said = [(n, message) for n, message in enumerate(transcript) if isinstance(message, CustomerMessage)]
    asked = [(n, message.content) for n, message in said if not message.details.is_aside]
    if not asked:
        return (said[-1][1].content if said else ""), ()
    fresh = len(transcript) - len(_since_staff(transcript))
    answered = {
        n - 1
        for n, m in enumerate(transcript)
        if isinstance(m, ReplyMessage) and m.details.outcome is Outcome.ANSWERED and m.is_helpful is not False
    }
    position, question = ([(n, text) for n, text in asked if n >= fresh and n not in answered] or asked)[-1]
    return question, tuple(text for n, text in asked if n < position)


def standing_offer(transcript: Sequence[StoredMessage]) -> Reason | None:
    """Why a person was offered, if the last thing said was such an offer."""
    offers = (m.details for m in _replies(transcript[-1:]) if m.details.offers_person)
    return next((details.reason or Reason.FRUSTRATION for details in offers), None)


def is_frustrated(transcript: Sequence[StoredMessage]) -> bool:
    """Whether the customer has shown anger or been failed twice, since staff last dealt with them."""
    replies = _replies(_since_staff(transcript))
    return sum(m.is_helpful is False for m in replies) > 1 or any(m.details.is_frustrated for m in replies)


def language_of(transcript: Sequence[StoredMessage]) -> Language | None:
    return next(filter(None, (m.details.language for m in reversed(_replies(transcript)))), None)


def _since_staff(transcript: Sequence[StoredMessage]) -> Sequence[StoredMessage]:
    starts = (n for n, m in enumerate(transcript) if isinstance(m, ReplyMessage) and m.details.starts_afresh)
    return transcript[max(starts, default=0) :]


def _replies(transcript: Sequence[StoredMessage]) -> list[ReplyMessage]:
    return [message for message in transcript if isinstance(message, ReplyMessage)]
