"""What a customer does with a conversation besides writing in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field

from app.chat.handoff import HandoffPolicy
from app.chat.history import MESSAGES_READ, is_frustrated, language_of, standing_offer
from app.desk.intake import TicketRequest
from app.domain.message import CustomerMessage, ReplyDetails, Role, StoredMessage
from app.domain.reply import Choice, Citation, OrderCard, Outcome, SentReply, Suggestion
from app.locales import Language
from app.retrieval.manager import IndexManager
from app.storage.store import Store


class TranscriptMessage(BaseModel, json_schema_serialization_defaults_required=True):
    id: str
    role: Role
    content: str
    citations: list[Citation] = []
    suggestions: list[Suggestion] = []
    choices: list[Choice] = []
    order: OrderCard | None = None
    created_at: datetime
    outcome: Outcome | None = None
    offers_person: bool = False
    helpful: bool | None = None
    author: str | None = Field(None, description="The member of staff, if they gave a name.")
    idempotency_key: str | None = None
    attachments: list[str] = Field(
        [], description="The names of files that came with it, which are not kept."
    )

    @classmethod
    def of(cls, message: StoredMessage) -> Self:
        if isinstance(message, CustomerMessage):
            more = {"idempotency_key": message.details.key, "attachments": message.details.attachments}
            return cls.model_validate(vars(message) | more)
        return cls.model_validate({**vars(message), **vars(message.details), "helpful": message.is_helpful})


class OpenTicket(BaseModel):
    id: str
    has_email: bool
    with_staff: bool


class Transcript(BaseModel):
    messages: list[TranscriptMessage]
    ticket: OpenTicket | None
    awaiting_approval: bool
    emailed_to: str | None = Field(None, description="Where replies go, if the customer wrote by email.")
    subject: str | None = Field(None, description="That of their latest mail.")
    has_waiting_return: bool = Field(
        description="Or another request. Erasing the conversation would cancel it."
    )


@dataclass(frozen=True)
class ConversationService:
    store: Store
    handoff: HandoffPolicy
    indexes: IndexManager

    def start(self) -> str:
        with self.store.writing() as records:
            return records.conversations.start()

    async def require(self, conversation_id: str) -> None:
        await self.store.read(lambda records: records.conversations.transcript(conversation_id, last=1))

    def read(self, conversation_id: str) -> Transcript:
        with self.store.reading() as records:
            messages = [*map(TranscriptMessage.of, records.conversations.transcript(conversation_id))]
            one = records.tickets.open_in(conversation_id)
            thread = records.threads.of(conversation_id)
            has_return = records.approvals.any_open_in(conversation_id)
            is_waiting = has_return or records.drafts.any_pending_in(conversation_id)
        ticket = (
            OpenTicket(id=one.id, has_email=bool(one.email), with_staff=one.is_with_staff) if one else None
        )
        return Transcript(
            messages=messages,
            ticket=ticket,
            awaiting_approval=is_waiting,
            has_waiting_return=has_return,
            emailed_to=thread.address if thread else None,
            subject=thread.details.get("subject") if thread else None,
        )

    async def revisions(self, ids: Sequence[str]) -> dict[str, int]:
        return await self.store.read(lambda records: records.conversations.revisions(ids))

    def request_person(self, conversation_id: str, email: str | None, language: Language | None) -> SentReply:
        """Pressing the button again changes nothing."""
        with self.store.writing() as records:
            records.conversations.touch(conversation_id)
            transcript = records.conversations.transcript(conversation_id, MESSAGES_READ)
            before = records.tickets.open_in(conversation_id)
            language = language_of(transcript) or language or self.indexes.snapshot.language
            reply, ticket = self.handoff.request_person(records, conversation_id, transcript, email, language)
            is_repeat = before and before.email == ticket.email and transcript
            if is_repeat and (ticket.is_with_staff or not standing_offer(transcript)):
                message_id = transcript[-1].id
            else:
                details = ReplyDetails.of(reply, ticket.id, language, is_notice=True)
                message_id = records.conversations.add(conversation_id, "assistant", reply.answer, details)
        return SentReply(
            **vars(reply), conversation_id=conversation_id, message_id=message_id, ticket_id=ticket.id
        )

    def mark_seen(self, conversation_id: str, message_id: str) -> None:
        with self.store.writing() as records:
            ids = [message.id for message in records.conversations.transcript(conversation_id)]
            records.outbox.withdraw_emails(
                conversation_id, ids[: ids.index(message_id) + 1] if message_id in ids else []
            )

    def rate(self, message_id: str, is_helpful: bool) -> None:
        with self.store.writing() as records:
            conversation_id = records.replies.get(message_id).reply.conversation_id
            records.conversations.touch(conversation_id)
            records.conversations.update_message(message_id, is_helpful=is_helpful)
            ticket = records.tickets.open_in(conversation_id)
            if ticket and is_frustrated(records.conversations.transcript(conversation_id, MESSAGES_READ)):
                self.handoff.intake.raise_to(
                    records, ticket, TicketRequest(ticket.reason, "", ticket.language, True)
                )
