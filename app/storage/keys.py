"""Staff's own keys and sessions, kept as digests. They are long and random, so a slow hash adds nothing."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from app.domain.values import digest, now
from app.storage.repository import Repository
from app.storage.tables import staff_keys, staff_sessions

_IS_LIVE = staff_keys.c.revoked_at.is_(None)


class StaffRole(StrEnum):
    """Each may do all that those before it may."""

    AGENT = "agent"
    EDITOR = "editor"
    ADMIN = "admin"

    def includes(self, other: "StaffRole") -> bool:
        return [*StaffRole].index(self) >= [*StaffRole].index(other)


@dataclass(frozen=True)
class StaffKey:
    digest: str
    name: str
    role: StaffRole = StaffRole.ADMIN
    email: str | None = None
    subject: str | None = None
    created_at: datetime = field(default_factory=now)
    revoked_at: datetime | None = None


class Keys(Repository):
    def add(self, key: StaffKey) -> None:
        self._insert(staff_keys, key)

    def holder(self, secret: str) -> StaffKey | None:
        """Of a key, or of a session."""
        in_session = sa.select(staff_sessions.c.key_digest).where(
            staff_sessions.c.digest == digest(secret), staff_sessions.c.expires_at > now()
        )
        is_theirs = (staff_keys.c.digest == digest(secret)) | staff_keys.c.digest.in_(in_session)
        return next(iter(self._load(StaffKey, staff_keys.select().where(is_theirs, _IS_LIVE))), None)

    def all(self) -> list[StaffKey]:
        return self._load(StaffKey, staff_keys.select().order_by(staff_keys.c.created_at))

    def update(self, key_digest: str, **changes: Any) -> None:
        self._connection.execute(
            staff_keys.update().where(staff_keys.c.digest == key_digest, _IS_LIVE).values(changes)
        )

    def revoke(self, key_digest: str) -> None:
        self.update(key_digest, revoked_at=now())

    def start_session(self, key: StaffKey, secret: str, expires_at: datetime) -> None:
        self._connection.execute(staff_sessions.delete().where(staff_sessions.c.expires_at <= now()))
        values = {"digest": digest(secret), "key_digest": key.digest, "expires_at": expires_at}
        self._connection.execute(staff_sessions.insert().values(values))

    def end_session(self, secret: str) -> None:
        self._connection.execute(staff_sessions.delete().where(staff_sessions.c.digest == digest(secret)))
