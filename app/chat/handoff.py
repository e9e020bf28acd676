"""Hand off: whether a person is offered, called, or already has the conversation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.chat.context import Handoff, Outdated, TurnContext
from app.chat.history import is_frustrated, language_of, open_question, standing_offer
from app.chat.intent import ESCALATIONS, phrase_for
from app.desk.intake import TicketIntake, TicketRequest
from app.domain.message import StoredMessage
from app.domain.reply import OFFERS, SERIOUS, Outcome, Reason, Reply
from app.guards.messages import email_given
from app.inference.router import Intent
from app.language.wording import Wording
from app.locales import Language
from app.orders.dialog.recording import record_order_turn
from app.outbox.chatwoot import add_draft_note
from app.storage.store import Records
from app.storage.tickets import Ticket


@dataclass(frozen=True)
class HandoffPolicy:
    """It works inside the turn's transaction, so it sees what staff did while the reply was being written."""

    intake: TicketIntake
    wording: Wording

    def apply(self, records: Records, turn: TurnContext) -> Reply:
        reply = self._with_regard_to_mood(turn, turn.reply) if turn.reply and not turn.order else turn.reply
        ticket, urgency = turn.ticket, reply.reason if reply else turn.urgency
        is_in_the_widget = turn.message.channel == "chat"
        email = email_given(turn.text) if ticket and is_in_the_widget and urgency not in SERIOUS else None
        if ticket and (ticket.is_with_staff or not (reply or is_in_the_widget)):
            turn.handoff, turn.is_aside, turn.language = Handoff.WITH_STAFF, bool(email), ticket.language
            ticket = self.intake.take_email(records, ticket, email) if email else ticket
            return self._pass_to_staff(records, turn, ticket, urgency)
        if ticket and email and not (reply and (turn.order_state or turn.history.order_state)):
            turn.handoff, turn.is_aside = Handoff.EMAIL_TAKEN, True
            turn.language = language_of(turn.transcript) or ticket.language
            reply, turn.ticket = self.request_person(
                records, turn.conversation_id, turn.transcript, email, turn.language
            )
            return reply
        if not reply:
            raise Outdated  # Staff have handed the conversation back meanwhile.
        turn.is_aside |= (
            reply.is_venting or reply.reason is Reason.CUSTOMER_REQUEST or reply.outcome is Outcome.CHAT
        )
        turn.ticket = self.intake.note_waiting(records, ticket) if ticket else None
        if turn.order:
            if not record_order_turn(records, self.intake.notifier, turn.conversation_id, turn.order):
                raise Outdated
            if turn.order.requested or turn.order.withdrawn:
                turn.handoff = Handoff.APPROVAL
                return reply
        return self._open_or_raise_ticket(records, turn, reply)

    def leave_draft_with_agents(self, records: Records, turn: TurnContext) -> None:
        """Staff who work in Chatwoot would not see it in our inbox."""
        if turn.draft and turn.message.channel == "chatwoot":
            add_draft_note(records, turn.conversation_id, turn.draft)
            self.intake.open(
                records, turn.conversation_id, TicketRequest(Reason.APPROVAL, turn.text, turn.language)
            )
            turn.draft = None

    def request_person(
        self,
        records: Records,
        conversation_id: str,
        transcript: Sequence[StoredMessage],
        email: str | None,
        language: Language,
    ) -> tuple[Reply, Ticket]:
        """The customer has pressed the button, or given an address to be answered at."""
        was_open = records.tickets.open_in(conversation_id)
        reason, subject = standing_offer(transcript) or Reason.CUSTOMER_REQUEST, open_question(transcript)[0]
        request = TicketRequest(reason, subject, language, is_frustrated(transcript))
        ticket = self.intake.open(records, conversation_id, request)
        text = self.wording.say("customer_request", language)
        if email and email != ticket.email:
            ticket, text = self.intake.take_email(records, ticket, email), "" if was_open else text
        text = f"{text}\n\n{self.intake.what_happens_next(ticket, language)}".lstrip()
        return Reply(Outcome.HANDOFF, text, reason=Reason(ticket.reason)), ticket

    def _with_regard_to_mood(self, turn: TurnContext, reply: Reply) -> Reply:
        """Anger, or a second failure in a row, brings the offer of a person forward."""
        fails_again = turn.history.has_just_failed and reply.reason is Reason.NOT_COVERED
        fails_again |= turn.history.marked_down > 1 and reply.outcome is Outcome.ANSWERED
        is_angry = turn.is_angry and turn.intent.kind is not Intent.OVERRIDE
        if not (is_angry or fails_again) or turn.is_other_language:
            return reply
        reply = replace(reply, is_frustrated=True)
        if reply.outcome is Outcome.ANSWERED:
            return replace(reply, offers_person=not reply.is_partial)
        # Anger alone reads a little like a request for a person.
        only_vents = is_angry and reply.reason is Reason.CUSTOMER_REQUEST and turn.intent.is_guess
        if reply.reason in (*ESCALATIONS.values(), Reason.RULE) and not only_vents:
            return reply
        text, is_venting = self.wording.say("frustration", turn.language), is_angry and "?" not in turn.text
        reply = replace(reply, outcome=Outcome.HANDOFF, answer=text, reason=Reason.FRUSTRATION)
        return replace(reply, offers_person=True, is_venting=is_venting)

    def _open_or_raise_ticket(self, records: Records, turn: TurnContext, reply: Reply) -> Reply:
        is_upset = reply.is_frustrated or is_frustrated(turn.transcript)
        reason = reply.reason
        # By email, to offer a person and wait for a yes could take a day.
        is_offer = reply.offers_person or reply.is_partial or (turn.is_angry and bool(turn.order))
        is_accepted = is_offer and turn.message.channel == "email" and turn.profile.mode == "auto"
        if is_accepted:
            is_upset |= turn.is_angry
            reply, reason = self._with_a_person_called(turn, reply)
        if reason and (is_accepted or reason not in OFFERS):
            subject = turn.order.ticket_subject if turn.order else ""
            if reason is Reason.CUSTOMER_REQUEST:
                reason, subject = standing_offer(turn.transcript) or reason, open_question(turn.transcript)[0]
            request = TicketRequest(reason, subject or turn.text, turn.language, is_upset, turn.rule)
            turn.ticket = self.intake.open(records, turn.conversation_id, request)
            if turn.order and reply.order:
                email = turn.ticket.email or turn.order.state.email or turn.message.visitor.signed_in_as
                turn.ticket = records.tickets.update(
                    turn.ticket, order_card=reply.order.model_dump(), email=email
                )
                if email:  # Zendesk need not wait for an address.
                    records.outbox.bring_forward("zendesk", turn.conversation_id)
            turn.handoff = Handoff.TICKET_OPENED
        elif turn.ticket and (reply.offers_person or is_upset):
            request = TicketRequest(turn.ticket.reason, turn.text, turn.language, is_upset)
            turn.ticket = self.intake.raise_to(records, turn.ticket, request)
            if reason:  # A person is coming already, so none is offered.
                phrase = "still_with_team" if reply.is_venting else "added_to_ticket"
                return replace(reply, answer=self.wording.say(phrase, turn.language), offers_person=False)
        return reply

    def _with_a_person_called(self, turn: TurnContext, reply: Reply) -> tuple[Reply, Reason]:
        phrase = "still_with_team" if turn.is_angry or not reply.reason else "discarded"
        said, reply = self.wording.say(phrase, turn.language), replace(reply, offers_person=False)
        if reply.reason and not turn.order:
            return replace(reply, answer=said), reply.reason
        if reply.is_partial:
            return reply, Reason.NOT_COVERED
        return replace(reply, answer=f"{reply.answer}\n\n{said}"), reply.reason or Reason.FRUSTRATION

    def _pass_to_staff(
        self, records: Records, turn: TurnContext, ticket: Ticket, urgency: Reason | None
    ) -> Reply:
        """The assistant adds nothing but safety advice. A reply that it was writing is dropped."""
        ticket = self.intake.note_waiting(records, ticket)
        if urgency or ticket.helpdesk:
            request = TicketRequest(urgency or ticket.reason, turn.text, ticket.language)
            ticket = self.intake.raise_to(records, ticket, request)
        turn.ticket = ticket
        if urgency is Reason.SAFETY:
            return Reply(
                Outcome.HANDOFF,
                self.wording.say(phrase_for(turn.intent.kind), ticket.language),
                reason=urgency,
            )
        text = self.wording.say("passed_on", ticket.language)
        return Reply(Outcome.WITH_STAFF, text, reason=Reason(ticket.reason))
