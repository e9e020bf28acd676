"""Erases conversations: on request, for one customer, and when their time is up."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from anyio import to_thread
from pydantic import BaseModel, Field

from app.desk.notifier import Notifier
from app.storage.audit import ASSISTANT, AuditEntry
from app.storage.store import Records, Store
from app.storage.values import now

GRACE_AFTER_AN_UPGRADE = timedelta(days=14)
_BATCH = 100


class Erasure(BaseModel):
    conversations: int
    spared: list[str] = Field(description="Other customers' conversations that only mention the address.")


@dataclass
class Eraser:
    store: Store
    retention: timedelta | None
    # The operator chose the period, and did not just get it with an upgrade.
    is_chosen: bool
    # Empties this process's caches.
    forget: Callable[[], None]
    notifier: Notifier
    _erasures_seen: int | None = None

    async def erase_conversation(self, conversation_id: str, actor: str) -> None:
        await to_thread.run_sync(self._erase_conversation, conversation_id, actor)
        await self.catch_up()

    async def erase_customer(self, email: str, actor: str) -> Erasure:
        erased = await to_thread.run_sync(self._erase_customer, email, actor)
        await self.catch_up()
        return erased

    async def enforce_retention(self) -> None:
        while await to_thread.run_sync(self._erase_expired):  # noqa: ASYNC110
            await asyncio.sleep(0.1)  # SQLite has one writer, and customers need it too.

    async def catch_up(self) -> None:
        """After an erasure by any replica, or one that a crash cut short, clear caches and the log."""
        if (erasures := await to_thread.run_sync(self._erasures)) != self._erasures_seen:
            self.forget()
            if await to_thread.run_sync(self.store.truncate_wal):
                self._erasures_seen = erasures

    def _erasures(self) -> int:
        with self.store.reading() as records:
            return records.erasures.number()

    def _erase_conversation(self, conversation_id: str, actor: str) -> None:
        with self.store.writing() as records:
            records.erasures.bump()
            self._erase(records, conversation_id, actor)
            records.audit.add(AuditEntry(actor, "conversation.erased"))

    def _erase_customer(self, email: str, actor: str) -> Erasure:
        with self.store.reading() as records:
            found = records.personal.conversations_of(email)
            spared = [
                key
                for key, link in found.items()
                if link == "mention" and records.personal.is_anothers(key, email)
            ]
        with self.store.writing() as records:
            records.erasures.bump()
            for conversation_id in (
                own := records.conversations.existing([key for key in found if key not in spared])
            ):
                self._erase(records, conversation_id, actor)
            records.audit.add(AuditEntry(actor, "customer.erased", detail=f"{len(own)} conversations"))
        return Erasure(conversations=len(own), spared=spared)

    def _erase_expired(self) -> bool:
        """Whether there may be more."""
        with self.store.writing() as records:
            records.tallies.forget_ended()
            records.places.forget_expired()
        if not self.retention:
            return False
        cutoff = now() - self.retention
        with self.store.reading() as records:
            expired, upgraded = records.personal.expired(cutoff, _BATCH), records.erasures.note()
        if not expired or (upgraded and self._is_in_grace(datetime.fromisoformat(upgraded))):
            return False
        with self.store.writing() as records:
            records.erasures.bump()
            erased = 0
            for conversation_id in records.conversations.existing(expired):
                records.conversations.touch(conversation_id)
                if records.personal.has_expired(conversation_id, cutoff):  # Unless it has just been resumed.
                    self._erase(records, conversation_id, ASSISTANT)
                    erased += 1
            records.audit.add(AuditEntry(ASSISTANT, "conversations.expired", detail=str(erased)))
        return len(expired) == _BATCH

    def _erase(self, records: Records, conversation_id: str, actor: str) -> None:
        records.conversations.touch(conversation_id)
        ticket = records.tickets.open_in(conversation_id)
        for approval_id, was_sent in records.personal.keep_blank_records(conversation_id).items():
            records.audit.add(AuditEntry(actor, "return.cancelled", approval_id))
            self.notifier.approval(records, records.approvals.get(approval_id))
            if was_sent:
                text = f"A conversation was erased while its return {approval_id} was unconfirmed."
                self.notifier.add_notice(
                    records, f"unconfirmed {approval_id}", f"{text} It may have been made."
                )
        if ticket:
            self.notifier.ticket(records, "ticket.resolved", records.tickets.get(ticket.id))
        records.conversations.delete(conversation_id)

    def _is_in_grace(self, upgraded: datetime) -> bool:
        if self.is_chosen or now() >= (start := upgraded + GRACE_AFTER_AN_UPGRADE):
            return False
        self.notifier.notice(
            f"retention {now().date()}",
            f"From {start.date()}, conversations past the default retention period will be erased. "
            "Set NOVA_RETENTION_DAYS to choose another period, or off.",
        )
        return True
