"""Sends one message from the outbox, as a webhook or an email."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, parseaddr
from typing import Literal
from urllib.parse import unquote

import aiosmtplib
import httpx
from pydantic import AnyUrl
from standardwebhooks import Webhook

from app.domain.values import now
from app.guards.emails import check_email
from app.storage.outbox import GONE, OutboxMessage

SmtpTls = Literal["auto", "starttls", "implicit", "off"]

TIMEOUT_SECONDS = 20
# A shorter line would have a long message id encoded, and no mail program would know it.
_POLICY = SMTP.clone(max_line_length=998)
THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


class Undelivered(Exception):
    """The message names the cause, and never an address or a secret."""

    def __init__(
        self, cause: str, *, is_final: bool = False, retry_after: float = 0, is_a_fault: bool = True
    ) -> None:
        super().__init__(cause)
        self.is_final, self.retry_after, self.is_a_fault = is_final, retry_after, is_a_fault


@dataclass(frozen=True)
class WebhookSender:
    http: httpx.AsyncClient
    url: str = field(repr=False)
    signer: Webhook

    async def __call__(self, message: OutboxMessage) -> None:
        if (status := await self._post(message)) == 410:
            raise Undelivered(GONE, is_final=True)
        if not 200 <= status < 300:
            raise Undelivered(f"HTTP {status}")

    async def _post(self, message: OutboxMessage) -> int:
        body, moment = json.dumps(message.payload), now()
        headers = {
            "content-type": "application/json",
            "webhook-id": f"msg_{message.id}",
            "webhook-timestamp": str(int(moment.timestamp())),
            "webhook-signature": self.signer.sign(f"msg_{message.id}", moment, body),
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
    tls: SmtpTls = "auto"
    # Gives an OAuth access token, to sign in with in place of a password.
    token: Callable[[], Awaitable[str]] | None = None

    async def __call__(self, message: OutboxMessage) -> None:
        try:
            recipients = [check_email(parseaddr(address)[1]) for address in message.payload["to"]]
        except ValueError:
            raise Undelivered("its address is not valid", is_final=True) from None
        sender = parseaddr(self.sender)[1]
        needs_utf8 = not "".join([sender, *recipients]).isascii()
        content = self._email(message).as_bytes(policy=_POLICY.clone(utf8=needs_utf8))
        async with self.connected() as server:
            await server.sendmail(sender, recipients, content, mail_options=["SMTPUTF8"] * needs_utf8)

    async def check(self) -> None:
        async with self.connected() as server:
            await server.mail(parseaddr(self.sender)[1])
            await server.rset()

    def message_id(self, message: OutboxMessage) -> str:
        """The same on every attempt, so that a mailbox shows a repeat once."""
        return f"<{message.id}@{parseaddr(self.sender)[1].rpartition('@')[2]}>"

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[aiosmtplib.SMTP]:
        server, tls = self.server, self._chosen_tls()
        try:
            async with aiosmtplib.SMTP(
                hostname=(server.host or "").strip("[]"),
                port=server.port or (465 if tls == "implicit" else 587),
                username=server.username and unquote(server.username),
                password=server.password and unquote(server.password),
                oauth_token_generator=self.token if server.username and not server.password else None,
                use_tls=tls == "implicit",
                start_tls=tls == "starttls",
                timeout=TIMEOUT_SECONDS,
            ) as connection:
                yield connection
        except aiosmtplib.SMTPRecipientsRefused as error:
            is_final = all(refusal.code >= 500 for refusal in error.recipients)
            raise Undelivered("the server refused the recipient", is_final=is_final) from None
        except aiosmtplib.SMTPResponseException as error:
            raise Undelivered(f"the server answered {error.code}", is_final=error.code >= 500) from None
        except (aiosmtplib.SMTPException, OSError, ValueError) as error:
            # Such an error is the server's lack of something, as of STARTTLS. The library words it.
            is_lacking = type(error) in (aiosmtplib.SMTPException, aiosmtplib.SMTPNotSupported)
            cause = str(error).rstrip(".") if is_lacking else type(error).__name__
            raise Undelivered(cause, is_final=is_lacking) from None

    def _chosen_tls(self) -> SmtpTls:
        if self.tls != "auto":
            return self.tls
        if self.server.scheme == "smtps":
            return "implicit"
        # Customers' words and the password never cross a network in the clear unasked.
        return "off" if self.server.host in THIS_MACHINE else "starttls"

    def _email(self, message: OutboxMessage) -> EmailMessage:
        email = EmailMessage()
        email["From"], email["To"] = self.sender, ", ".join(message.payload["to"])
        email["Subject"] = " ".join(message.payload["subject"].split())
        email["Date"] = formatdate(usegmt=True)
        email["Message-ID"] = self.message_id(message)
        if references := message.payload.get("references"):
            email["In-Reply-To"], email["References"] = references[-1], " ".join(references)
        if not message.payload.get("is_by_staff"):
            email["Auto-Submitted"] = "auto-replied" if "references" in message.payload else "auto-generated"
        email["X-Auto-Response-Suppress"] = "OOF, AutoReply"
        email.set_content(message.payload["text"], cte="quoted-printable")
        return email
