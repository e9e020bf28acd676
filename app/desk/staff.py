"""Members of staff, and their keys."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from app.errors import Conflict, Invalid, NotFound, SetupError
from app.language.words import tidy
from app.storage.audit import ASSISTANT, CUSTOMER, AuditEntry
from app.storage.store import Store

# The name under which replicas keep the key that they generate.
SHARED = "shared"
OPERATOR = "operator"
_MAX_NAME = 60


@dataclass(frozen=True)
class Member:
    name: str | None = None
    # Otherwise the name is only what they say it is.
    has_own_key: bool = False

    @property
    def actor(self) -> str:
        return (
            self.name
            if self.name and self.has_own_key
            else f"{(self.name or 'Staff')[:_MAX_NAME]} (shared key)"
        )

    def calling_themselves(self, name: str | None) -> "Member":
        return self if self.has_own_key or not name else replace(self, name=name)


def issue_key(store: Store, name: str) -> str:
    name, key = tidy(name), secrets.token_urlsafe(32)
    if not (0 < len(name) <= _MAX_NAME and name.isprintable()) or name.lower() in (
        SHARED,
        OPERATOR,
        CUSTOMER,
        ASSISTANT,
    ):
        raise Invalid(f"Give the key a person's name, of up to {_MAX_NAME} characters.")
    with store.writing() as records:
        if any(
            other.name.casefold() == name.casefold() and not other.revoked_at for other in records.keys.all()
        ):
            raise Conflict(f"{name} has a key already. Revoke it first.")
        records.keys.add(name, key)
        records.audit.add(AuditEntry(OPERATOR, "key.issued", name))
    return key


def revoke_key(store: Store, name: str) -> None:
    with store.writing() as records:
        live = [
            key.name
            for key in records.keys.all()
            if key.name.casefold() == tidy(name).casefold() and not key.revoked_at
        ]
        if not live:
            raise NotFound(f"Nobody called {name} has a key.")
        records.keys.revoke(live[0])
        records.audit.add(AuditEntry(OPERATOR, "key.revoked", live[0]))


def generated_key(store: Store, data: Path) -> tuple[str | None, str | None]:
    """The shared key that this process must accept by itself, and the key if it has just been made."""
    if not store.is_shared:
        key, is_new = _kept_in(data / "staff.key")
        return key, key if is_new else None
    # The first replica puts its key in the database, where all of them find it.
    with store.writing() as records:
        if records.first_key.bump() > 1:
            return None, None
        key, is_new = _kept_in(data / "staff.key")
        records.keys.add(SHARED, key)
    return None, key if is_new else None


def _kept_in(path: Path) -> tuple[str, bool]:
    try:
        if path.exists() and (key := path.read_text("utf-8-sig").strip()):
            return key, False
        key = secrets.token_urlsafe(32)
        path.touch(mode=0o600)
        path.write_text(f"{key}\n")
    except (OSError, UnicodeDecodeError) as error:
        raise SetupError(f"The staff key file {path} cannot be used: {error}") from None
    return key, True
