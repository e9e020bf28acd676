from email.message import EmailMessage
from email.utils import make_msgid
from types import SimpleNamespace
from urllib.parse import quote

import httpx
import pytest

from app.outbox import dispatcher
from app.wiring import background
from app.wiring.services import Services
from tests.channels.servers import PASSWORD, Chatwoot, Zendesk, running_dovecot
from tests.fakes import mail_server
from tests.helpers import ANA
from tests.processes.conftest import forks, launch  # noqa: F401


@pytest.fixture(scope="session")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def post(dovecot):
    """The shop's mailbox and mail server. `write` puts a customer's mail in the mailbox."""
    user = dovecot.new_user()

    def write(text, sender=ANA, answering=None, subject="A question", **headers):
        mail = EmailMessage()
        headers = {
            "From": sender,
            "Subject": subject,
            "Message_ID": make_msgid("as-long-as-one-of-outlooks" * 3, "mail.example"),
            **headers,
        }
        if answering:
            headers |= {"In_Reply_To": answering["Message-ID"]}
        for name, value in headers.items():
            mail[name.replace("_", "-")] = value
        mail.set_content(text)
        return deliver(mail)

    def deliver(mail):
        with dovecot.session(user) as client:
            client.append("INBOX", None, None, mail.as_bytes(policy=mail.policy.clone(max_line_length=998)))
        return mail

    with mail_server() as smtp:
        url = f"imap://{user}:{quote(PASSWORD, safe='')}@127.0.0.1:{dovecot.port}"
        settings = {**smtp.settings, "imap_url": url, "imap_authserv_id": "mx.tea.example"}
        yield SimpleNamespace(user=user, write=write, deliver=deliver, sent=smtp.mail, settings=settings)


@pytest.fixture
def chatwoot():
    with Chatwoot().running() as fake:
        yield fake


@pytest.fixture
def zendesk():
    with Zendesk().running() as fake:
        yield fake


@pytest.fixture
def connected(serve, configure, models, monkeypatch):
    """A server that really calls the far ends on loopback, and tries again at once."""
    monkeypatch.setattr(background, "_MAIL_SECONDS", 0.1)

    def running(**values):
        service = Services(configure(**values), httpx.AsyncClient(), models)
        service.dispatcher = dispatcher.OutboxDispatcher(
            service.store, service.dispatcher.senders, service.dispatcher.notifier, [0] * 11
        )
        running.service = service
        return serve(service, **values)

    return running
