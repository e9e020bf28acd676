import socket
from email import message_from_bytes, policy

import httpx
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from standardwebhooks import Webhook

from app.main import build_service
from tests.helpers import chat, eventually, staff, transcript

SECRET = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
PERSON = "My name is Ana and I want to speak to a person"


@pytest.fixture
def hooked(models, configure):
    """A service whose webhooks get these statuses in turn, and the requests that it made."""
    requests = []

    def build(*statuses):
        left = list(statuses)

        def receive(request):
            requests.append(request)
            return httpx.Response(
                left.pop(0) if len(left) > 1 else left[0], headers={"Location": "/elsewhere"}
            )

        settings = configure(webhook_url="http://desk.test/hook", webhook_secret=SECRET)
        service = build_service(settings, httpx.AsyncClient(transport=httpx.MockTransport(receive)), models)
        object.__setattr__(service.courier, "waits", (0, 0))
        return service

    return build, requests


def test_webhooks_are_signed_retried_and_say_nothing_private(serve, hooked):
    build, requests = hooked
    with serve(build(500, 302, 204)) as client:
        reply = chat(client, PERSON)
        eventually(lambda: len(requests) == 3)
        staff(client, f"tickets/{reply['handoff']['ticket_id']}/resolve", {})
        eventually(lambda: len(requests) == 4)
    payloads = [Webhook(SECRET).verify(request.content, dict(request.headers)) for request in requests]
    assert [payload["type"] for payload in payloads] == ["ticket.opened"] * 3 + ["ticket.resolved"]
    assert len({request.headers["webhook-id"] for request in requests}) == 2
    assert {request.url.path for request in requests} == {"/hook"}
    assert payloads[0]["data"]["ticket_id"] == reply["handoff"]["ticket_id"]
    assert ("Ana" in str(payloads), reply["conversation_id"] in str(payloads)) == (False, False)


def test_the_outbox_outlives_a_restart(serve, hooked):
    build, requests = hooked
    stopped = build(204)
    with stopped.store.writing() as records:
        conversation_id = records.conversations.start()
    stopped.dialogue.hand_over(conversation_id, None, None)
    with serve(build(204)):
        assert b"ticket.opened" in eventually(lambda: requests)[0].content


def test_a_receiver_that_is_gone_is_left_alone_and_staff_are_told(serve, hooked):
    build, requests = hooked
    with serve(build(410)) as client:
        chat(client, PERSON)
        chat(client, PERSON)
        (notice,) = eventually(lambda: staff(client, "reports/notices")["items"])
    assert ("410" in notice["text"], len(requests)) == (True, 1)


@pytest.fixture
def mailbox():
    class Inbox(Sink):
        def __init__(self):
            self.mail = []

        async def handle_DATA(self, server, session, envelope):
            self.mail.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(inbox := Inbox(), hostname="127.0.0.1", port=port)
    server.start()
    yield inbox.mail, {"smtp_url": f"smtp://127.0.0.1:{port}", "email_from": "Tea <help@tea.example>"}
    server.stop()


def test_staff_are_emailed_and_so_is_a_customer_who_has_left(serve, mailbox):
    mail, settings = mailbox
    with serve(**settings, staff_emails="desk@tea.example", email_delay_seconds=3) as client:
        reply = chat(client, PERSON)
        chat(client, "ana@mail.example", reply)
        path = f"tickets/{reply['handoff']['ticket_id']}/reply"
        staff(client, path, {"message": "Seen in the chat."})
        seen = {"message_id": transcript(client, reply)["messages"][-1]["id"]}
        client.post(f"/v1/conversations/{reply['conversation_id']}/seen", json=seen)
        staff(client, path, {"message": "Señora, <b>it</b> is on its way."})
        eventually(lambda: len(mail) == 2)
    to_staff, to_customer = mail
    assert (to_staff["To"], to_staff["Subject"]) == (
        "desk@tea.example",
        "New ticket: customer request (normal)",
    )
    assert (to_customer["To"], to_customer.get_content_type()) == ("ana@mail.example", "text/plain")
    assert to_customer.get_content().startswith("Señora, <b>it</b> is on its way.")
