"""Staff's own keys, kept as digests. They are long and random, so a slow hash would add nothing."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.domain.values import digest, now
from app.storage.tables import Repository, staff_keys

_IS_LIVE = staff_keys.c.revoked_at.is_(None)


@dataclass(frozen=True)
class StaffKey:
    name: str
    created_at: datetime
    revoked_at: datetime | None


class Keys(Repository):
    def add(self, name: str, key: str) -> None:
        self._connection.execute(staff_keys.insert().values(digest=digest(key), name=name, created_at=now()))

    def holder(self, key: str) -> str | None:
        query = sa.select(staff_keys.c.name).where(staff_keys.c.digest == digest(key), _IS_LIVE)
        name: str | None = self._connection.scalar(query)
        return name

    def all(self) -> list[StaffKey]:
        query = sa.select(staff_keys.c.name, staff_keys.c.created_at, staff_keys.c.revoked_at)
        return [StaffKey(*row) for row in self._connection.execute(query.order_by(staff_keys.c.created_at))]

    def digest_of(self, name: str) -> str:
        query = sa.select(staff_keys.c.digest).where(staff_keys.c.name == name, _IS_LIVE)
        return str(self._connection.scalars(query).one())

    def revoke(self, key_digest: str) -> None:
        self._connection.execute(
            staff_keys.update().where(staff_keys.c.digest == key_digest, _IS_LIVE).values(revoked_at=now())
        )
