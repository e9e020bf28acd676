"""Draft mode: staff send, edit or discard each reply."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import BaseModel, Field

from app.auth.staff import StaffMember
from app.desk.intake import TicketIntake, TicketRequest
from app.domain.message import ReplyDetails, Role
from app.domain.reply import Citation, Reason
from app.errors import Conflict
from app.guards.payment import without_payment_details
from app.storage.audit import AuditEntry
from app.storage.drafts import Draft, DraftStatus
from app.storage.store import Records, Store
from app.storage.tickets import Ticket


class TopicAcceptance(BaseModel):
    topic: str = Field(description="The title of the first page cited, or else the kind of reply.")
    sent: int
    edited: int
    discarded: int
    accepted: float = Field(description="The share sent unchanged.")


@dataclass(frozen=True)
class DraftService:
    store: Store
    intake: TicketIntake
    # The number of the first of these citations that no document in force bears out.
    first_stale: Callable[[Sequence[Citation]], int | None]

    def pending(self, skip: int, limit: int) -> list[Draft]:
        with self.store.reading() as records:
            return records.drafts.pending(skip, limit)

    def send(self, draft_id: str, text: str | None, staff: StaffMember) -> Draft:
        with self.store.writing() as records:
            draft = records.drafts.get(draft_id)
            is_edited = text is not None and text.split() != draft.answer.split()
            answer = without_payment_details(text) if text and is_edited else draft.answer
            _settle(records, draft, "edited" if is_edited else "sent", staff.actor)
            citations = tuple(c for c in draft.details.citations if f"[{c.number}]" in answer)
            if stale := self.first_stale(citations):
                raise Conflict(
                    f"Source {stale} has changed since this was drafted. Rewrite it or discard it."
                )
            # Edited words are a person's, so they count neither for nor against the assistant.
            details = replace(_origin(draft), author=staff.name) if is_edited else draft.details
            details = replace(details, citations=citations, question=draft.question)
            role: Role = "staff" if is_edited else "assistant"
            message_id = records.conversations.add(draft.conversation_id, role, answer, details, draft.trace)
            if ticket := records.tickets.open_in(draft.conversation_id):
                self.intake.notifier.staff_reply(records, ticket, message_id, answer)
            return records.drafts.get(draft_id)

    def discard(self, draft_id: str, actor: str) -> Ticket:
        """The customer is still owed a reply, so this opens a ticket."""
        with self.store.writing() as records:
            draft = records.drafts.get(draft_id)
            _settle(records, draft, "discarded", actor)
            language = draft.trace.language
            ticket = self.intake.open(
                records, draft.conversation_id, TicketRequest("approval", draft.question, language)
            )
            next_steps = self.intake.what_happens_next(ticket, language)
            text = f"{self.intake.wording.say('discarded', language)} {next_steps}"
            details = replace(_origin(draft), is_notice=True)
            records.conversations.add(draft.conversation_id, "assistant", text, details, draft.trace)
            return ticket

    def acceptance(self, since: datetime) -> list[TopicAcceptance]:
        counts: dict[str, Counter[str]] = defaultdict(lambda: Counter(sent=0, edited=0, discarded=0))
        with self.store.reading() as records:
            for topic, status, count in records.drafts.counts(since):
                if status in ("sent", "edited", "discarded"):
                    counts[topic][status] = count
        ranked = sorted(counts.items(), key=lambda item: (-item[1].total(), item[0]))
        return [TopicAcceptance(topic=topic, **n, accepted=n["sent"] / n.total()) for topic, n in ranked]


def _origin(draft: Draft) -> ReplyDetails:
    """What the list of gaps needs to know of a draft that was not sent as it stood."""
    return ReplyDetails(question=draft.question, was_unanswered=draft.details.reason is Reason.NOT_COVERED)


def _settle(records: Records, draft: Draft, status: DraftStatus, actor: str) -> None:
    records.conversations.touch(draft.conversation_id)
    records.audit.add(AuditEntry(actor, f"draft.{status}", draft.id))
    if not records.drafts.settle(draft.id, status):
        raise Conflict(f"This draft has already been {records.drafts.get(draft.id).status}.")
