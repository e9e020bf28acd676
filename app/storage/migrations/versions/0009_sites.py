"""Adds help sites as sources of documents."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.add_column("documents", sa.Column("source_id", sa.String(32)))
    op.create_table(
        "sources",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("url", sa.Text, nullable=False, unique=True),
        sa.Column("exclude", sa.JSON, nullable=False),
        sa.Column("is_trusted", sa.Boolean, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("problem", sa.Text),
        sa.Column("pages_found", sa.Integer, nullable=False),
        sa.Column("pages_read", sa.Integer, nullable=False),
        sa.Column("has_shrunk", sa.Boolean, nullable=False),
        sa.Column("may_shrink", sa.Boolean, nullable=False),
        sa.Column("created_at", moment, nullable=False),
        sa.Column("synced_at", moment),
        sa.Column("next_sync_at", moment),
        sa.Column("claim", sa.String(32)),
        sa.Column("claimed_until", moment),
    )
    op.create_table(
        "source_pages",
        sa.Column("source_id", sa.String(32), sa.ForeignKey("sources.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("page", sa.JSON, nullable=False),
    )
    op.execute("INSERT INTO counters (name, number) VALUES ('readers', 0)")
