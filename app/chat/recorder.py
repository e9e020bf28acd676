"""Load and record: reads the conversation, and stores the turn in one transaction before anything is sent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from sqlalchemy.exc import IntegrityError

from app.chat.context import Handoff, Outdated, TurnContext
from app.chat.history import MESSAGES_READ, build_history
from app.domain.message import CustomerDetails, CustomerMessage, IncomingMessage, ReplyDetails
from app.domain.reply import Outcome, Reply, SentReply
from app.domain.values import new_id
from app.errors import Conflict
from app.guards.payment import without_payment_details
from app.language.wording import Wording
from app.outbox.notifier import Notifier
from app.retrieval.manager import IndexManager
from app.storage.conversations import UnknownConversation, request_digest
from app.storage.drafts import Draft
from app.storage.personal import customer_mark
from app.storage.store import Records, Store


@dataclass(frozen=True)
class TurnRecorder:
    store: Store
    notifier: Notifier
    wording: Wording
    indexes: IndexManager
    # Empties every cache that holds customers' words.
    forget: Callable[[], None]

    def load(self, turn: TurnContext) -> SentReply | None:
        """Gives the earlier reply instead, if this message has been sent before."""
        message = turn.message
        if message.conversation_id or message.key:
            with self.store.reading() as records:
                if sent := _already_sent(records, message):
                    return sent
                if message.conversation_id:
                    _read_conversation(records, turn, message.conversation_id)
        turn.history = build_history(turn.transcript, message.trial, message.channel == "email")
        return None

    @contextmanager
    def transaction(self, turn: TurnContext) -> Iterator[Records]:
        message = turn.message
        if turn.reply and self.indexes.has_dropped(citation.version for citation in turn.reply.citations):
            raise Outdated
        try:
            with self.store.writing(roll_back=message.trial is not None) as records:
                if _already_sent(records, message):
                    raise Outdated
                turn.conversation_id = message.conversation_id or records.conversations.start()
                records.conversations.touch(turn.conversation_id)
                _read_conversation(records, turn, turn.conversation_id)
                yield records
        except UnknownConversation:  # It was erased meanwhile, and this turn has refilled the caches.
            self.forget()
            raise
        except IntegrityError:  # Another replica may have stored the same first message just now.
            if self.load(turn):
                raise Outdated from None
            raise

    def record(self, records: Records, turn: TurnContext, reply: Reply) -> SentReply:
        message, trace, state, asked_id = turn.message, turn.trace, turn.order_state, new_id()
        trace.stage_ms, trace.total_ms = turn.watch.stage_ms, turn.watch.total_ms
        trace.min_confidence = turn.profile.min_confidence
        staff_will_reply = reply.outcome is Outcome.WITH_STAFF
        sent = SentReply(
            **vars(reply),
            conversation_id=turn.conversation_id,
            message_id=asked_id if staff_will_reply else new_id(),
            ticket_id=_ticket_id(turn, reply),
            awaiting=state.awaiting if state and state.has_just_asked and not staff_will_reply else None,
            trace=trace,
            order_state=state,
        )
        add, email = partial(records.conversations.add, turn.conversation_id), message.visitor.signed_in_as
        asked = CustomerDetails(
            turn.is_aside,
            state,
            email and customer_mark(email),
            message.key,
            sent if message.key else None,
            message.attachments,
        )
        if message.channel == "chat" and message.conversation_id:
            records.threads.back_to_the_widget(message.conversation_id)
        digest = request_digest(message.conversation_id, message.key)
        add("user", turn.text, asked, id=asked_id, request_key=digest)
        if turn.draft:
            self._add_draft(records, turn, turn.draft)
        if not staff_will_reply:
            is_notice = turn.handoff is Handoff.EMAIL_TAKEN
            details = ReplyDetails.of(reply, sent.ticket_id, turn.language, is_notice)
            add(
                "assistant",
                reply.answer,
                details,
                None if is_notice else trace,
                turn.needs_a_reply,
                id=sent.message_id,
            )
        elif turn.notice and message.holds != "everything":
            add("assistant", self.wording.say(turn.notice, turn.language), ReplyDetails(is_notice=True))
        # Once, and never between an order dialog's question and its answer.
        if turn.away and not state and not any(turn.away == one.content for one in turn.transcript):
            add("assistant", turn.away, ReplyDetails(is_notice=True))
        return sent

    def _add_draft(self, records: Records, turn: TurnContext, reply: Reply) -> None:
        topic = (
            reply.citations[0].title if reply.citations else (reply.reason or reply.outcome).replace("_", " ")
        )
        details = ReplyDetails.of(reply, _ticket_id(turn, reply), turn.language)
        draft = Draft(turn.conversation_id, turn.text, reply.answer, details, turn.trace, topic)
        self.notifier.draft(records, records.drafts.add(draft))


def _ticket_id(turn: TurnContext, reply: Reply) -> str | None:
    return turn.ticket.id if turn.ticket and reply.reason and turn.handoff is not Handoff.APPROVAL else None


def _read_conversation(records: Records, turn: TurnContext, conversation_id: str) -> None:
    turn.transcript = records.conversations.transcript(conversation_id, MESSAGES_READ)
    turn.ticket = records.tickets.open_in(conversation_id)


def _already_sent(records: Records, message: IncomingMessage) -> SentReply | None:
    digest = request_digest(message.conversation_id, message.key)
    if not isinstance(earlier := digest and records.conversations.sent_with(digest), CustomerMessage):
        return None
    # What is spared of a message depends on the conversation, which has moved on since.
    is_another = without_payment_details(earlier.content) != without_payment_details(message.text)
    if is_another and message.channel == "chat":
        raise Conflict("This Idempotency-Key has been used for another message.")
    return earlier.details.sent_reply
