"""Replies that staff keep, to put into tickets."""

from dataclasses import dataclass

from app.errors import Conflict
from app.storage.audit import AuditEntry
from app.storage.saved_replies import SavedReply
from app.storage.store import Store

MAX_SAVED_REPLIES = 500


@dataclass(frozen=True)
class SavedReplyService:
    store: Store

    def all(self) -> list[SavedReply]:
        with self.store.reading() as records:
            return records.saved_replies.all()

    def save(self, reply: SavedReply, actor: str, replaces: bool = False) -> SavedReply:
        with self.store.writing() as records:
            if replaces:
                records.saved_replies.remove(reply.id)
            titles = [one.title.casefold() for one in records.saved_replies.all()]
            if reply.title.casefold() in titles:
                raise Conflict("Another saved reply has this title.")
            if len(titles) >= MAX_SAVED_REPLIES:
                raise Conflict(f"There can be {MAX_SAVED_REPLIES} saved replies. Delete one first.")
            records.saved_replies.add(reply)
            records.audit.add(AuditEntry(actor, "saved_reply.saved", reply.id))
        return reply

    def delete(self, reply_id: str, actor: str) -> None:
        with self.store.writing() as records:
            records.saved_replies.remove(reply_id)
            records.audit.add(AuditEntry(actor, "saved_reply.deleted", reply_id))
