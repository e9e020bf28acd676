"""Copies one database into another, of either kind. Backup, restore and moving to PostgreSQL are all this."""

import sqlalchemy as sa

from app.errors import SetupError
from app.storage.tables import counters, embeddings, erasures, metadata, probes, tallies

_ROWS_AT_ONCE = 500
# Each can hold a whole file.
_VERSIONS_AT_ONCE = 4
# Rows that a new database has, or gets without anybody using it.
_REPLACEABLE = (counters, embeddings, erasures, probes, tallies)


def copy_database(source: sa.Engine, target: sa.Engine) -> dict[str, int]:
    """All of it as it was at one moment, or nothing. Gives the rows of each table."""
    is_postgresql = source.dialect.name == "postgresql"
    snapshot = {"isolation_level": "REPEATABLE READ"} if is_postgresql else {"only_reads": True}
    with source.connect().execution_options(**snapshot) as reading, target.begin() as writing:
        for table in metadata.sorted_tables:
            if table in _REPLACEABLE:
                writing.execute(table.delete())
            elif writing.execute(sa.select(sa.literal(1)).select_from(table).limit(1)).first():
                raise SetupError(f"The database to fill already holds {table.name}; use an empty one.")
        return {table.name: _copy_table(reading, writing, table) for table in metadata.sorted_tables}


def _copy_table(reading: sa.Connection, writing: sa.Connection, table: sa.Table) -> int:
    size, copied = _VERSIONS_AT_ONCE if table.name == "document_versions" else _ROWS_AT_ONCE, 0
    for rows in reading.execute(table.select().execution_options(yield_per=size)).mappings().partitions():
        writing.execute(table.insert(), [dict(row) for row in rows])
        copied += len(rows)
    if "position" in table.c and writing.dialect.name == "postgresql" and copied:
        sequence = sa.func.pg_get_serial_sequence(table.name, "position")
        writing.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.position))))
    return copied
