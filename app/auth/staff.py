"""Members of staff, and their keys."""

import re
import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.domain.values import digest
from app.errors import Forbidden, SetupError
from app.language.words import tidy, without_accents
from app.storage.keys import StaffKey, StaffRole
from app.storage.store import Records, Store

# The name under which replicas keep the key that they generate.
SHARED = "shared"
OPERATOR = "operator"
MAX_NAME, _MAX_GIVEN_NAME = 60, 80


@dataclass(frozen=True)
class StaffMember:
    name: str | None = None
    # Otherwise the name is only what they say it is.
    has_own_key: bool = False
    role: StaffRole = StaffRole.ADMIN

    def require(self, role: StaffRole) -> None:
        if not self.role.includes(role):
            raise Forbidden(f"This needs the role {role}, and yours is {self.role}.")

    @property
    def actor(self) -> str:
        shared = f"{(self.name or 'Staff')[:MAX_NAME]} (shared key)"
        return self.name if self.name and self.has_own_key else shared


@dataclass(frozen=True)
class Authenticator:
    store: Store
    shared_key: str | None = field(repr=False)
    # The one that replicas generate and keep in the database stops working once a key is set.
    accepts_generated_key: bool

    async def holder(self, key: str) -> StaffMember | None:
        if self.shared_key and secrets.compare_digest(key.encode(), self.shared_key.encode()):
            return StaffMember()
        # Asked every time, so that a revoked key stops working at once.
        holder = await self.store.read(lambda records: records.keys.holder(key))
        if holder and holder.name == SHARED:
            return StaffMember() if self.accepts_generated_key else None
        return StaffMember(holder.name, has_own_key=True, role=holder.role) if holder else None

    def acting_as(self, member: StaffMember, name: str | None) -> StaffMember:
        """With the shared key one gives one's own name, which must not be that of a colleague with a key."""
        name = "".join(filter(str.isprintable, tidy(name or "")))[:_MAX_GIVEN_NAME]
        if member.has_own_key or not name:
            return member
        with self.store.reading() as records:
            if holder := holder_called(records, name):
                raise Forbidden(f"{holder.name} has a key of their own. Use that key, or another name.")
        return replace(member, name=name)


def holder_called(records: Records, name: str) -> StaffKey | None:
    """Letter case, accents and spacing do not tell two people apart."""

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", without_accents(tidy(text)).casefold()) or text

    alike = (key for key in records.keys.all() if not key.revoked_at and letters(key.name) == letters(name))
    return min(alike, key=lambda key: key.name != name, default=None)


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
        records.keys.add(StaffKey(digest(key), SHARED))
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
