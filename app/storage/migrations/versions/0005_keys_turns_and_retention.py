"""Named staff keys, the order of turns across replicas, and what erasure and retention need."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("conversations", sa.Column("erased_at", _MOMENT))
    op.create_table(
        "staff_keys",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("name", sa.String(80), nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
        sa.Column("revoked_at", _MOMENT),
    )
    op.create_table(
        "places",
        sa.Column("position", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column(
            "conversation_id",
            sa.String(32),
            sa.ForeignKey("conversations.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("expires_at", _MOMENT, nullable=False),
    )
    op.create_index("ix_tickets_resolved_at", "tickets", ["resolved_at"])
    # Conversations that were kept under no limit must not vanish on the first start.
    has_older = op.get_bind().scalar(sa.text("SELECT 1 FROM conversations LIMIT 1"))
    counters = sa.table("counters", sa.column("name"), sa.column("number"), sa.column("note"))
    upgraded = datetime.now(UTC).isoformat() if has_older else None
    rows = [
        {"name": "erasures", "number": 0, "note": upgraded},
        {"name": "first key", "number": 0, "note": None},
    ]
    op.bulk_insert(counters, rows)
