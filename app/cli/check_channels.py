"""nova-assistant check-email, check-chatwoot and check-zendesk. None sends or changes anything."""

import asyncio
from collections.abc import Awaitable, Callable

import httpx

from app.channels.mail.mailbox import Mailbox
from app.channels.setup import mail_provider
from app.errors import SetupError
from app.outbox.senders import Undelivered
from app.settings import Settings
from app.terminal import console
from app.wiring.outbox import chatwoot_client, email_sender, mail_token, zendesk_client

Step = Callable[[httpx.AsyncClient], Awaitable[str]]


def check_email(settings: Settings) -> bool:
    if not (url := settings.imap_url):
        raise SetupError("The email channel is off. Set NOVA_IMAP_URL.")

    async def read(http: httpx.AsyncClient) -> str:
        mailbox, token = Mailbox(url), None if url.password else mail_token(settings, http)
        folder = mailbox.open(await token() if token else None)
        mailbox.close()
        vouching = (
            ""
            if mail_provider(settings)
            else " No sender counts as verified until NOVA_IMAP_AUTHSERV_ID is set."
        )
        return f"Reading works. {mailbox.folder} holds {folder.size} mails.{vouching}"

    async def send(http: httpx.AsyncClient) -> str:
        sender = email_sender(settings, mail_token(settings, http))
        assert sender
        await sender.check()
        return "Sending works."

    return _report(
        (read, "Check NOVA_IMAP_URL."),
        (send, "Check NOVA_SMTP_URL, NOVA_SMTP_TLS and NOVA_EMAIL_FROM."),
    )


def check_chatwoot(settings: Settings, account: int) -> bool:
    async def call(http: httpx.AsyncClient) -> str:
        if not (chatwoot := chatwoot_client(settings, http)):
            raise SetupError("Chatwoot is off")
        if "/app/" in f"{chatwoot.url}/":
            raise SetupError("the address is that of a page in Chatwoot; cut it off before /app")
        # No conversation has this number, so a good token gets Chatwoot's own 404.
        response = await chatwoot.call(account, 0, "toggle_status", status="open")
        if response.status_code in (401, 403):
            raise SetupError(
                f"Chatwoot refused the token for account {account}; if nginx is in front of it, that needs "
                "underscores_in_headers on"
            )
        if response.status_code != 404 or "json" not in response.headers.get("content-type", ""):
            raise SetupError(f"what answered, with HTTP {response.status_code}, is not Chatwoot's API")
        return (
            f"Chatwoot takes the token. The bot's webhook address is {settings.address}/v1/channels/chatwoot."
        )

    return _report((call, "Check NOVA_CHATWOOT_URL, NOVA_CHATWOOT_TOKEN and --account."))


def check_zendesk(settings: Settings) -> bool:
    async def call(http: httpx.AsyncClient) -> str:
        if not (zendesk := zendesk_client(settings, http)):
            raise SetupError("Zendesk is off")
        # A ticket with no comment is refused as invalid, but only to a caller who may open one.
        status = (await zendesk.call("POST", "tickets", {"ticket": {"subject": "Check"}})).status_code
        if status not in (400, 422):
            raise SetupError(
                "the client may not open tickets"
                if status in (401, 403)
                else f"Zendesk answered HTTP {status}"
            )
        return "Zendesk grants a token that may open tickets."

    return _report((call, "Check NOVA_ZENDESK_URL, NOVA_ZENDESK_CLIENT_ID and NOVA_ZENDESK_CLIENT_SECRET."))


def _report(*steps: tuple[Step, str]) -> bool:
    async def run(step: Step, advice: str) -> bool:
        async with httpx.AsyncClient() as http:
            try:
                console().print(await step(http), soft_wrap=True)
            except (SetupError, Undelivered) as failure:
                console().print(f"Failed: {failure}. {advice}", soft_wrap=True)
                return False
        return True

    results = [asyncio.run(run(*step)) for step in steps]
    return all(results)
