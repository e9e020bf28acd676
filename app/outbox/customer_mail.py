"""Sends a customer's email, in their thread if they have one, so that their answer finds its way back."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from email.utils import parseaddr
from functools import partial
from typing import Any

from app.domain.message import ReplyMessage
from app.domain.profile import ShopProfile
from app.language.wording import Wording
from app.locales import ENGLISH
from app.outbox.plain_text import with_sources
from app.outbox.senders import EmailSender
from app.storage.outbox import OutboxMessage
from app.storage.store import Records, Store
from app.storage.threads import mail_key

_RECENT_MESSAGES = 20


@dataclass(frozen=True)
class CustomerMailer:
    store: Store
    sender: EmailSender
    wording: Wording
    profile: Callable[[], ShopProfile]

    async def __call__(self, message: OutboxMessage) -> None:
        if "text" in message.payload and not message.payload.get("is_answerable"):
            await self.sender(message)
        elif payload := await self.store.write(partial(self._prepared, message=message)):
            await self.sender(replace(message, payload=payload))

    def _prepared(self, records: Records, message: OutboxMessage) -> dict[str, Any] | None:
        payload, conversation_id = dict(message.payload), message.conversation_id
        if not (conversation_id and (reply := records.conversations.reply(payload["message_id"]))):
            return None  # It has been erased.
        records.threads.add_key(conversation_id, mail_key(payload["to"][0], self.sender.message_id(message)))
        if "text" in payload:
            return payload
        thread, language = records.threads.of(conversation_id), _language(records, conversation_id)
        details = thread.details if thread else {}
        subject = details.get("subject") or self.wording.say("email_subject", language)
        return payload | {
            "subject": subject if re.match("re:", subject, re.I) else f"Re: {subject}",
            "references": details.get("references", []),
            "is_by_staff": reply.role == "staff",
            "text": self._letter(reply, language),
        }

    def _letter(self, reply: ReplyMessage, language: str) -> str:
        say = partial(self.wording.say, language=language)
        text = with_sources(reply.content, reply.details, self.wording, language)
        # Staff write their own greeting and signature, unless they only edited a draft.
        if reply.role == "staff" and not reply.details.question:
            return text
        names = [reply.details.author, self.profile().shop_name or parseaddr(self.sender.sender)[0]]
        signature = "\n".join([say("mail_sign_off"), *filter(None, names)]) if any(names) else ""
        notice = say("mail_is_automated") if reply.role == "assistant" else ""
        return "\n\n".join(filter(None, [say("mail_greeting"), text, signature, notice]))


def _language(records: Records, conversation_id: str) -> str:
    transcript = records.conversations.transcript(conversation_id, _RECENT_MESSAGES)
    replies = (one for one in reversed(transcript) if isinstance(one, ReplyMessage))
    known = (
        one.details.language or getattr(records.replies.trace(one.id), "language", None) for one in replies
    )
    return next(filter(None, known), ENGLISH)
