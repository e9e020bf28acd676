"""Erases conversations: on request, for one customer, and when their time is up."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from anyio import to_thread

from app.domain.values import now
from app.outbox.notifier import Notifier
from app.privacy.erasing import Erasure, ErasureRecord, ErasureTransaction, apply_again
from app.privacy.ownership import conversations_of
from app.storage.audit import ASSISTANT, AuditEntry
from app.storage.store import Store

_BATCH = 100
_REPEATS_KNOWN = timedelta(30)


@dataclass
class Eraser:
    store: Store
    retention: timedelta | None
    # Empties this process's caches.
    forget: Callable[[], None]
    notifier: Notifier
    record: ErasureRecord
    _erasures_seen: int | None = None

    def start(self) -> None:
        """The database may have been put back from a copy, by any means, since the record was written."""
        with self.store.writing() as records:
            apply_again(records, self.record.entries())
            records.erasure_record.set_note(str(self.record.path.resolve()))
        self._keep_record()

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
        if (
            erasures := await self.store.read(lambda records: records.erasures.number())
        ) != self._erasures_seen:
            self.forget()
            await to_thread.run_sync(self._keep_record)
            if await to_thread.run_sync(self.store.purge_erased):
                self._erasures_seen = erasures

    def _keep_record(self) -> None:
        try:
            self.record.update(self.store)
        except OSError as error:
            text = (
                f"{self.record.path} cannot be written ({error.strerror}), so a restore could undo erasures."
            )
            self.notifier.notice(f"erasure record {now().date()}", text)

    def _erase_conversation(self, conversation_id: str, actor: str) -> None:
        with self.store.writing() as records:
            records.erasures.bump()
            ErasureTransaction(records, actor, self.notifier).conversation(conversation_id)
            records.audit.add(AuditEntry(actor, "conversation.erased"))

    def _erase_customer(self, email: str, actor: str) -> Erasure:
        with self.store.reading() as records:
            found = conversations_of(records, email)
        with self.store.writing() as records:
            records.erasures.bump()
            erased = ErasureTransaction(records, actor, self.notifier).customer(email, found)
            records.audit.add(
                AuditEntry(actor, "customer.erased", detail=f"{erased.conversations} conversations")
            )
        return erased

    def _erase_expired(self) -> bool:
        """Whether there may be more."""
        with self.store.writing() as records:
            records.rate_counters.forget_ended()
            records.turn_queue.forget_expired()
            records.inbound.forget_before(now() - _REPEATS_KNOWN)
        if not self.retention:
            return False
        cutoff = now() - self.retention
        with self.store.reading() as records:
            expired = records.personal.expired(cutoff, _BATCH)
        if not expired:
            return False
        with self.store.writing() as records:
            records.erasures.bump()
            erased = 0
            for conversation_id in records.conversations.existing(expired):
                records.conversations.touch(conversation_id)
                if records.personal.has_expired(conversation_id, cutoff):  # Unless it has just been resumed.
                    records.anonymous.keep_eval_cases(conversation_id)
                    ErasureTransaction(records, ASSISTANT, self.notifier).remove(conversation_id)
                    erased += 1
            records.audit.add(AuditEntry(ASSISTANT, "conversations.expired", detail=str(erased)))
        return len(expired) == _BATCH
