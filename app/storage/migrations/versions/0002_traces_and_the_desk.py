"""Traces, ratings, token usage and the support desk. Existing rows are left as they are."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("conversations", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.create_index("ix_conversations_created_at", "conversations", ["created_at"])
    op.add_column("messages", sa.Column("trace", sa.JSON))
    op.add_column("messages", sa.Column("request_key", sa.String(64)))
    op.add_column("messages", sa.Column("is_helpful", sa.Boolean))
    op.add_column("messages", sa.Column("is_right", sa.Boolean))
    op.add_column("messages", sa.Column("eval_case", sa.Text))
    op.create_index("ix_messages_created_at", "messages", ["created_at"])
    op.create_index("ix_messages_request_key", "messages", ["request_key"], unique=True)
    op.create_table(
        "tickets",
        *_keys(),
        sa.Column("reason", sa.String(32), nullable=False),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("email", sa.String(254)),
        sa.Column("claimed_by", sa.String(80)),
        sa.Column("waiting_since", _MOMENT),
        sa.Column("last_reply_at", _MOMENT),
        sa.Column("resolved_at", _MOMENT),
    )
    is_open = sa.text("resolved_at IS NULL")
    op.create_index(
        "one_open_ticket",
        "tickets",
        ["conversation_id"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
    op.create_table(
        "drafts",
        *_keys(),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("trace", sa.JSON, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("status", sa.String(16), nullable=False, index=True),
        sa.Column("created_at", _MOMENT, nullable=False),
    )
    op.create_table(
        "outbox",
        *_keys(may_stand_alone=True),
        sa.Column("channel", sa.String(16), nullable=False),
        sa.Column("payload", sa.JSON, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", _MOMENT, nullable=False, index=True),
    )
    op.create_table(
        "notices",
        sa.Column("key", sa.String(255), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
    )
    op.create_table(
        "token_usage",
        sa.Column("day", sa.String(10), primary_key=True),
        sa.Column("tokens", sa.BigInteger, nullable=False),
        sa.Column("cost", sa.Float, nullable=False),
    )


def _keys(may_stand_alone: bool = False) -> list[sa.Column[str]]:
    owner = sa.ForeignKey("conversations.id", ondelete="CASCADE")
    return [
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("conversation_id", sa.String(32), owner, nullable=may_stand_alone, index=True),
    ]
