"""Scheduled versions, held letters, a record of erasures, and what outlasts a conversation."""

import json
import secrets
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("documents", sa.Column("earlier", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("outbox", sa.Column("held_because", sa.Text))
    op.create_table(
        "past_messages",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("conversation_key", sa.String(32), nullable=False),
        sa.Column("started_at", _MOMENT, nullable=False, index=True),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("outcome", sa.String(16)),
        sa.Column("reason", sa.String(32)),
        sa.Column("is_helpful", sa.Boolean),
        sa.Column("is_right", sa.Boolean),
        sa.Column("milliseconds", sa.Float),
        sa.Column("was_approved", sa.Boolean, nullable=False),
        sa.Column("fell_short", sa.Boolean),
        sa.Column("is_notice", sa.Boolean),
    )
    op.create_table(
        "past_drafts",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
    )
    op.create_table(
        "past_eval_cases",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("eval_case", sa.Text, nullable=False),
    )
    erasures = op.create_table(
        "erasures",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
    )
    op.bulk_insert(
        erasures, [{"kind": "database", "digest": secrets.token_hex(32), "created_at": datetime.now(UTC)}]
    )
    counters = sa.table("counters", sa.column("name"), sa.column("number"))
    names = ("erasure record", "console address", "answers masked")
    op.bulk_insert(counters, [{"name": name, "number": 0} for name in names])
    _clear_order_details_from_eval_cases()


def _clear_order_details_from_eval_cases() -> None:
    """They were copied unmasked from a reply about an order, which cites nothing."""
    messages = sa.table("messages", sa.column("id"), sa.column("details", sa.JSON), sa.column("eval_case"))
    for row in op.get_bind().execute(messages.select().where(messages.c.eval_case.is_not(None))).all():
        if not row.details.get("citations"):
            case = {
                key: value for key, value in json.loads(row.eval_case).items() if not key.startswith("must_")
            }
            op.execute(messages.update().where(messages.c.id == row.id).values(eval_case=json.dumps(case)))
