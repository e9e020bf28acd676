"""Stores a channel's message at once, and answers it in the background: once, and in order."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from anyio import to_thread

from app.chat.service import ChatService
from app.desk.intake import TicketRequest
from app.domain.message import CustomerDetails, IncomingMessage, Visitor
from app.domain.reply import Reason
from app.domain.values import digest, now
from app.errors import Unavailable
from app.guards.messages import as_message
from app.guards.payment import without_payment_details
from app.storage.conversations import UnknownConversation
from app.storage.database import FAILURES
from app.storage.inbound import Waiting
from app.storage.store import Records, Store
from app.storage.threads import Thread

logger = logging.getLogger(__name__)

# A turn that outlasts it is only repeated under the same key, which changes nothing.
_LEASE = timedelta(seconds=15)
# Past this many from one sender, nothing goes back unseen, which ends a loop with another program.
_LIMITS = {"email": (10, timedelta(days=1)), "chatwoot": (60, timedelta(hours=1))}


@dataclass(frozen=True)
class Arrival:
    # The same if the same message comes again.
    id: str
    message: IncomingMessage
    thread: Thread
    # By which later messages will find its conversation, and by which it finds its own.
    key: str
    earlier_keys: Sequence[str]
    sent_at: datetime | None = None


@dataclass(frozen=True)
class InboundQueue:
    store: Store
    chat: ChatService

    def add(self, arrival: Arrival) -> None:
        key = digest(f"{arrival.thread.channel} {arrival.id}")
        with self.store.writing() as records:
            records.arrivals.lock()
            if records.inbound.has(key):
                return
            thread = _join(records, arrival)
            if thread.is_with_agent:
                return
            limit, window = _LIMITS[thread.channel]
            sender = thread.address or thread.conversation_id
            is_over = records.rate_counters.add(f"inbound {sender}", window).count > limit
            # Whoever began a conversation in the widget can still read it, so it shows no mailbox's orders.
            is_own = records.conversations.channel(thread.conversation_id) == thread.channel
            message = replace(
                arrival.message,
                text=as_message(without_payment_details(as_message(arrival.message.text))),
                conversation_id=thread.conversation_id,
                key=key,
                channel=thread.channel,
                visitor=Visitor(digest(sender), arrival.message.visitor.signed_in_as if is_own else None),
                holds="everything" if is_over else arrival.message.holds,
            )
            records.inbound.add(message)

    def note_status(self, key: str, is_with_agent: bool, moment: datetime) -> None:
        with self.store.writing() as records:
            records.arrivals.lock()
            known = records.threads.conversation_with([key])
            if known and (thread := records.threads.of(known)) and moment >= (thread.status_at or moment):
                records.threads.put(replace(thread, is_with_agent=is_with_agent, status_at=moment))

    async def answer_due(self) -> None:
        while waiting := await self.store.read(lambda records: records.inbound.next_due()):
            if await self.store.write(lambda records: records.inbound.take(waiting, _LEASE)):
                # It comes due again if the assistant or the database is busy.
                with suppress(Unavailable, UnknownConversation):
                    await self._answer(waiting)

    async def _answer(self, waiting: Waiting) -> None:
        message = waiting.message
        thread = await self.store.read(lambda records: records.threads.of(message.conversation_id or ""))
        try:
            if not (thread and thread.is_with_agent):
                await self.chat.respond(message)
        except (Unavailable, UnknownConversation, *FAILURES):
            raise
        except Exception as error:  # One message must not hold up its conversation for ever.
            logger.error("A message goes to staff, since answering it failed: %s", type(error).__name__)
            await to_thread.run_sync(self._pass_to_staff, waiting)
        else:
            await self.store.write(lambda records: records.inbound.finish(waiting))

    def _pass_to_staff(self, waiting: Waiting) -> None:
        message = waiting.message
        assert message.conversation_id
        with self.store.writing() as records:
            if records.inbound.finish(waiting):
                details = CustomerDetails(attachments=message.attachments)
                records.conversations.add(message.conversation_id, "user", message.text, details)
                request = TicketRequest(Reason.UNAVAILABLE, message.text, self.chat.indexes.snapshot.language)
                self.chat.handoff.intake.open(records, message.conversation_id, request)


def _join(records: Records, arrival: Arrival) -> Thread:
    thread, known = arrival.thread, records.threads.conversation_with(arrival.earlier_keys)
    before = records.threads.of(known) if known else None
    # Anybody can forge a sender, and must not then carry on the real one's conversation.
    if before and before.is_vouched and not thread.is_vouched:
        known = before = None
    if before and before.status_at and (arrival.sent_at or now()) < before.status_at:
        thread = replace(thread, is_with_agent=before.is_with_agent, status_at=before.status_at)
    thread = replace(thread, conversation_id=known or records.conversations.start(thread.channel))
    records.conversations.touch(thread.conversation_id)
    records.threads.put(thread)
    records.threads.add_key(thread.conversation_id, arrival.key)
    return thread
