"""Adds roles, notes, rules, settings, test questions, and the full-text index of messages."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_MOMENT = sa.DateTime(timezone=True)
# A signed-in customer's digest is indexed too, so that they can be found by an address that they never typed.
_SQLITE_TEXT = "{row}.content || ' ' || coalesce(json_extract({row}.details, '$.customer'), '')"
_ACCENTED, _PLAIN = "áàâäãåçéèêëíìîïñóòôöõúùûüýÿ", "aaaaaaceeeeiiiinooooouuuuyy"


def upgrade() -> None:
    op.add_column("staff_keys", sa.Column("role", sa.String(16), nullable=False, server_default="admin"))
    op.add_column("staff_keys", sa.Column("email", sa.String(254)))
    op.add_column("staff_keys", sa.Column("subject", sa.Text))
    op.add_column("tickets", sa.Column("label", sa.String(80)))
    op.add_column("tickets", sa.Column("first_reply_at", _MOMENT))
    op.add_column("past_messages", sa.Column("topic", sa.Text))
    op.execute(
        "UPDATE tickets SET first_reply_at = "
        "(SELECT min(created_at) FROM audit WHERE subject = tickets.id AND action = 'ticket.replied')"
    )
    op.execute("INSERT INTO counters (name, number) VALUES ('rules', 0), ('settings', 0)")
    op.create_index("rated_messages", "messages", ["is_helpful", "conversation_id"])
    _create_tables()
    if op.get_bind().dialect.name == "sqlite":
        _index_in_sqlite()
    else:
        _index_in_postgresql()


def _create_tables() -> None:
    op.create_table(
        "staff_sessions",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("key_digest", sa.String(64), sa.ForeignKey("staff_keys.digest"), nullable=False),
        sa.Column("expires_at", _MOMENT, nullable=False),
    )
    conversation = sa.ForeignKey("conversations.id", ondelete="CASCADE")
    op.create_table(
        "ticket_notes",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("conversation_id", sa.String(32), conversation, nullable=False, index=True),
        sa.Column("author", sa.String(80), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("created_at", _MOMENT, nullable=False),
    )
    op.create_table(
        "saved_replies",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("title", sa.String(80), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "message_rules",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("examples", sa.JSON, nullable=False),
        sa.Column("exceptions", sa.JSON, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("document", sa.Text),
        sa.Column("changed_at", _MOMENT, nullable=False),
    )
    op.create_table(
        "console_settings",
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
    )
    op.create_table(
        "test_questions",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("id", sa.String(32), nullable=False, unique=True),
        sa.Column("turns", sa.JSON, nullable=False),
        sa.Column("reply", sa.JSON),
        sa.Column("earlier_reply", sa.JSON),
        sa.Column("marks", sa.JSON, nullable=False),
        sa.Column("due_at", _MOMENT),
    )


def _index_in_sqlite() -> None:
    old, new, each = (_SQLITE_TEXT.format(row=row) for row in ("old", "new", "messages"))
    add = f"INSERT INTO message_words (rowid, words) VALUES (new.position, {new});"
    drop = f"INSERT INTO message_words (message_words, rowid, words) VALUES ('delete', old.position, {old});"
    op.execute(
        "CREATE VIRTUAL TABLE message_words USING "
        "fts5(words, content='', columnsize=0, tokenize='unicode61 remove_diacritics 2')"
    )
    op.execute(f"INSERT INTO message_words (rowid, words) SELECT position, {each} FROM messages")
    for name, event, steps in (
        ("added", "INSERT", add),
        ("removed", "DELETE", drop),
        ("changed", "UPDATE OF content, details", drop + add),
    ):
        op.execute(f"CREATE TRIGGER message_words_{name} AFTER {event} ON messages BEGIN {steps} END")


def _index_in_postgresql() -> None:
    # Its parser keeps an address or a number's sign whole, and unaccent is an extension that may be missing.
    op.execute(
        "CREATE FUNCTION searchable(words text) RETURNS text IMMUTABLE PARALLEL SAFE LANGUAGE sql AS $$ "
        f"SELECT regexp_replace(translate(lower(words), '{_ACCENTED}{_ACCENTED.upper()}', '{_PLAIN * 2}'), "
        "'[[:punct:]¿¡«»“”‘’€–—…]', ' ', 'g') $$"
    )
    # Stored, because a phrase is checked against it, and would otherwise be parsed again for each row.
    op.execute(
        "ALTER TABLE messages ADD COLUMN words tsvector GENERATED ALWAYS AS "
        "(to_tsvector('simple', searchable(content || ' ' || coalesce(details ->> 'customer', '')))) STORED"
    )
    op.execute("CREATE INDEX message_words ON messages USING gin (words)")
