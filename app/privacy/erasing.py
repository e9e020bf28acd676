"""What an erasure does to the database, and the record from which it can be done again."""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from app.auth.staff import OPERATOR
from app.domain.values import digest
from app.guards.details import Kind, find_details
from app.outbox.notifier import Notifier
from app.privacy.ownership import CustomerConversations, conversations_of, whole_address
from app.storage.audit import AuditEntry, LogEntry
from app.storage.personal import customer_mark
from app.storage.store import Records, Store

ADDRESS_REMOVED = "[address removed]"
_ENTRY = TypeAdapter(LogEntry)


class Erasure(BaseModel):
    conversations: int
    spared: list[str] = Field(description="Others' conversations. The address has been redacted in them.")


@dataclass(frozen=True)
class ErasureTransaction:
    records: Records
    actor: str
    # None for a database that no server is using.
    notifier: Notifier | None = None

    def conversation(self, conversation_id: str) -> None:
        self.remove(conversation_id)
        self.records.erasure_log.add(LogEntry("conversation", digest(conversation_id)))

    def customer(self, email: str, found: CustomerConversations) -> Erasure:
        own, spared = (self.records.conversations.existing([*ids]) for ids in (found.own, found.mentioning))
        for conversation_id in own:
            self.conversation(conversation_id)
        self.redact(email, spared)
        self.records.erasure_log.add(LogEntry("customer", customer_mark(email)))
        return Erasure(conversations=len(own), spared=spared)

    def redact(self, email: str, conversation_ids: Iterable[str]) -> None:
        address = whole_address(email)
        for conversation_id in conversation_ids:
            self.records.conversations.touch(conversation_id)
            self.records.redactor.in_conversation(
                conversation_id, lambda text: address.sub(ADDRESS_REMOVED, text)
            )

    def remove(self, conversation_id: str) -> None:
        records, notifier = self.records, self.notifier
        records.conversations.touch(conversation_id)
        ticket = records.tickets.open_in(conversation_id)
        for approval in map(records.approvals.get, records.anonymous.keep_blank_records(conversation_id)):
            records.audit.add(AuditEntry(self.actor, f"{approval.kind}.cancelled", approval.id))
            if notifier:
                notifier.approval(records, approval)
            if notifier and approval.attempts:
                text = f"A conversation was erased while its {approval.noun} {approval.id} was unconfirmed."
                notifier.add_notice(records, f"unconfirmed {approval.id}", f"{text} It may have been made.")
        if notifier and ticket:
            notifier.ticket(records, "ticket.resolved", records.tickets.get(ticket.id))
        records.conversations.delete(conversation_id)


def apply_again(records: Records, entries: Iterable[LogEntry]) -> int:
    """Do what a copy of the log holds and this database has not done. Gives the conversations erased."""
    known = set(records.erasure_log.entries())
    if not (missed := [entry for entry in dict.fromkeys(entries) if entry not in known]):
        return 0
    records.erasures.bump()
    erasing = ErasureTransaction(records, OPERATOR)
    digests = {entry.digest for entry in missed}
    older = records.conversations.started_before(max(entry.created_at for entry in missed))
    to_erase = {key for key in older if digest(key) in digests}
    addresses = _addresses(records, digests)
    for entry in missed:
        records.erasure_log.add(entry)
        if entry.kind == "key":
            records.keys.revoke(entry.digest)
        elif entry.kind == "customer":
            # The backup may hold some that had expired by then. Any begun since are theirs to keep.
            earlier = set(records.conversations.started_before(entry.created_at))
            to_erase |= earlier.intersection(records.personal.signed_in(entry.digest))
            if email := addresses.get(entry.digest):
                found = conversations_of(records, email)
                to_erase |= earlier.intersection(found.own)
                erasing.redact(email, earlier.intersection(found.mentioning))
    for conversation_id in to_erase:
        erasing.remove(conversation_id)
    records.audit.add(AuditEntry(OPERATOR, "erasures.repeated", detail=f"{len(to_erase)} conversations"))
    return len(to_erase)


def _addresses(records: Records, marks: Collection[str]) -> dict[str, str]:
    """Those in the database that have one of these digests."""
    typed = (
        content[detail.start : detail.end].lstrip("'`*")
        for *_, content in records.personal.messages_holding("@")
        for detail in find_details(content)
        if detail.kind is Kind.EMAIL
    )
    marked = {customer_mark(address): address for address in (*typed, *records.personal.addresses())}
    return {mark: address for mark, address in marked.items() if mark in marks}


@dataclass(frozen=True)
class ErasureRecord:
    """A copy of the erasure log in the data folder, where it outlasts the database."""

    path: Path

    def entries(self) -> list[LogEntry]:
        found = []
        for line in self.path.read_text("utf-8-sig", "replace").splitlines() if self.path.is_file() else []:
            with suppress(ValidationError):  # A crash can leave half a line, which is then written again.
                found.append(_ENTRY.validate_json(line))
        return found

    def update(self, store: Store) -> None:
        """It only grows, so that a database from an old backup cannot shorten it."""
        with store.reading() as records:
            entries = records.erasure_log.entries()
        known = set(self.entries())
        if lines := [b"\n" + _ENTRY.dump_json(entry) for entry in entries if entry not in known]:
            self.path.touch(mode=0o600)
            with self.path.open("ab") as file:
                file.write(b"".join(lines))
                file.flush()
                os.fsync(file.fileno())
