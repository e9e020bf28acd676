"""Approvals, the audit log, and counts of attempts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "approvals",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("conversation_id", sa.String(32), sa.ForeignKey("conversations.id"), index=True),
        sa.Column("request", sa.JSON),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("claim", sa.String(64), unique=True),
        sa.Column("status", sa.String(16), nullable=False, index=True),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("decided_by", sa.String(80)),
        sa.Column("decided_at", _MOMENT),
        sa.Column("reference", sa.Text),
        sa.Column("failure", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", _MOMENT),
    )
    op.create_table(
        "audit",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("actor", sa.String(80), nullable=False),
        sa.Column("action", sa.String(40), nullable=False),
        sa.Column("subject", sa.Text, index=True),
        sa.Column("detail", sa.Text),
        sa.Column("order_number", sa.Text),
        sa.Column("conversation_id", sa.String(32), sa.ForeignKey("conversations.id"), index=True),
        sa.Column("created_at", _MOMENT, nullable=False),
    )
    op.create_table(
        "tallies",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("ends_at", _MOMENT, nullable=False),
    )
