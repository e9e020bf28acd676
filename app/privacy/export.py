"""Everything that is stored about a conversation or a customer."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from app.privacy.ownership import conversations_of
from app.storage.audit import AuditEntry
from app.storage.personal import Link
from app.storage.store import Store


class ConversationExport(BaseModel):
    conversation_id: str
    found_by: Link | None = Field(
        description="`mention`: a guest gave the address as their own, with no proof."
    )
    records: dict[str, list[dict[str, Any]]] = Field(description="Every stored row, by table.")


class CustomerExport(BaseModel):
    items: list[ConversationExport]
    next: None = None
    mentions: int = Field(description="Others' conversations that name the address. They are left out.")


class FoundConversation(BaseModel):
    conversation_id: str
    found_by: Link
    opening: str


class CustomerLookup(BaseModel):
    items: list[FoundConversation]
    mentions: int


@dataclass(frozen=True)
class Exporter:
    store: Store

    def conversation(self, conversation_id: str, actor: str) -> ConversationExport:
        with self.store.reading() as records:
            records.conversations.transcript(conversation_id, last=1)  # It must exist.
        return self._export({conversation_id: None}, AuditEntry(actor, "conversation.exported"))[0]

    def look_up(self, email: str, actor: str) -> CustomerLookup:
        with self.store.reading() as records:
            found = conversations_of(records, email)
            openings = {key: records.conversations.transcript(key)[:1] for key in found.own}
        items = [
            FoundConversation(
                conversation_id=key, found_by=link, opening="".join(m.content for m in openings[key])
            )
            for key, link in found.own.items()
        ]
        with self.store.writing() as records:
            records.audit.add(AuditEntry(actor, "customer.looked_up", detail=f"{len(items)} conversations"))
        return CustomerLookup(items=items, mentions=len(found.mentioning))

    def customer(self, email: str, actor: str) -> CustomerExport:
        with self.store.reading() as records:
            found = conversations_of(records, email)
        entry = AuditEntry(actor, "customer.exported", detail=f"{len(found.own)} conversations")
        return CustomerExport(items=self._export({**found.own}, entry), mentions=len(found.mentioning))

    def _export(self, found: dict[str, Link | None], entry: AuditEntry) -> list[ConversationExport]:
        with self.store.writing() as records:
            records.audit.add(entry)
        with self.store.reading() as records:
            return [
                ConversationExport(conversation_id=key, found_by=link, records=records.personal.rows(key))
                for key, link in found.items()
            ]
