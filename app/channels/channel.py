"""What a way in has to do. The turn itself is the same for all."""

from typing import Protocol, TypeVar

from app.chat.service import ChatService
from app.domain.message import IncomingMessage
from app.domain.reply import SentReply

Raw = TypeVar("Raw", contravariant=True)
Delivered = TypeVar("Delivered", covariant=True)


class Channel(Protocol[Raw, Delivered]):
    async def receive(self, raw: Raw) -> IncomingMessage:
        """Works out who is writing, in which conversation, and what they say."""
        ...

    async def deliver(self, reply: SentReply) -> Delivered: ...


async def exchange(chat: ChatService, channel: Channel[Raw, Delivered], raw: Raw) -> Delivered:
    return await channel.deliver(await chat.respond(await channel.receive(raw)))
