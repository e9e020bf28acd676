"""Builds the channels that the settings turn on."""

from email.utils import parseaddr

from app.channels.chatwoot import ChatwootChannel
from app.channels.mail.channel import EmailChannel
from app.channels.mail.headers import MICROSOFT
from app.channels.mail.mailbox import Mailbox
from app.channels.mail.reading import MailReader
from app.settings import Settings
from app.wiring.services import Services

_PROVIDERS = {"imap.gmail.com": "mx.google.com", "outlook.office365.com": MICROSOFT}


def mail_provider(settings: Settings) -> str | None:
    usual = _PROVIDERS.get(settings.imap_url.host or "") if settings.imap_url else None
    return (settings.imap_authserv_id or "").lower() or usual


def email_channel(settings: Settings, services: Services) -> EmailChannel | None:
    if not settings.imap_url:
        return None
    mailbox = Mailbox(settings.imap_url)
    own = frozenset({parseaddr(settings.email_from or "")[1].lower(), mailbox.user.lower()})
    return EmailChannel(
        mailbox,
        MailReader(own, mail_provider(settings), settings.email_mode == "draft"),
        None if settings.imap_url.password else services.mail_token,
        services.inbound,
        services.mailbox_cursor,
        services.profile,
        services.dispatcher.notifier.notice,
    )


def chatwoot_channel(settings: Settings, services: Services) -> ChatwootChannel | None:
    secret = settings.chatwoot_secret
    return ChatwootChannel(services.inbound, secret.get_secret_value(), services.profile) if secret else None
