"""Gives every message's details the form of CustomerDetails or ReplyDetails."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_MESSAGES = sa.table("messages", sa.column("position"), sa.column("details", sa.JSON))
_NAMES = {"errand": "order_state", "turn": "sent_reply", "wish": "request_text", "most": "max_quantity"}


def upgrade() -> None:
    connection, position, done = op.get_bind(), _MESSAGES.c.position, -1
    update = _MESSAGES.update().where(position == sa.bindparam("at"))
    while rows := connection.execute(
        _MESSAGES.select().where(position > done).order_by(position).limit(1000)
    ).all():
        if changes := [{"at": at, "details": new} for at, old in rows if (new := _typed(old or {})) != old]:
            connection.execute(update, changes)
        done = rows[-1].position


def _typed(details: dict[str, Any]) -> dict[str, Any]:
    offer = {"offers_person": True} if details.get("reason") in ("not_covered", "frustration") else {}
    return offer | dict(_renamed(details))


def _renamed(value: Any) -> Any:
    return {_NAMES.get(k, k): _renamed(v) for k, v in value.items()} if isinstance(value, dict) else value
