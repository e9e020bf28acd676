"""Finish: puts together the words that are sent. No other step adds to a reply."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.chat.context import Handoff, TurnContext
from app.chat.order_routing import MAX_REMINDERS
from app.desk.intake import TicketIntake
from app.domain.order_state import OrderDialogState
from app.domain.reply import Outcome, Reason, Reply
from app.language.wording import Wording


@dataclass(frozen=True)
class ReplyFinisher:
    intake: TicketIntake
    wording: Wording

    def finish(self, turn: TurnContext, reply: Reply) -> Reply:
        turn.order_state = _next_order_state(turn, reply)
        reply = replace(reply, answer="\n\n".join([reply.answer, *self._closings(turn, reply)]))
        # Safety advice, and fixed words that say a person is coming, do not wait for approval.
        is_draft = turn.profile.mode == "draft" and turn.handoff is Handoff.NONE
        is_draft |= turn.message.holds == "everything" and reply.outcome is not Outcome.WITH_STAFF
        if is_draft and turn.needs_a_reply and not turn.message.is_from_staff:
            turn.away = self.intake.away_until(turn.language) if turn.message.channel == "chat" else None
            text = " ".join(filter(None, [self.wording.say("awaiting_approval", turn.language), turn.away]))
            turn.draft, reply = reply, Reply(Outcome.WITH_STAFF, text, reason=Reason.APPROVAL)
        if turn.notice:
            return replace(reply, answer=f"{self.wording.say(turn.notice, turn.language)}\n\n{reply.answer}")
        return reply

    def _closings(self, turn: TurnContext, reply: Reply) -> Iterator[str]:
        if reply.is_partial:
            is_passed_on = turn.handoff is Handoff.TICKET_OPENED
            yield self.wording.say("rest_passed_on" if is_passed_on else "partly_covered", turn.language)
        if reply.outcome is Outcome.ANSWERED and reply.offers_person:
            yield self.wording.say("sorry_for_the_trouble", turn.language)
        if (state := turn.order_state) and state.has_just_asked and not turn.order:
            reminder = self.wording.say("back_to_errand", state.language, question=state.question)
            yield reminder if turn.history.order_state else state.question
        if turn.ticket and turn.handoff is Handoff.TICKET_OPENED:
            trial = turn.message.trial
            yield self.intake.what_happens_next(
                turn.ticket, turn.language, bool(trial and trial.ignores_hours)
            )


def _next_order_state(turn: TurnContext, reply: Reply) -> OrderDialogState | None:
    """After a change of subject the order dialog is kept, and for a while its question is put again."""
    state = turn.history.order_state
    if turn.handoff in (Handoff.WITH_STAFF, Handoff.EMAIL_TAKEN):
        return state and state.but(has_just_asked=False)
    if turn.order or not state:
        return turn.order_state
    is_for_a_person = reply.offers_person or reply.reason not in (None, Reason.NOT_COVERED)
    reminds = bool(state.awaiting) and state.detours < MAX_REMINDERS and not is_for_a_person
    return state.but(has_just_asked=reminds, detours=state.detours + 1)
