"""Sends one letter from the outbox, as a webhook or an email."""

import json
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import formatdate, parseaddr
from urllib.parse import unquote

import aiosmtplib
import httpx
from pydantic import AnyUrl
from standardwebhooks import Webhook

from app.storage.outbox import Letter
from app.storage.values import now

TIMEOUT_SECONDS = 20
_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


class Undelivered(Exception):
    """The message names the cause, and never an address or a secret."""

    def __init__(self, cause: str, *, is_final: bool = False) -> None:
        super().__init__(cause)
        self.is_final = is_final


@dataclass
class WebhookSender:
    http: httpx.AsyncClient
    url: str = field(repr=False)
    signer: Webhook
    _is_gone: bool = False

    async def __call__(self, letter: Letter) -> None:
        if not self._is_gone:
            status = await self._post(letter)
            self._is_gone = status == 410
            if 200 <= status < 300:
                return
            if not self._is_gone:
                raise Undelivered(f"HTTP {status}")
        raise Undelivered("HTTP 410, so none is sent until a restart", is_final=True)

    async def _post(self, letter: Letter) -> int:
        body, moment = json.dumps(letter.payload), now()
        headers = {
            "content-type": "application/json",
            "webhook-id": f"msg_{letter.id}",
            "webhook-timestamp": str(int(moment.timestamp())),
            "webhook-signature": self.signer.sign(f"msg_{letter.id}", moment, body),
        }
        try:
            async with self.http.stream(
                "POST", self.url, content=body, headers=headers, timeout=TIMEOUT_SECONDS
            ) as response:
                return response.status_code
        except httpx.HTTPError as error:
            raise Undelivered(type(error).__name__) from None


@dataclass(frozen=True)
class EmailSender:
    server: AnyUrl = field(repr=False)
    sender: str

    async def __call__(self, letter: Letter) -> None:
        server, is_tls = self.server, self.server.scheme == "smtps"
        try:
            await aiosmtplib.send(
                self._message(letter),
                hostname=(server.host or "").strip("[]"),
                port=server.port or (465 if is_tls else 587),
                username=server.username and unquote(server.username),
                password=server.password and unquote(server.password),
                use_tls=is_tls,
                # Customers' words and the password never cross a network in the clear.
                start_tls=not is_tls and server.host not in _THIS_MACHINE,
                timeout=TIMEOUT_SECONDS,
            )
        except aiosmtplib.SMTPRecipientsRefused as error:
            is_final = all(refusal.code >= 500 for refusal in error.recipients)
            raise Undelivered("the server refused the recipient", is_final=is_final) from None
        except (aiosmtplib.SMTPException, OSError, ValueError) as error:
            raise Undelivered(type(error).__name__) from None

    def _message(self, letter: Letter) -> EmailMessage:
        message = EmailMessage()
        message["From"], message["To"] = self.sender, ", ".join(letter.payload["to"])
        message["Subject"] = " ".join(letter.payload["subject"].split())
        message["Date"] = formatdate(usegmt=True)
        # The same on every attempt, so that a mailbox shows a repeat once.
        message["Message-ID"] = f"<{letter.id}@{parseaddr(self.sender)[1].rpartition('@')[2]}>"
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(letter.payload["text"], cte="quoted-printable")
        return message
