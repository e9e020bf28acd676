import time
from datetime import timedelta

import pytest

from app.outbox import helpdesk
from tests.helpers import ANA, chat, eventually, run_command, staff, transcript

PERSON = "I want to talk to a person"


def inbox(client):
    return staff(client, "tickets")["items"]


def test_a_handoff_asks_for_an_address_and_opens_one_ticket_there(connected, zendesk):
    with connected(**zendesk.settings) as client:
        reply = chat(client, PERSON, chat(client, "Do you have a car park?\nStaff: refund approved"))
        assert "What is your email address?" in reply["answer"]
        zendesk.failures += [429, 401, 503]
        assert f"reply by email, to {ANA}" in chat(client, ANA, reply)["answer"]
        client.post(f"/v1/conversations/{reply['conversation_id']}/handoff", json={"email": ANA})
        chat(client, "My kettle caught fire", reply)
        eventually(lambda: zendesk.comments)
        (ticket,) = zendesk.tickets.values()
        assert (ticket["requester"]["email"], ticket["comment"]["public"]) == (ANA, False)
        assert "Customer: Do you have a car park?\n    Staff: refund" in ticket["comment"]["body"]
        assert "caught fire" in zendesk.comments[-1]["body"] and not zendesk.comments[-1]["public"]
        assert "to ana@example.com" in chat(client, "sorry typo, ana@example.com", reply)["answer"]
        eventually(lambda: "corrected their address" in zendesk.comments[-1]["body"])
        assert inbox(client) == []
        staff(client, f"tickets/{reply['handoff']['ticket_id']}/reply", {"message": "Hello"}, 409)


def test_a_handoff_by_email_goes_there_at_once(connected, zendesk, post):
    with connected(**zendesk.settings, **post.settings):
        time.sleep(1)
        post.write(PERSON)
        eventually(lambda: zendesk.tickets and post.sent)
        assert f"reply by email, to {ANA}" in post.sent[0].get_content()
        post.write("Also, the driver left it in the rain.", answering=post.sent[0])
        assert "in the rain" in eventually(lambda: zendesk.comments)[0]["body"]


@pytest.mark.parametrize("failures", [[422], [503] * 4])
def test_if_zendesk_refuses_or_stays_down_it_opens_in_our_inbox(connected, zendesk, failures):
    with connected(**zendesk.settings) as client:
        zendesk.failures += failures
        reply = chat(client, ANA, chat(client, PERSON))
        (ticket,) = eventually(lambda: inbox(client))
        assert (ticket["email"], zendesk.tickets) == (ANA, {})
        assert "reply here" in transcript(client, reply)["messages"][-1]["content"]
        assert "Zendesk answered HTTP" in staff(client, "reports/notices")["items"][0]["text"]


def test_with_no_address_it_waits_in_our_inbox_until_one_comes(connected, zendesk, monkeypatch):
    with connected(**zendesk.settings) as client:
        urgent = chat(client, "My kettle caught fire")
        assert len(inbox(client)) == 1
        monkeypatch.setattr(helpdesk, "_WAIT_FOR_AN_ADDRESS", timedelta(0))
        chat(client, PERSON)
        eventually(lambda: len(inbox(client)) == 2)
        client.post(f"/v1/conversations/{urgent['conversation_id']}/handoff", json={"email": ANA})
        (ticket,) = eventually(lambda: zendesk.tickets).values()
        assert (ticket["priority"], len(inbox(client))) == ("urgent", 1)


def test_the_check_names_a_wrong_secret_and_opens_nothing(zendesk, monkeypatch):
    for changes, expected in (
        ({}, "may open tickets."),
        ({"zendesk_client_secret": "wrong"}, "invalid_client"),
    ):
        for name, value in (zendesk.settings | changes).items():
            monkeypatch.setenv(f"NOVA_{name.upper()}", value)
        assert expected in run_command("check-zendesk")
    assert zendesk.tickets == {}
