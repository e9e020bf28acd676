"""Replies that staff keep, to put into tickets."""

from dataclasses import dataclass, field

from app.domain.values import new_id
from app.errors import NotFound
from app.storage.repository import Repository
from app.storage.tables import saved_replies


@dataclass(frozen=True)
class SavedReply:
    title: str
    text: str
    id: str = field(default_factory=new_id)


class SavedReplies(Repository):
    def all(self) -> list[SavedReply]:
        return self._load(SavedReply, saved_replies.select().order_by(saved_replies.c.title))

    def add(self, reply: SavedReply) -> None:
        self._insert(saved_replies, reply)

    def remove(self, reply_id: str) -> None:
        if not self._connection.execute(saved_replies.delete().filter_by(id=reply_id)).rowcount:
            raise NotFound("No saved reply has this id.")
