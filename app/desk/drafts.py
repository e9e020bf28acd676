"""Draft mode: staff send, edit or discard each reply."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from app.desk.intake import Intake, Need
from app.errors import Conflict
from app.guards.payment import without_payment_details
from app.storage.audit import AuditEntry
from app.storage.conversations import Role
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
class DraftDesk:
    store: Store
    intake: Intake
    # The number of the first of these citations that no document in force bears out.
    first_stale: Callable[[Sequence[Mapping[str, Any]]], int | None]

    def send(self, draft_id: str, text: str | None, actor: str) -> Draft:
        with self.store.writing() as records:
            draft = records.drafts.get(draft_id)
            is_edited = text is not None and text.split() != draft.answer.split()
            answer = without_payment_details(text) if text and is_edited else draft.answer
            _settle(records, draft, "edited" if is_edited else "sent", actor)
            citations = [c for c in draft.details["citations"] if f"[{c['number']}]" in answer]
            if stale := self.first_stale(citations):
                raise Conflict(
                    f"Source {stale} has changed since this was drafted. Rewrite it or discard it."
                )
            # Edited words are a person's, so they count neither for nor against the assistant.
            details = {
                **(_origin(draft) if is_edited else draft.details),
                "citations": citations,
                "question": draft.question,
            }
            role: Role = "staff" if is_edited else "assistant"
            message_id = records.conversations.add(
                draft.conversation_id, role, answer, details=details, trace=draft.trace
            )
            if ticket := records.tickets.open_in(draft.conversation_id):
                self.intake.notifier.staff_reply(records, ticket, message_id, answer)
            return records.drafts.get(draft_id)

    def discard(self, draft_id: str, actor: str) -> Ticket:
        """The customer is still owed a reply, so this opens a ticket."""
        with self.store.writing() as records:
            draft = records.drafts.get(draft_id)
            _settle(records, draft, "discarded", actor)
            language = draft.trace["language"]
            ticket = self.intake.open(
                records, draft.conversation_id, Need("approval", draft.question, language)
            )
            text = (
                f"{self.intake.say('discarded', language)} {self.intake.what_happens_next(ticket, language)}"
            )
            records.conversations.add(
                draft.conversation_id,
                "assistant",
                text,
                details={**_origin(draft), "is_notice": True},
                trace=draft.trace,
            )
            return ticket

    def acceptance(self, since: datetime) -> list[TopicAcceptance]:
        tallies: dict[str, Counter[str]] = defaultdict(Counter)
        with self.store.reading() as records:
            for topic, status, count in records.drafts.counts(since):
                if status in ("sent", "edited", "discarded"):
                    tallies[topic][status] = count
        return [
            TopicAcceptance(
                topic=topic,
                sent=n["sent"],
                edited=n["edited"],
                discarded=n["discarded"],
                accepted=n["sent"] / n.total(),
            )
            for topic, n in sorted(tallies.items(), key=lambda item: (-item[1].total(), item[0]))
        ]


def _origin(draft: Draft) -> dict[str, object]:
    """What the list of gaps needs to know of a draft that was not sent as it stood."""
    return {"question": draft.question, "was_unanswered": draft.details["reason"] == "not_covered"}


def _settle(records: Records, draft: Draft, status: DraftStatus, actor: str) -> None:
    records.conversations.touch(draft.conversation_id)
    records.audit.add(AuditEntry(actor, f"draft.{status}", draft.id))
    if not records.drafts.settle(draft.id, status):
        raise Conflict(f"This draft has already been {records.drafts.get(draft.id).status}.")
