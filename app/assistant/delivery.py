"""Stores a reply, with the ticket or the draft that it calls for."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from pydantic_core import to_jsonable_python

from app.answering.quoting import Citation
from app.assistant.errands.errand import Slot
from app.assistant.errands.recording import record_errand
from app.assistant.memory import is_frustrated, language_of, offers_person, open_question
from app.assistant.reply import OFFERS, Outcome, Reason, Reply
from app.assistant.trace import Trace
from app.desk.intake import Intake, Need
from app.storage.conversations import StoredMessage
from app.storage.drafts import Draft
from app.storage.store import Records
from app.storage.tickets import Ticket


@dataclass(frozen=True)
class Turn:
    """What the customer is sent."""

    conversation_id: str
    message_id: str
    outcome: Outcome
    answer: str
    confidence: float = 0.0
    citations: tuple[Citation, ...] = ()
    reason: Reason | None = None
    offers_person: bool = False
    ticket_id: str | None = None
    awaiting: Slot | None = None


@dataclass(frozen=True)
class Delivery:
    """Each method works inside the caller's transaction, once the customer's message has been added."""

    intake: Intake
    holds_drafts: bool

    def send(
        self,
        records: Records,
        asked: StoredMessage,
        transcript: Sequence[StoredMessage],
        reply: Reply,
        ticket: Ticket | None,
    ) -> Turn:
        conversation_id, language = asked.conversation_id, reply.trace.language
        ticket = self.intake.note_waiting(records, ticket) if ticket else None
        reply = record_errand(records, self.intake, conversation_id, reply)
        if reply.approval or reply.withdrawn:
            return self._add(records, conversation_id, reply, None)
        is_upset = reply.is_frustrated or is_frustrated(transcript)
        if reply.reason and reply.reason not in OFFERS:
            is_request = reply.reason is Reason.CUSTOMER_REQUEST
            reason = _accepted_offer(transcript) if is_request else None
            subject = (open_question(transcript)[0] if is_request else "") or asked.content
            ticket = self.intake.open(
                records, conversation_id, Need(reason or reply.reason, subject, language, is_upset)
            )
            reply = replace(
                reply, answer=f"{reply.answer}\n\n{self.intake.what_happens_next(ticket, language)}"
            )
            # Fixed words that say a person is coming, and safety advice, do not wait for approval.
            return self._add(records, conversation_id, reply, ticket)
        if ticket and (reply.offers_person or is_upset):
            ticket = self.intake.raise_to(
                records, ticket, Need(ticket.reason, asked.content, language, is_upset)
            )
            added = self.intake.say("still_with_team" if reply.is_venting else "added_to_ticket", language)
            reply = replace(reply, answer=added, offers_person=False) if reply.reason else reply
        if not self.holds_drafts:
            return self._add(records, conversation_id, reply, ticket)
        topic = (
            reply.citations[0].title if reply.citations else (reply.reason or reply.outcome).replace("_", " ")
        )
        trace = reply.trace.model_dump(mode="json")
        draft = Draft(conversation_id, asked.content, reply.answer, _details(reply, ticket), trace, topic)
        self.intake.notifier.draft(records, records.drafts.add(draft))
        text = self.intake.say("awaiting_approval", language)
        return Turn(
            conversation_id,
            asked.id,
            Outcome.WITH_STAFF,
            text,
            reason=Reason.APPROVAL,
            ticket_id=ticket.id if ticket else None,
        )

    def pass_on(self, records: Records, asked: StoredMessage, ticket: Ticket, urgency: Reason | None) -> Turn:
        """Staff have the conversation, so the assistant adds nothing to it but safety advice."""
        ticket = self.intake.note_waiting(records, ticket)
        if urgency:
            ticket = self.intake.raise_to(records, ticket, Need(urgency, asked.content, ticket.language))
        if urgency is Reason.SAFETY:
            advice = self.intake.say("safety", ticket.language)
            reply = Reply(
                Outcome.HANDOFF, advice, reason=urgency, trace=Trace(route=urgency, language=ticket.language)
            )
            return self._add(records, ticket.conversation_id, reply, ticket)
        text = self.intake.say("passed_on", ticket.language)
        return Turn(
            ticket.conversation_id,
            asked.id,
            Outcome.WITH_STAFF,
            text,
            reason=Reason(ticket.reason),
            ticket_id=ticket.id,
        )

    def accept_offer(
        self,
        records: Records,
        conversation_id: str,
        transcript: Sequence[StoredMessage],
        email: str | None,
        language: str,
    ) -> Turn:
        """The customer pressed a button. Pressing it again changes nothing."""
        language = language_of(transcript) or language
        before = records.tickets.open_in(conversation_id)
        reason = _accepted_offer(transcript) or Reason.CUSTOMER_REQUEST
        need = Need(reason, open_question(transcript)[0], language, is_frustrated(transcript))
        ticket = self.intake.open(records, conversation_id, need)
        if is_new_email := email is not None and email != ticket.email:
            ticket = self.intake.take_email(records, ticket, email or "")
        opening = [] if before and is_new_email else [self.intake.say("customer_request", language)]
        text = "\n\n".join([*opening, self.intake.what_happens_next(ticket, language)])
        reply = Reply(Outcome.HANDOFF, text, reason=Reason(ticket.reason), trace=Trace(language=language))
        if (
            before
            and not is_new_email
            and transcript
            and (ticket.is_with_staff or not offers_person(transcript[-1]))
        ):
            return Turn(
                conversation_id,
                transcript[-1].id,
                reply.outcome,
                text,
                reason=reply.reason,
                ticket_id=ticket.id,
            )
        return self._add(records, conversation_id, reply, ticket, is_notice=True)

    def with_notice(self, records: Records, turn: Turn, phrase: str, language: str) -> Turn:
        """It goes before the reply, or alone in the transcript when staff are to give the reply."""
        notice = self.intake.say(phrase, language)
        turn = replace(turn, answer=f"{notice}\n\n{turn.answer}")
        if turn.outcome is Outcome.WITH_STAFF:
            records.conversations.add(turn.conversation_id, "assistant", notice, details={"is_notice": True})
        else:
            records.conversations.update_message(turn.message_id, content=turn.answer)
        return turn

    def _add(
        self,
        records: Records,
        conversation_id: str,
        reply: Reply,
        ticket: Ticket | None,
        is_notice: bool = False,
    ) -> Turn:
        """A notice answers no message, so it has no trace."""
        details: dict[str, Any] = {**_details(reply, ticket), "is_notice": is_notice}
        trace = None if is_notice else reply.trace.model_dump(mode="json")
        message_id = records.conversations.add(
            conversation_id, "assistant", reply.answer, details=details, trace=trace
        )
        return Turn(
            conversation_id,
            message_id,
            reply.outcome,
            reply.answer,
            reply.confidence,
            reply.citations,
            reply.reason,
            reply.offers_person,
            details["ticket_id"],
            reply.errand.awaiting if reply.errand and reply.errand.has_just_asked else None,
        )


def _accepted_offer(transcript: Sequence[StoredMessage]) -> Reason | None:
    """Why a person was offered, if the last thing said was such an offer."""
    last = transcript[-1] if transcript else None
    return Reason(last.details.get("reason") or Reason.FRUSTRATION) if last and offers_person(last) else None


def _details(reply: Reply, ticket: Ticket | None) -> dict[str, Any]:
    return {
        "outcome": reply.outcome,
        "reason": reply.reason,
        "confidence": reply.confidence,
        "citations": to_jsonable_python([asdict(citation) for citation in reply.citations]),
        "offers_person": reply.offers_person,
        "is_frustrated": reply.is_frustrated,
        "is_venting": reply.is_venting,
        "is_partial": reply.is_partial,
        "ticket_id": ticket.id if ticket and reply.reason else None,
        "language": reply.trace.language,
    }
