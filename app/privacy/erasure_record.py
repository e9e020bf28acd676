"""A copy of the erasure log in the data folder, where it outlasts the database."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from app.storage.erasure_log import LogEntry
from app.storage.store import Store

_ENTRY = TypeAdapter(LogEntry)


@dataclass(frozen=True)
class ErasureRecord:
    path: Path

    def entries(self) -> list[LogEntry]:
        found = []
        for line in self.path.read_text("utf-8-sig", "replace").splitlines() if self.path.is_file() else []:
            with suppress(ValidationError):  # A crash can leave half a line, which is then written again.
                found.append(_ENTRY.validate_json(line))
        return found

    def update(self, store: Store) -> None:
        """It only grows, so that a database from an old backup cannot shorten it."""
        with store.reading() as records:
            entries = records.erasure_log.entries()
        known = set(self.entries())
        if lines := [b"\n" + _ENTRY.dump_json(entry) for entry in entries if entry not in known]:
            self.path.touch(mode=0o600)
            with self.path.open("ab") as file:
                file.write(b"".join(lines))
                file.flush()
                os.fsync(file.fileno())
