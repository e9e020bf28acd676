"""Who is on the staff: adding them, their roles, their sessions, and taking their access away."""

import secrets
from dataclasses import dataclass, replace
from datetime import timedelta

from app.auth.staff import MAX_NAME, OPERATOR, SHARED, holder_called
from app.domain.values import digest, now
from app.errors import Conflict, Forbidden, Invalid, NotFound
from app.language.words import tidy
from app.storage.audit import ASSISTANT, CUSTOMER, AuditEntry, LogEntry
from app.storage.keys import StaffKey, StaffRole
from app.storage.store import Records, Store

_SESSION = timedelta(hours=12)


@dataclass(frozen=True)
class StaffDirectory:
    store: Store

    def members(self) -> list[StaffKey]:
        with self.store.reading() as records:
            return [key for key in records.keys.all() if not key.revoked_at and key.name != SHARED]

    def add(self, name: str, role: StaffRole, email: str | None = None, actor: str = OPERATOR) -> str | None:
        """Gives their key. One with an address gets none, so leaving the identity provider locks them out."""
        name, key, email = tidy(name), secrets.token_urlsafe(32), email and email.lower()
        is_reserved = name.lower() in (SHARED, OPERATOR, CUSTOMER, ASSISTANT)
        if is_reserved or not (0 < len(name) <= MAX_NAME and name.isprintable()):
            raise Invalid(f"Give the key a person's name, of up to {MAX_NAME} characters.")
        with self.store.writing() as records:
            records.first_key.lock()
            if holder := holder_called(records, name):
                raise Conflict(f"{holder.name} has a key already. Revoke it first.")
            if email and (holder := _holder_at(records, email)):
                raise Conflict(f"{holder.name} has this address already.")
            records.keys.add(StaffKey(digest(key), name, role, email))
            records.audit.add(AuditEntry(actor, "key.issued", name, role))
        return None if email else key

    def change_role(self, name: str, role: StaffRole, actor: str) -> StaffKey:
        with self.store.writing() as records:
            holder = _another(records, name, actor)
            records.keys.update(holder.digest, role=role)
            records.audit.add(AuditEntry(actor, "key.role_changed", holder.name, f"{holder.role} to {role}"))
        return replace(holder, role=role)

    def revoke(self, name: str, actor: str = OPERATOR) -> None:
        with self.store.writing() as records:
            holder = _another(records, name, actor)
            records.keys.revoke(holder.digest)
            records.erasure_log.add(LogEntry("key", holder.digest))
            records.erasures.bump()
            records.audit.add(AuditEntry(actor, "key.revoked", holder.name))

    def start_session(self, email: str, subject: str) -> str:
        """For somebody whom the identity provider has vouched for. Gives what stands in for a key."""
        secret = secrets.token_urlsafe(32)
        with self.store.writing() as records:
            if not (holder := _holder_at(records, email.lower())):
                raise Forbidden(f"{email} is not on the staff. Ask an admin to add you.")
            # An address can pass to somebody else, but the provider's own id cannot.
            if holder.subject not in (None, subject):
                raise Forbidden(f"{email} first signed in from another account. Ask an admin for help.")
            records.keys.update(holder.digest, subject=subject)
            records.keys.start_session(holder, secret, now() + _SESSION)
            records.audit.add(AuditEntry(holder.name, "key.signed_in", holder.name))
        return secret

    def end_session(self, secret: str) -> None:
        with self.store.writing() as records:
            records.keys.end_session(secret)


def _holder_at(records: Records, email: str) -> StaffKey | None:
    return next((key for key in records.keys.all() if key.email == email and not key.revoked_at), None)


def _another(records: Records, name: str, actor: str) -> StaffKey:
    """Nobody changes their own access, so an admin always remains."""
    holder = holder_called(records, name)
    if not holder or (holder.name == SHARED and actor != OPERATOR):
        raise NotFound(f"Nobody called {name} has a key.")
    if holder.name == actor:
        raise Conflict("Ask another admin to change your own access.")
    return holder
