"""A turn with memory: reads the conversation, replies, and stores both before anything is sent."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from anyio import to_thread
from pydantic import TypeAdapter
from sqlalchemy.exc import IntegrityError

from app.assistant.admission import Admission
from app.assistant.delivery import Delivery, Turn
from app.assistant.memory import history_of, is_frustrated
from app.assistant.message import email_given
from app.assistant.reply import History, Reason, Reply
from app.assistant.trace import Stopwatch
from app.assistant.turn import Assistant
from app.desk.intake import SERIOUS, Need
from app.errors import Conflict
from app.guards.payment import without_payment_details
from app.orders.identity import Visitor
from app.storage.conversations import StoredMessage, UnknownConversation, request_digest
from app.storage.personal import customer_mark
from app.storage.store import Records, Store

_MESSAGES_READ = 40
_TURN = TypeAdapter(Turn)


@dataclass(frozen=True)
class Request:
    message: str
    conversation_id: str | None = None
    # Sent again with the same key, a message gets the same reply and is stored once.
    key: str | None = None
    visitor: Visitor = field(default_factory=Visitor)

    @property
    def digest(self) -> str | None:
        return request_digest(self.conversation_id, self.key)


@dataclass(frozen=True)
class _Situation:
    history: History = field(default_factory=History)
    is_with_staff: bool = False
    gives_email: bool = False
    already_sent: Turn | None = None


@dataclass(frozen=True)
class Dialogue:
    assistant: Assistant
    store: Store
    delivery: Delivery
    admission: Admission
    note_turn: Callable[[Reply, Stopwatch], None]

    async def respond(self, request: Request, watch: Stopwatch | None = None) -> Turn:
        async with self.admission.turn(request.conversation_id):
            # Once more only if staff handed the conversation back in the meantime.
            while not (turn := await self._attempt(request, watch or Stopwatch())):
                pass
            return turn

    async def _attempt(self, request: Request, watch: Stopwatch) -> Turn | None:
        situation = await to_thread.run_sync(self._read, request)
        if situation.already_sent:
            return situation.already_sent
        screened = await self.assistant.screen(request.message, situation.history, request.visitor)
        request = replace(request, message=screened.text)
        reply, urgency = None, None
        if situation.is_with_staff or situation.gives_email:
            urgency = await self.assistant.urgency(request.message)
        if not situation.is_with_staff and (urgency in SERIOUS or not situation.gives_email):
            reply = await self.assistant.reply(
                request.message, situation.history, watch=watch, visitor=request.visitor
            )
            urgency = reply.reason
            self.note_turn(reply, watch)
        try:
            return await to_thread.run_sync(self._write, request, reply, urgency, screened.notice)
        except (
            UnknownConversation
        ):  # It was erased meanwhile, and this turn has just filled the caches again.
            self.assistant.forget()
            raise
        except IntegrityError:  # Another replica may have stored the same first message just now.
            if twin := (await to_thread.run_sync(self._read, request)).already_sent:
                return twin
            raise

    def hand_over(self, conversation_id: str, email: str | None, language: str | None) -> Turn:
        with self.store.writing() as records:
            records.conversations.touch(conversation_id)
            transcript = records.conversations.transcript(conversation_id, _MESSAGES_READ)
            usual = language or self.assistant.library.edition.language
            return self.delivery.accept_offer(records, conversation_id, transcript, email, usual)

    def rate(self, message_id: str, is_helpful: bool) -> None:
        with self.store.writing() as records:
            conversation_id = records.replies.get(message_id).reply.conversation_id
            records.conversations.touch(conversation_id)
            records.conversations.update_message(message_id, is_helpful=is_helpful)
            ticket = records.tickets.open_in(conversation_id)
            if ticket and is_frustrated(records.conversations.transcript(conversation_id, _MESSAGES_READ)):
                self.delivery.intake.raise_to(records, ticket, Need(ticket.reason, "", ticket.language, True))

    def _read(self, request: Request) -> _Situation:
        if not (request.conversation_id or request.key):
            return _Situation()
        with self.store.reading() as records:
            if (turn := _already_sent(records, request)) or not request.conversation_id:
                return _Situation(already_sent=turn)
            transcript = records.conversations.transcript(request.conversation_id, _MESSAGES_READ)
            ticket = records.tickets.open_in(request.conversation_id)
        history = history_of(transcript)
        if not ticket:
            return _Situation(history)
        is_for_an_order = history.errand and history.errand.has_just_asked and not ticket.is_with_staff
        return _Situation(
            history, ticket.is_with_staff, bool(email_given(request.message) and not is_for_an_order)
        )

    def _write(
        self, request: Request, reply: Reply | None, urgency: Reason | None, notice: str | None
    ) -> Turn | None:
        with self.store.writing() as records:
            if turn := _already_sent(records, request):
                return turn
            conversation_id = request.conversation_id or records.conversations.start()
            records.conversations.touch(conversation_id)
            transcript = records.conversations.transcript(conversation_id, _MESSAGES_READ)
            ticket = records.tickets.open_in(conversation_id)
            email = email_given(request.message) if ticket and urgency not in SERIOUS else None
            # A reply that was being written when staff stepped in is dropped.
            if ticket and ticket.is_with_staff:
                asked = _add_message(records, conversation_id, request, is_aside=bool(email))
                ticket = self.delivery.intake.take_email(records, ticket, email) if email else ticket
                turn = self.delivery.pass_on(records, asked, ticket, urgency)
            elif ticket and email and not (reply and reply.errand):
                asked = _add_message(records, conversation_id, request, is_aside=True)
                turn = self.delivery.accept_offer(
                    records, conversation_id, transcript, email, ticket.language
                )
            elif reply:
                errand = reply.errand and reply.errand.model_dump(mode="json")
                asked = _add_message(
                    records, conversation_id, request, is_aside=_is_aside(reply), errand=errand
                )
                turn = self.delivery.send(records, asked, transcript, reply, ticket)
            else:
                return None
            if notice:
                language = reply.trace.language if reply else ticket.language if ticket else "en"
                turn = self.delivery.with_notice(records, turn, notice, language)
            if request.key:
                details = {**asked.details, "turn": _TURN.dump_python(turn, mode="json")}
                records.conversations.update_message(asked.id, details=details)
            return turn


def _is_aside(reply: Reply) -> bool:
    return (
        reply.is_aside
        or reply.is_venting
        or reply.reason is Reason.CUSTOMER_REQUEST
        or reply.outcome == "chat"
    )


def _add_message(
    records: Records, conversation_id: str, request: Request, **details: object
) -> StoredMessage:
    signed_in_as = request.visitor.signed_in_as
    details |= {"key": request.key, "customer": signed_in_as and customer_mark(signed_in_as)}
    records.conversations.add(
        conversation_id, "user", request.message, details=details, request_key=request.digest
    )
    return records.conversations.transcript(conversation_id, last=1)[0]


def _already_sent(records: Records, request: Request) -> Turn | None:
    earlier = records.conversations.sent_with(request.digest) if request.digest else None
    # What is spared of a message depends on the conversation, which has moved on since.
    if earlier and without_payment_details(earlier.content) != without_payment_details(request.message):
        raise Conflict("This Idempotency-Key has been used for another message.")
    return _TURN.validate_python(earlier.details["turn"]) if earlier else None
