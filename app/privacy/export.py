"""Everything that is stored about a conversation or a customer."""

from typing import Any

from pydantic import BaseModel, Field

from app.storage.audit import AuditEntry
from app.storage.personal import Link
from app.storage.store import Store


class ConversationExport(BaseModel):
    conversation_id: str
    found_by: Link | None = Field(
        description="Anybody can type an address, so check a `mention` before sending it."
    )
    records: dict[str, list[dict[str, Any]]] = Field(description="Every stored row, by table.")


def export_conversation(store: Store, conversation_id: str, actor: str) -> ConversationExport:
    store.require_conversation(conversation_id)
    return _export(store, {conversation_id: None}, AuditEntry(actor, "conversation.exported"))[0]


def export_customer(store: Store, email: str, actor: str) -> list[ConversationExport]:
    with store.reading() as records:
        found = records.personal.conversations_of(email)
    return _export(
        store, {**found}, AuditEntry(actor, "customer.exported", detail=f"{len(found)} conversations")
    )


def _export(store: Store, found: dict[str, Link | None], entry: AuditEntry) -> list[ConversationExport]:
    with store.writing() as records:
        records.audit.add(entry)
    with store.reading() as records:
        return [
            ConversationExport(conversation_id=key, found_by=link, records=records.personal.rows(key))
            for key, link in found.items()
        ]
