"""Rules by example: messages like these go to a person, or get this section."""

from dataclasses import dataclass, field
from datetime import datetime

from app.domain.values import new_id, now
from app.errors import NotFound
from app.storage.repository import Repository
from app.storage.tables import message_rules


@dataclass(frozen=True)
class MessageRule:
    examples: tuple[str, ...]
    # An escalation's label, or the heading of the pinned section.
    label: str
    priority: int = 0
    # Set if it pins a section.
    document: str | None = None
    # Messages that it is not for.
    exceptions: tuple[str, ...] = ()
    id: str = field(default_factory=new_id)
    changed_at: datetime = field(default_factory=now)


class MessageRules(Repository):
    def all(self) -> list[MessageRule]:
        return self._load(MessageRule, message_rules.select().order_by(message_rules.c.label))

    def add(self, rule: MessageRule) -> None:
        self._insert(message_rules, rule)

    def remove(self, rule_id: str) -> MessageRule:
        if not (found := self._load(MessageRule, message_rules.select().filter_by(id=rule_id))):
            raise NotFound("No rule has this id.")
        self._connection.execute(message_rules.delete().filter_by(id=rule_id))
        return found[0]
