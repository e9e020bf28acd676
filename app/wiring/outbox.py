"""Builds what tells staff, customers and helpdesks."""

from collections.abc import Callable
from datetime import timedelta

import httpx
from standardwebhooks import Webhook

from app.domain.profile import ShopProfile
from app.language.wording import Wording
from app.outbox.chatwoot import Chatwoot, ChatwootSender
from app.outbox.customer_mail import CustomerMailer
from app.outbox.dispatcher import Sender
from app.outbox.notifier import Notifier
from app.outbox.oauth import AccessToken
from app.outbox.senders import EmailSender, WebhookSender
from app.outbox.zendesk import Zendesk, ZendeskSender
from app.settings import Settings
from app.storage.outbox import OutboxChannel
from app.storage.store import Store

_MICROSOFT_SCOPE = "https://outlook.office365.com/.default"


def build_notifier(settings: Settings, store: Store, wording: Wording) -> Notifier:
    return Notifier(
        store,
        wording,
        settings.address,
        is_address_public=settings.public_url is not None,
        has_webhook=settings.webhook_url is not None,
        has_email=settings.smtp_url is not None,
        reads_email=settings.imap_url is not None,
        staff_emails=tuple(settings.staff_emails),
        email_delay=timedelta(seconds=settings.email_delay_seconds),
    )


def build_senders(
    settings: Settings,
    http: httpx.AsyncClient,
    notifier: Notifier,
    profile: Callable[[], ShopProfile],
    token: AccessToken | None,
) -> dict[OutboxChannel, Sender]:
    senders: dict[OutboxChannel, Sender] = {}
    store, wording = notifier.store, notifier.wording
    if settings.webhook_url and settings.webhook_secret:
        signer = Webhook(settings.webhook_secret.get_secret_value())
        senders["webhook"] = WebhookSender(http, str(settings.webhook_url), signer)
    if email := email_sender(settings, token):
        senders["staff_email"], senders["customer_email"] = (
            email,
            CustomerMailer(store, email, wording, profile),
        )
    if chatwoot := chatwoot_client(settings, http):
        senders["chatwoot"] = ChatwootSender(store, chatwoot, wording)
    if zendesk := zendesk_client(settings, http):
        senders["zendesk"] = ZendeskSender(store, zendesk)
    return senders


def email_sender(settings: Settings, token: AccessToken | None) -> EmailSender | None:
    if not (settings.smtp_url and settings.email_from):
        return None
    return EmailSender(settings.smtp_url, settings.email_from, settings.smtp_tls, token)


def mail_token(settings: Settings, http: httpx.AsyncClient) -> AccessToken | None:
    client, secret, refresh = (
        settings.mail_client_id,
        settings.mail_client_secret,
        settings.mail_refresh_token,
    )
    if not (settings.mail_token_url and client and secret):
        return None
    grant = (
        {"grant_type": "refresh_token", "refresh_token": refresh.get_secret_value()}
        if refresh
        else {"grant_type": "client_credentials", "scope": _MICROSOFT_SCOPE}
    )
    form = {**grant, "client_id": client, "client_secret": secret.get_secret_value()}
    return AccessToken(http, str(settings.mail_token_url), form)


def chatwoot_client(settings: Settings, http: httpx.AsyncClient) -> Chatwoot | None:
    if not (settings.chatwoot_url and settings.chatwoot_token):
        return None
    return Chatwoot(http, str(settings.chatwoot_url).rstrip("/"), settings.chatwoot_token.get_secret_value())


def zendesk_client(settings: Settings, http: httpx.AsyncClient) -> Zendesk | None:
    client, secret = settings.zendesk_client_id, settings.zendesk_client_secret
    if not (settings.zendesk_url and client and secret):
        return None
    url = str(settings.zendesk_url).rstrip("/")
    form = {
        "grant_type": "client_credentials",
        "client_id": client,
        "client_secret": secret.get_secret_value(),
    }
    return Zendesk(http, url, AccessToken(http, f"{url}/oauth/tokens", {**form, "scope": "read write"}))
