"""Each message's place in its conversation's line, across replicas."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from app.storage.tables import places
from app.storage.values import now

# A replica renews its places every second, so a dead one holds a conversation up for this long.
_LEASE = timedelta(seconds=6)


@dataclass(frozen=True)
class Places:
    _connection: sa.Connection

    def take(self, conversation_id: str) -> int:
        insert = places.insert().values(conversation_id=conversation_id, expires_at=now() + _LEASE)
        return int(self._connection.scalars(insert.returning(places.c.position)).one())

    def is_first(self, conversation_id: str, position: int) -> bool:
        ahead = (
            places.c.conversation_id == conversation_id,
            places.c.position < position,
            places.c.expires_at > now(),
        )
        return not self._connection.scalar(sa.exists().where(*ahead).select())

    def renew(self, positions: Collection[int]) -> None:
        own = places.update().where(places.c.position.in_(positions))
        self._connection.execute(own.values(expires_at=now() + _LEASE))

    def forget_expired(self) -> None:
        self._connection.execute(places.delete().where(places.c.expires_at <= now() - 100 * _LEASE))

    def leave(self, position: int) -> None:
        self._connection.execute(places.delete().where(places.c.position == position))
