"""What a stored transcript means for the next turn."""

from collections.abc import Sequence
from dataclasses import replace

from app.assistant.errands.errand import Errand
from app.assistant.reply import OFFERS, History, Outcome, Reason, Reply
from app.storage.conversations import StoredMessage
from app.storage.values import now


def history_of(transcript: Sequence[StoredMessage]) -> History:
    """Whatever staff have dealt with is forgotten, so that an old request cannot trigger again."""
    history, question = History(), None
    for message in transcript:
        if message.details.get("starts_afresh") or (
            message.role == "staff" and "question" not in message.details
        ):
            history, question = History(), None
        elif message.role == "user":
            if question:  # It still waits for its reply to be approved.
                history = history.after(question, Reply(Outcome.WITH_STAFF, ""))
            question = None if message.details.get("is_aside") else message.content
        else:
            after = history.after(question or "", _as_reply(message), message.is_helpful is False)
            said = after.customer_messages if question else history.customer_messages
            history, question = replace(after, customer_messages=said), None
    history = history.after(question, Reply(Outcome.WITH_STAFF, "")) if question else history
    return replace(history, errand=_errand(transcript))


def _errand(transcript: Sequence[StoredMessage]) -> Errand | None:
    """It is kept with the customer's message, which is stored even when the reply waits for approval."""
    since = [message for message in transcript[_fresh_start(transcript) :] if "errand" in message.details]
    if not (since and since[-1].details["errand"]):
        return None
    errand = Errand.model_validate(since[-1].details["errand"])
    # If anything else has been said since, or the question has yet to be sent, a yes is not to that question.
    is_last_said = transcript[-2:-1] == since[-1:] and errand.question in transcript[-1].content
    return (
        errand.but(has_just_asked=errand.has_just_asked and is_last_said) if errand.is_alive(now()) else None
    )


def offers_person(message: StoredMessage) -> bool:
    return bool(message.details.get("offers_person", message.details.get("reason") in OFFERS))


def open_question(transcript: Sequence[StoredMessage]) -> tuple[str, History]:
    """The latest question that the assistant left unanswered, or else the latest; and what came before it."""
    said = [(n, message) for n, message in enumerate(transcript) if message.role == "user"]
    asked = [(n, message.content) for n, message in said if not message.details.get("is_aside")]
    if not asked:
        return (said[-1][1].content if said else ""), History()
    fresh = _fresh_start(transcript)
    answered = {
        n - 1
        for n, m in enumerate(transcript)
        if m.details.get("outcome") == "answered" and m.is_helpful is not False
    }
    position, question = ([(n, text) for n, text in asked if n >= fresh and n not in answered] or asked)[-1]
    return question, History(tuple(text for n, text in asked if n < position))


def _fresh_start(transcript: Sequence[StoredMessage]) -> int:
    return max((n for n, message in enumerate(transcript) if message.details.get("starts_afresh")), default=0)


def is_frustrated(transcript: Sequence[StoredMessage]) -> bool:
    """Whether the customer has shown anger or been failed twice, since staff last dealt with them."""
    fresh = _fresh_start(transcript)
    marked_down = sum(message.is_helpful is False for message in transcript[fresh:])
    return marked_down > 1 or any(message.details.get("is_frustrated") for message in transcript[fresh:])


def language_of(transcript: Sequence[StoredMessage]) -> str | None:
    return next((m.details["language"] for m in reversed(transcript) if "language" in m.details), None)


def _as_reply(message: StoredMessage) -> Reply:
    outcome, reason = message.details.get("outcome", Outcome.CHAT), message.details.get("reason")
    return Reply(
        Outcome(outcome),
        message.content,
        reason=reason and Reason(reason),
        offers_person=offers_person(message),
    )
