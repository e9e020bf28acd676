"""Each message's place in its conversation's queue, across replicas."""

from collections.abc import Collection
from datetime import timedelta

from app.domain.values import now
from app.storage.conversations import Conversations
from app.storage.repository import Repository
from app.storage.tables import places

# A replica renews its places every second, so a dead one holds a conversation up for this long.
_LEASE = timedelta(seconds=6)


class TurnQueue(Repository):
    def take(self, conversation_id: str) -> int:
        Conversations(self._connection).touch(conversation_id)
        insert = places.insert().values(conversation_id=conversation_id, expires_at=now() + _LEASE)
        return int(self._connection.scalars(insert.returning(places.c.position)).one())

    def is_first(self, conversation_id: str, position: int) -> bool:
        ahead = places.c.conversation_id == conversation_id, places.c.position < position
        return not self._exists(*ahead, places.c.expires_at > now())

    def renew(self, positions: Collection[int]) -> None:
        own = places.update().where(places.c.position.in_(positions))
        self._connection.execute(own.values(expires_at=now() + _LEASE))

    def forget_expired(self) -> None:
        self._connection.execute(places.delete().where(places.c.expires_at <= now() - 100 * _LEASE))

    def leave(self, position: int) -> None:
        self._connection.execute(places.delete().where(places.c.position == position))
