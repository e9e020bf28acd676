"""Everything that is stored about a conversation or a customer."""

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


def export_conversation(store: Store, conversation_id: str, actor: str) -> ConversationExport:
    store.require_conversation(conversation_id)
    return _export(store, {conversation_id: None}, AuditEntry(actor, "conversation.exported"))[0]


def export_customer(store: Store, email: str, actor: str) -> CustomerExport:
    with store.reading() as records:
        found = conversations_of(records, email)
    entry = AuditEntry(actor, "customer.exported", detail=f"{len(found.own)} conversations")
    return CustomerExport(items=_export(store, {**found.own}, entry), mentions=len(found.mentioning))


def _export(store: Store, found: dict[str, Link | None], entry: AuditEntry) -> list[ConversationExport]:
    with store.writing() as records:
        records.audit.add(entry)
    with store.reading() as records:
        return [
            ConversationExport(conversation_id=key, found_by=link, records=records.personal.rows(key))
            for key, link in found.items()
        ]
