"""Replaces a piece of text wherever rows hold it, inside JSON too."""

from collections.abc import Callable, Iterable
from typing import Any

import sqlalchemy as sa

from app.storage import tables
from app.storage.repository import Repository

Rewrite = Callable[[str], str]


class Redactor(Repository):
    def in_conversation(self, conversation_id: str, rewrite: Rewrite) -> None:
        for table in (
            tables.messages,
            tables.tickets,
            tables.ticket_notes,
            tables.drafts,
            tables.outbox,
            tables.threads,
            tables.inbound,
        ):
            self._rewrite(table, table.c.conversation_id == conversation_id, rewrite)

    def in_document(self, name: str, rewrite: Rewrite) -> None:
        """In every version, and in whatever names or cites it. The name must be plain ASCII."""

        def naming(table: sa.Table, columns: Iterable[str]) -> sa.ColumnElement[bool]:
            return sa.or_(
                *(sa.cast(table.c[one], sa.Text).contains(name, autoescape=True) for one in columns)
            )

        for table, *columns in (
            (tables.documents, "name"),
            (tables.document_versions, "name"),
            (tables.audit, "subject"),
            (tables.messages, "details", "trace", "eval_case"),
            (tables.drafts, "details", "trace"),
        ):
            self._rewrite(table, naming(table, columns), rewrite)

    def _rewrite(self, table: sa.Table, which: sa.ColumnElement[bool], rewrite: Rewrite) -> None:
        (key,) = table.primary_key
        for row in self._connection.execute(table.select().where(which)).mappings().all():
            changes = {name: new for name, old in row.items() if (new := _rewritten(old, rewrite)) != old}
            if changes:
                self._connection.execute(table.update().where(key == row[key.name]).values(changes))


def _rewritten(value: Any, rewrite: Rewrite) -> Any:
    if isinstance(value, dict):
        return {key: _rewritten(inner, rewrite) for key, inner in value.items()}
    if isinstance(value, list):
        return [_rewritten(inner, rewrite) for inner in value]
    return rewrite(value) if isinstance(value, str) else value
