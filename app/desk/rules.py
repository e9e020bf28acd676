"""Staff's rules by example: escalations and pinned sections. Their examples are masked."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from app.errors import Conflict, Invalid, NotFound
from app.retrieval.manager import IndexManager
from app.storage.audit import AuditEntry
from app.storage.message_rules import MessageRule
from app.storage.store import Store

MAX_RULES, MAX_EXAMPLES = 500, 50


@dataclass
class RuleService:
    store: Store
    indexes: IndexManager
    mask: Callable[[Sequence[str]], list[str]]
    current: tuple[MessageRule, ...] = ()
    _seen: int = -1
    _refreshing: threading.Lock = field(default_factory=threading.Lock)

    def refresh(self) -> None:
        with self._refreshing, self.store.reading() as records:
            if (number := records.rule_changes.number()) != self._seen:
                self.current, self._seen = tuple(records.rules.all()), number

    def listed(self, are_pins: bool) -> list[MessageRule]:
        self.refresh()
        return [rule for rule in self.current if bool(rule.document) == are_pins]

    def is_in_force(self, rule: MessageRule) -> bool:
        return not rule.document or bool(self.indexes.current().sections.named(rule.document, rule.label))

    def save(self, rule: MessageRule, actor: str, replaces: bool = False) -> MessageRule:
        """One with another's label or section adds its examples to that."""
        if not self.is_in_force(rule):
            raise Invalid(f"Customers have no section called “{rule.label}” in {rule.document}.")
        examples, exceptions = self.mask(rule.examples), self.mask(rule.exceptions)
        with self.store.writing() as records:
            records.rule_changes.bump()
            if replaces and _kind(records.rules.remove(rule.id)) != _kind(rule):
                raise NotFound("No rule of this kind has this id.")
            others = records.rules.all()
            if same := next((one for one in others if _target(one) == _target(rule)), None):
                if replaces:
                    raise Conflict(f"Another rule is called “{same.label}”.")
                records.rules.remove(same.id)
                examples, exceptions = [*same.examples, *examples], [*same.exceptions, *exceptions]
                if len(set(examples)) > MAX_EXAMPLES:
                    raise Conflict(
                        f"A rule can have {MAX_EXAMPLES} examples. Take some out of “{same.label}”."
                    )
                rule = replace(rule, id=same.id, label=same.label, priority=max(same.priority, rule.priority))
            elif len(others) >= MAX_RULES:
                raise Conflict(f"There can be {MAX_RULES} rules. Delete one first.")
            kept = tuple(one for one in dict.fromkeys(exceptions) if one not in examples)
            records.rules.add(rule := replace(rule, examples=tuple(dict.fromkeys(examples)), exceptions=kept))
            records.audit.add(AuditEntry(actor, f"{_kind(rule)}.saved", rule.id, rule.label))
        self.refresh()
        return rule

    def delete(self, rule_id: str, actor: str) -> None:
        with self.store.writing() as records:
            records.rule_changes.bump()
            rule = records.rules.remove(rule_id)
            records.audit.add(AuditEntry(actor, f"{_kind(rule)}.deleted", rule.id, rule.label))
        self.refresh()


def _kind(rule: MessageRule) -> str:
    return "pin" if rule.document else "escalation"


def _target(rule: MessageRule) -> tuple[str | None, str]:
    return rule.document, rule.label.casefold()
