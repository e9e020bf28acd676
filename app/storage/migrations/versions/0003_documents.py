"""Documents and their history. The first start fills them from the folder."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    counters = op.create_table(
        "counters",
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("note", sa.Text),
    )
    op.bulk_insert(counters, [{"name": "documents", "number": 0}])
    op.create_table(
        "documents",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("version", sa.String(32)),
        sa.Column("is_staffs", sa.Boolean, nullable=False),
        sa.Column("changed_at", _MOMENT, nullable=False),
        sa.Column("file_digest", sa.String(64)),
        sa.Column("file_time", sa.Float),
        sa.Column("problem", sa.Text),
        sa.Column("problem_line", sa.Integer),
    )
    op.create_table(
        "document_versions",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("id", sa.String(32), nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False, index=True),
        sa.Column("event", sa.String(16), nullable=False),
        sa.Column("author", sa.String(80)),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("file_digest", sa.String(64)),
        sa.Column("document", sa.JSON),
        sa.Column("content", sa.LargeBinary),
    )
