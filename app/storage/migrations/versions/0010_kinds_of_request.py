"""Adds cancellations and address changes beside returns, and a ticket's order."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("approvals", sa.Column("kind", sa.String(16), nullable=False, server_default="return"))
    op.add_column("approvals", sa.Column("quantity", sa.Integer))
    op.add_column("approvals", sa.Column("note", sa.Text))
    op.add_column("approvals", sa.Column("sent_on_attempt", sa.Integer))
    op.execute("UPDATE approvals SET sent_on_attempt = 1 WHERE attempts > 0")
    op.add_column("tickets", sa.Column("order_card", sa.JSON))
