"""The schema. A change here needs a migration in migrations/versions."""

from datetime import UTC, datetime

import sqlalchemy as sa

metadata = sa.MetaData()
_JSON = sa.JSON(none_as_null=True)


class Moment(sa.TypeDecorator[datetime]):
    """SQLite keeps no time zone, so everything goes in as UTC and comes out marked as such."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC)


def _conversation(*, nullable: bool = False) -> sa.Column[str]:
    """Whatever belongs to a conversation is erased with it."""
    return sa.Column(
        "conversation_id",
        sa.ForeignKey("conversations.id", ondelete="CASCADE"),
        nullable=nullable,
        index=True,
    )


conversations = sa.Table(
    "conversations",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("created_at", Moment, nullable=False, index=True),
    # Goes up with every change that the customer could see.
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    # Set on the empty conversation that an erased one's tickets are moved to.
    sa.Column("erased_at", Moment),
    # Where it began.
    sa.Column("channel", sa.String(16), nullable=False, server_default="chat"),
)

threads = sa.Table(
    "threads",
    metadata,
    sa.Column("conversation_id", sa.ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("channel", sa.String(16), nullable=False),
    sa.Column("address", sa.String(254), index=True),
    sa.Column("details", sa.JSON, nullable=False),
    sa.Column("is_vouched", sa.Boolean, nullable=False),
    sa.Column("is_with_agent", sa.Boolean, nullable=False),
    sa.Column("status_at", Moment),
)

thread_keys = sa.Table(
    "thread_keys", metadata, sa.Column("digest", sa.String(64), primary_key=True), _conversation()
)

inbound = sa.Table(
    "inbound",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("digest", sa.String(64), nullable=False, unique=True),
    # These three are cleared once it has been handled. The digest stays, so that a repeat is known.
    _conversation(nullable=True),
    sa.Column("message", _JSON),
    sa.Column("due_at", Moment, index=True),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("created_at", Moment, nullable=False, index=True),
)

places = sa.Table(
    "places",
    metadata,
    sa.Column("position", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    _conversation(),
    sa.Column("expires_at", Moment, nullable=False),
)

staff_keys = sa.Table(
    "staff_keys",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("name", sa.String(80), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("revoked_at", Moment),
    sa.Column("role", sa.String(16), nullable=False, server_default="admin"),
    # Of one who signs in through the shop's identity provider, and that provider's own id for them.
    sa.Column("email", sa.String(254)),
    sa.Column("subject", sa.Text),
)

staff_sessions = sa.Table(
    "staff_sessions",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("key_digest", sa.ForeignKey("staff_keys.digest"), nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
)

messages = sa.Table(
    "messages",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("id", sa.String(32), nullable=False, unique=True),
    _conversation(),
    sa.Column("role", sa.String(16), nullable=False),
    sa.Column("content", sa.Text, nullable=False),
    # CustomerDetails or ReplyDetails.
    sa.Column("details", _JSON),
    sa.Column("created_at", Moment, nullable=False, index=True),
    sa.Column("trace", _JSON),
    # A digest of the Idempotency-Key that a customer's message came with.
    sa.Column("request_key", sa.String(64), unique=True, index=True),
    sa.Column("is_helpful", sa.Boolean),
    # Staff's verdict, and the eval case that they made of the reply.
    sa.Column("is_right", sa.Boolean),
    sa.Column("eval_case", sa.Text),
    sa.Index("rated_messages", "is_helpful", "conversation_id"),
)

tickets = sa.Table(
    "tickets",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    _conversation(),
    sa.Column("reason", sa.String(32), nullable=False),
    sa.Column("priority", sa.Integer, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("language", sa.String(8), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("email", sa.String(254)),
    sa.Column("claimed_by", sa.String(80)),
    # Since when the customer has had no word from staff.
    sa.Column("waiting_since", Moment),
    # Set while staff have the conversation.
    sa.Column("last_reply_at", Moment),
    sa.Column("resolved_at", Moment, index=True),
    sa.Column("order_card", _JSON),
    # That of the escalation rule which opened it.
    sa.Column("label", sa.String(80)),
    sa.Column("first_reply_at", Moment),
    sa.Column("channel", sa.String(16), nullable=False, server_default="chat"),
    # The helpdesk that has it in place of our inbox, and its number there once it has arrived.
    sa.Column("helpdesk", sa.String(16)),
    sa.Column("reference", sa.String(32)),
    sa.Index(
        "one_open_ticket",
        "conversation_id",
        unique=True,
        sqlite_where=sa.text("resolved_at IS NULL"),
        postgresql_where=sa.text("resolved_at IS NULL"),
    ),
)

ticket_notes = sa.Table(
    "ticket_notes",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    _conversation(),
    sa.Column("author", sa.String(80), nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)

saved_replies = sa.Table(
    "saved_replies",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("title", sa.String(80), nullable=False),
    sa.Column("text", sa.Text, nullable=False),
)

message_rules = sa.Table(
    "message_rules",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("examples", sa.JSON, nullable=False),
    sa.Column("exceptions", sa.JSON, nullable=False),
    # An escalation's label, or the heading of a pinned section.
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("priority", sa.Integer, nullable=False),
    sa.Column("document", sa.Text),
    sa.Column("changed_at", Moment, nullable=False),
)

console_settings = sa.Table(
    "console_settings",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("value", sa.JSON, nullable=False),
)

test_questions = sa.Table(
    "test_questions",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("id", sa.String(32), nullable=False, unique=True),
    sa.Column("turns", sa.JSON, nullable=False),
    sa.Column("reply", _JSON),
    sa.Column("earlier_reply", _JSON),
    sa.Column("marks", sa.JSON, nullable=False),
    # Set while it waits to be run. A replica that takes it puts this off for a while.
    sa.Column("due_at", Moment),
)

drafts = sa.Table(
    "drafts",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    _conversation(),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("details", _JSON, nullable=False),
    sa.Column("trace", _JSON, nullable=False),
    sa.Column("topic", sa.Text, nullable=False),
    sa.Column("status", sa.String(16), nullable=False, index=True),
    sa.Column("created_at", Moment, nullable=False),
)

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    _conversation(nullable=True),
    sa.Column("channel", sa.String(16), nullable=False),
    sa.Column("payload", _JSON, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("due_at", Moment, nullable=False, index=True),
    # Set while it waits for staff to send it again or discard it.
    sa.Column("held_because", sa.Text),
    sa.Column("created_at", Moment),
)

notices = sa.Table(
    "notices",
    metadata,
    sa.Column("key", sa.String(255), primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)

token_usage = sa.Table(
    "token_usage",
    metadata,
    sa.Column("day", sa.String(10), primary_key=True),
    sa.Column("tokens", sa.BigInteger, nullable=False),
    sa.Column("cost", sa.Float, nullable=False),
)

probes = sa.Table(
    "probes",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("passed", sa.Boolean, nullable=False),
    sa.Column("faults", sa.JSON, nullable=False),
)

approvals = sa.Table(
    "approvals",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("conversation_id", sa.ForeignKey("conversations.id"), index=True),
    sa.Column("request", _JSON),
    sa.Column("language", sa.String(8), nullable=False),
    sa.Column("claim", sa.String(64), unique=True),
    sa.Column("status", sa.String(16), nullable=False, index=True),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("decided_by", sa.String(80)),
    sa.Column("decided_at", Moment),
    sa.Column("reference", sa.Text),
    sa.Column("failure", sa.Text),
    # Calls to the order system, and when the next may be made.
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("due_at", Moment),
    sa.Column("kind", sa.String(16), nullable=False, server_default="return"),
    sa.Column("quantity", sa.Integer),
    sa.Column("note", sa.Text),
    sa.Column("sent_on_attempt", sa.Integer),
)

audit = sa.Table(
    "audit",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("actor", sa.String(80), nullable=False),
    sa.Column("action", sa.String(40), nullable=False),
    sa.Column("subject", sa.Text, index=True),
    sa.Column("detail", sa.Text),
    sa.Column("order_number", sa.Text),
    sa.Column("conversation_id", sa.ForeignKey("conversations.id"), index=True),
    sa.Column("created_at", Moment, nullable=False),
)

tallies = sa.Table(
    "tallies",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("ends_at", Moment, nullable=False),
)

counters = sa.Table(
    "counters",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("number", sa.BigInteger, nullable=False),
    sa.Column("note", sa.Text),
)

documents = sa.Table(
    "documents",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    # The one being served, or the last of those that are scheduled; and those that serve before it.
    sa.Column("version", sa.String(32)),
    sa.Column("earlier", sa.JSON, nullable=False, server_default="[]"),
    sa.Column("is_staffs", sa.Boolean, nullable=False),
    sa.Column("changed_at", Moment, nullable=False),
    # The folder's file as it was last seen, whether or not that is what is served.
    sa.Column("file_digest", sa.String(64)),
    sa.Column("file_time", sa.Float),
    sa.Column("problem", sa.Text),
    sa.Column("problem_line", sa.Integer),
    # The site that it was imported from.
    sa.Column("source_id", sa.String(32)),
)

sources = sa.Table(
    "sources",
    metadata,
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
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("synced_at", Moment),
    sa.Column("next_sync_at", Moment),
    # The replica that is syncing it, and until when that is believed.
    sa.Column("claim", sa.String(32)),
    sa.Column("claimed_until", Moment),
)

source_pages = sa.Table(
    "source_pages",
    metadata,
    sa.Column("source_id", sa.ForeignKey("sources.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("page", sa.JSON, nullable=False),
)

document_versions = sa.Table(
    "document_versions",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("id", sa.String(32), nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False, index=True),
    sa.Column("event", sa.String(16), nullable=False),
    sa.Column("author", sa.String(80)),
    sa.Column("created_at", Moment, nullable=False),
    # Set if it came from the folder.
    sa.Column("file_digest", sa.String(64)),
    sa.Column("document", _JSON),
    sa.Column("content", sa.LargeBinary),
)

embeddings = sa.Table(
    "embeddings",
    metadata,
    sa.Column("model", sa.String(255), primary_key=True),
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("vector", sa.LargeBinary, nullable=False),
)

# These three outlast their conversations, and hold no customer's words but masked ones.
past_messages = sa.Table(
    "past_messages",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    # Not the conversation's own id. Its tickets, if it had any, have been moved to this one.
    sa.Column("conversation_key", sa.String(32), nullable=False),
    sa.Column("started_at", Moment, nullable=False, index=True),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("role", sa.String(16), nullable=False),
    sa.Column("outcome", sa.String(16)),
    sa.Column("reason", sa.String(32)),
    sa.Column("is_helpful", sa.Boolean),
    sa.Column("is_right", sa.Boolean),
    sa.Column("milliseconds", sa.Float),
    sa.Column("was_approved", sa.Boolean, nullable=False),
    sa.Column("fell_short", sa.Boolean),
    sa.Column("is_notice", sa.Boolean),
    sa.Column("topic", sa.Text),
    sa.Column("channel", sa.String(16), nullable=False, server_default="chat"),
)

past_drafts = sa.Table(
    "past_drafts",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("topic", sa.Text, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)

past_eval_cases = sa.Table(
    "past_eval_cases",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("eval_case", sa.Text, nullable=False),
)

erasures = sa.Table(
    "erasures",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)

TICKET_IS_OPEN = tickets.c.resolved_at.is_(None)
TICKET_IS_IN_INBOX = TICKET_IS_OPEN & tickets.c.helpdesk.is_(None)
DRAFT_IS_PENDING = drafts.c.status == "pending"
APPROVAL_IS_OPEN = approvals.c.status.in_(("pending", "approved"))
