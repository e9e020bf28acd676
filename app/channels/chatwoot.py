"""The way in of a Chatwoot agent bot."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from app.chat.inbound import Arrival, InboundQueue
from app.domain.message import IncomingMessage, Visitor
from app.domain.profile import ShopProfile
from app.domain.values import now
from app.errors import Invalid
from app.guards.messages import as_message
from app.language.words import tidy
from app.orders.identity import BadToken
from app.storage.threads import Thread

_CLOCK_SLACK_SECONDS = 300
_STATUS_EVENTS = ("conversation_opened", "conversation_resolved", "conversation_status_changed")
Id = Annotated[int, Field(ge=0)]


class _Account(BaseModel):
    id: Id


class _Meta(BaseModel):
    hmac_verified: bool | None = None


class _Conversation(BaseModel):
    id: Id
    status: str
    meta: _Meta = _Meta()


class _Sender(BaseModel):
    type: str | None = None
    identifier: str | None = None


class _Attachment(BaseModel):
    file_type: str | None = None
    data_url: str | None = None


class _Message(BaseModel):
    id: Id
    message_type: str | int
    content: str | None = None
    private: bool = False
    created_at: AwareDatetime | None = None
    attachments: list[_Attachment] = []
    sender: _Sender | None = None
    account: _Account
    conversation: _Conversation


class _StatusChange(_Conversation):
    account: _Account | None = None
    account_id: Id | None = None
    messages: list[dict[str, Any]] = []


class _Event(BaseModel):
    event: str


@dataclass(frozen=True)
class ChatwootChannel:
    queue: InboundQueue
    secret: str = field(repr=False)
    profile: Callable[[], ShopProfile]

    def receive(self, body: bytes, timestamp: str, signature: str) -> None:
        signed_at = self._verified(body, timestamp, signature)
        try:
            event = _Event.model_validate_json(body).event
            if event == "message_created":
                self._message(_Message.model_validate_json(body))
            elif event in _STATUS_EVENTS:
                self._status(_StatusChange.model_validate_json(body), signed_at)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"])) or "its JSON"
            raise Invalid(f"This is not an agent bot's event: {place} is missing or wrong.") from None

    def _verified(self, body: bytes, timestamp: str, signature: str) -> datetime:
        expected = hmac.digest(self.secret.encode(), f"{timestamp}.".encode() + body, "sha256").hex()
        if not hmac.compare_digest(f"sha256={expected}".encode(), signature.encode()):
            raise BadToken("The signature is wrong. NOVA_CHATWOOT_SECRET is the bot's secret, not its token.")
        if not timestamp.isdecimal() or abs(now().timestamp() - int(timestamp)) > _CLOCK_SLACK_SECONDS:
            raise BadToken("The event was signed over five minutes ago, or one of the two clocks is wrong.")
        return datetime.fromtimestamp(int(timestamp), UTC)

    def _status(self, change: _StatusChange, moment: datetime) -> None:
        named = (
            change.account and change.account.id,
            change.account_id,
            *(m.get("account_id") for m in change.messages),
        )
        if account := next(filter(None, named), None):
            self.queue.note_status(_key(account, change.id), change.status == "open", moment)

    def _message(self, event: _Message) -> None:
        conversation, sender, sent_at = (
            event.conversation,
            event.sender or _Sender(),
            event.created_at or now(),
        )
        key, is_incoming = _key(event.account.id, conversation.id), event.message_type in ("incoming", 0)
        if event.private:
            return
        if conversation.status != "pending" or not is_incoming:
            if sender.type == "user" or is_incoming:
                self.queue.note_status(key, True, sent_at)
            return
        files = tuple(
            PurePosixPath((one.data_url or "").partition("?")[0]).name or one.file_type or "file"
            for one in event.attachments
        )
        # Chatwoot verifies the identifier alone. The customer can set the email beside it to any other.
        is_verified = conversation.meta.hmac_verified and "@" in (sender.identifier or "")
        text = event.content if tidy(as_message(event.content or "")) else ", ".join(files)
        if text:
            visitor = Visitor(signed_in_as=(sender.identifier or "").lower() if is_verified else None)
            holds = self.profile().mode == "staff" or not event.content
            message = IncomingMessage(
                text, visitor=visitor, attachments=files, holds="everything" if holds else None
            )
            thread = Thread(
                "chatwoot", {"account": event.account.id, "conversation": conversation.id}, status_at=sent_at
            )
            self.queue.add(Arrival(f"{event.account.id} {event.id}", message, thread, key, [key], sent_at))


def _key(account: object, conversation: int) -> str:
    return f"chatwoot {account} {conversation}"
