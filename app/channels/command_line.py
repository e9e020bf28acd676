"""The way in of nova-assistant ask."""

from dataclasses import dataclass

from app.channels.http import ChatResponse
from app.domain.message import IncomingMessage
from app.domain.reply import SentReply


@dataclass(frozen=True)
class CommandLineChannel:
    as_json: bool

    async def receive(self, raw: str) -> IncomingMessage:
        return IncomingMessage(raw, is_from_staff=True)  # Whoever has the data folder is staff.

    async def deliver(self, reply: SentReply) -> None:
        if self.as_json:
            print(ChatResponse.of(reply).model_dump_json(indent=2))
            return
        print(reply.answer, end="\n\n" if reply.citations or reply.reason or reply.suggestions else "\n")
        for citation in reply.citations:
            place = citation.section + (f", page {citation.page}" if citation.page else "")
            print(f"[{citation.number}] {citation.title}: {place} ({citation.url or citation.document})")
        for link in reply.links:
            print(f"{link.text}: {link.url}")
        for suggestion in reply.suggestions:
            print(f"See also: {suggestion.message}")
        if reply.reason:
            print(f"Handoff: {reply.reason}")
