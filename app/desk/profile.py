"""Keeps the shop's profile in step with what staff choose in the console, on every replica."""

import threading
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from app.domain.profile import ShopProfile
from app.errors import Conflict
from app.storage.audit import AuditEntry
from app.storage.store import Store

_SHOWN_CHARACTERS = 200


class LiveProfile:
    def __init__(self, store: Store, configured: ShopProfile, locked: Collection[str]) -> None:
        """`locked` names those that the environment sets."""
        self._store, self._configured, self.locked = store, configured, locked
        self._seen, self._refreshing = -1, threading.Lock()
        self.current, self.chosen = configured, dict[str, Any]()
        self.refresh()

    def __call__(self) -> ShopProfile:
        return self.current

    def refresh(self) -> None:
        with self._refreshing, self._store.reading() as records:
            if (number := records.setting_changes.number()) != self._seen:
                self.chosen = {k: v for k, v in records.settings.all().items() if k not in self.locked}
                self.current, self._seen = replace(self._configured, **self.chosen), number

    def change(self, values: Mapping[str, Any], actor: str) -> None:
        if name := next((name for name in values if name in self.locked), None):
            raise Conflict(f"NOVA_{name.upper()} is set in the environment, which wins. Unset it first.")
        with self._store.writing() as records:
            records.setting_changes.bump()
            before = records.settings.all()
            for name, value in values.items():
                if value != before.get(name):
                    records.settings.put(name, value)
                    old, new = (_shown(one) for one in (before.get(name), value))
                    records.audit.add(AuditEntry(actor, "setting.changed", name, f"{old} to {new}"))
        self.refresh()


def _shown(value: object) -> str:
    return "the default" if value is None else f"“{str(value)[:_SHOWN_CHARACTERS]}”"
