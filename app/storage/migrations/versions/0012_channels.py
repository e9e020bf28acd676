"""Adds conversations by email and in Chatwoot, and tickets that are passed to a helpdesk."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_MOMENT = sa.DateTime(timezone=True)


def _conversation(**options: Any) -> sa.Column[str]:
    return sa.Column(
        "conversation_id", sa.String(32), sa.ForeignKey("conversations.id", ondelete="CASCADE"), **options
    )


def upgrade() -> None:
    for table in ("conversations", "tickets", "past_messages"):
        op.add_column(table, sa.Column("channel", sa.String(16), nullable=False, server_default="chat"))
    op.add_column("tickets", sa.Column("helpdesk", sa.String(16)))
    op.add_column("tickets", sa.Column("reference", sa.String(32)))
    op.add_column("outbox", sa.Column("created_at", _MOMENT))
    op.execute("INSERT INTO counters (name, number) VALUES ('mailbox', 0), ('inbound', 0)")
    op.create_table(
        "threads",
        _conversation(primary_key=True),
        sa.Column("channel", sa.String(16), nullable=False),
        sa.Column("address", sa.String(254), index=True),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("is_vouched", sa.Boolean, nullable=False),
        sa.Column("is_with_agent", sa.Boolean, nullable=False),
        sa.Column("status_at", _MOMENT),
    )
    op.create_table(
        "thread_keys",
        sa.Column("digest", sa.String(64), primary_key=True),
        _conversation(nullable=False, index=True),
    )
    op.create_table(
        "inbound",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("digest", sa.String(64), nullable=False, unique=True),
        _conversation(index=True),
        sa.Column("message", sa.JSON),
        sa.Column("due_at", _MOMENT, index=True),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False, index=True),
    )
