import json
import ssl
import subprocess

import anyio
import httpx
import pytest
from standardwebhooks import Webhook

from app.storage.outbox import OutboxMessage
from app.wiring.services import Services
from tests.fakes import mail_server
from tests.helpers import STAFF, chat, eventually, staff, transcript

SECRET = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
PERSON = "My name is Ana and I want to speak to a person"


@pytest.fixture
def hooked(models, configure):
    """A service whose webhooks get these statuses in turn, and the requests that it made."""
    requests = []

    def build(*statuses, **values):
        left = list(statuses)

        def receive(request):
            requests.append(request)
            return httpx.Response(
                left.pop(0) if len(left) > 1 else left[0], headers={"Location": "/elsewhere"}
            )

        settings = configure(webhook_url="http://desk.test/hook", webhook_secret=SECRET, **values)
        service = Services(settings, httpx.AsyncClient(transport=httpx.MockTransport(receive)), models)
        object.__setattr__(service.dispatcher, "waits", (0, 0))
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
    stopped.conversations.request_person(conversation_id, None, None)
    with serve(build(204)):
        assert b"ticket.opened" in eventually(lambda: requests)[0].content


def test_a_receiver_that_is_gone_pauses_webhooks_until_staff_resume_them(serve, hooked):
    build, requests = hooked
    with serve(build(410)) as client:
        chat(client, PERSON)
        (notice,) = eventually(lambda: staff(client, "reports/notices")["items"])
        chat(client, "The kettle caught fire")
    assert "410" in notice["text"]
    service = build(204)
    anyio.run(service.dispatcher.deliver, "webhook")
    with serve(service) as client:
        (backlog,) = staff(client, "outbox")["items"]
        assert (backlog["is_paused"], backlog["held"], len(requests)) == (True, 3, 1)
        client.post("/v1/outbox/webhook/resume", headers=STAFF)
        eventually(lambda: len(requests) == 4)
        assert staff(client, "outbox")["items"] == []
    reasons = [json.loads(request.content)["data"].get("reason") for request in requests[1:]]
    assert reasons == ["customer_request", None, "safety"]


def test_staff_hear_of_a_receiver_that_keeps_failing_long_before_it_is_given_up_on(serve, hooked):
    service = hooked[0](500)
    object.__setattr__(service.dispatcher, "waits", (0, 0, 0, 3600))
    with serve(service) as client:
        chat(client, PERSON)
        assert "keeps failing" in eventually(lambda: staff(client, "reports/notices")["items"])[0]["text"]


def test_a_webhook_that_fails_to_the_end_is_kept_and_holds_up_no_other(serve, hooked):
    build, requests = hooked
    with serve(build(500, 500, 500, 204)) as client:
        chat(client, PERSON)
        eventually(lambda: len(requests) == 4)
        assert b"notice.created" in requests[-1].content
        (backlog,) = eventually(lambda: staff(client, "outbox")["items"])
        assert (backlog["is_paused"], backlog["held"], backlog["cause"]) == (False, 1, "HTTP 500")
        client.post("/v1/outbox/webhook/discard", headers=STAFF)
        assert staff(client, "outbox")["items"] == []


@pytest.mark.parametrize(
    ("public_url", "links"),
    [
        (None, ["http://localhost:8000/console", "https://desk.example/help/console"]),
        ("https://set.example", ["https://set.example/console"] * 2),
    ],
)
def test_links_lead_where_staff_can_follow(serve, hooked, public_url, links):
    build, requests = hooked
    with serve(build(204, host="0.0.0.0", public_url=public_url)) as client:
        chat(client, PERSON)
        client.post(
            "/v1/outbox/console-address", json={"url": "https://desk.example/help/console"}, headers=STAFF
        )
        chat(client, PERSON)
        eventually(lambda: len(requests) == 2)
    assert [json.loads(request.content)["data"]["url"].split("#")[0] for request in requests] == links


@pytest.fixture
def mailbox():
    with mail_server() as server:
        yield server.mail, server.settings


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


def after_one_try(service, to="desk@tea.example"):
    """The backlogs, and how many letters are left."""
    with service.store.writing() as records:
        records.outbox.add(OutboxMessage("staff_email", {"to": [to], "subject": "S", "text": "T"}))
    anyio.run(service.dispatcher.deliver, "staff_email")
    return [backlog.cause for backlog in service.dispatcher.backlogs()], service.store.waiting()["outbox"]


@pytest.mark.parametrize("command", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("reply", "is_held"), [("550 No", True), ("451 Later", False)])
def test_only_a_passing_refusal_is_tried_again(start, command, reply, is_held):
    with mail_server({command: reply}) as server:
        causes, left = after_one_try(start(**server.settings))
    assert (bool(causes), left) == (is_held, 1)


@pytest.mark.parametrize(("tls", "option"), [("starttls", "tls_context"), ("implicit", "ssl_context")])
def test_tls_can_be_chosen(start, tmp_path, monkeypatch, tls, option):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    subprocess.run(
        [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1"], check=True, capture_output=True
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain("cert.pem", "key.pem")
    with mail_server(require_starttls=tls == "starttls", **{option: context}) as server:
        assert after_one_try(start(**server.settings, smtp_tls=tls)) == ([], 0)
    assert len(server.mail) == 1


def test_mail_is_not_sent_in_the_clear_when_tls_was_chosen(start, mailbox):
    mail, settings = mailbox
    (cause,), _ = after_one_try(start(**settings, smtp_tls="starttls"))
    assert ("STARTTLS" in cause, mail) == (True, [])


@pytest.mark.parametrize(
    "address", ["=?utf-8?q?one=40example.com=2C_two?=@example.com", "=?utf-8?q??=@example.com"]
)
def test_an_address_that_mail_software_would_decode_is_refused(serve, start, mailbox, address):
    mail, settings = mailbox
    service = start(**settings)
    assert after_one_try(service, address) == (["its address is not valid"], 1)
    with serve(service) as client:
        reply = chat(client, PERSON)
        path = f"/v1/conversations/{reply['conversation_id']}/handoff"
        assert client.post(path, json={"email": address}).status_code == 422
        chat(client, address, reply)
        assert (transcript(client, reply)["ticket"]["has_email"], mail) == (False, [])


def test_an_email_is_promised_only_if_one_can_be_sent(serve, mailbox):
    for settings, is_promised in ((mailbox[1], True), ({}, False)):
        with serve(**settings) as client:
            asked = chat(client, PERSON)
            replies = [asked["answer"], chat(client, "ana@mail.example", asked)["answer"]]
        assert ["we'll write" in reply for reply in replies] == [is_promised] * 2
