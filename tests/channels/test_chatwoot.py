from datetime import timedelta

from app.domain.values import now
from tests.helpers import ANA, eventually, run_command, staff

MALTA, VOUCHERS = "How much is delivery to Malta?", "How long are gift vouchers valid?"


def test_each_signed_message_is_answered_once_and_in_order(connected, chatwoot):
    with connected(rate_limit="1/minute", **chatwoot.settings) as client:
        first = chatwoot.event(MALTA)
        assert (chatwoot.send(client, first, secret="token"), chatwoot.send(client, first, age=600)) == (
            401,
            401,
        )
        assert chatwoot.send(client, {"event": "message_created"}) == 422
        chatwoot.failures += [429, 503]
        ignored = [
            {"message_type": "outgoing"},
            {"private": True},
            {"event": "message_updated"},
            {"content": None},
        ]
        for event in (
            first,
            first,
            *(chatwoot.event(VOUCHERS) | one for one in ignored),
            chatwoot.event("and to Norway?"),
        ):
            assert chatwoot.send(client, event) == 200
        eventually(lambda: len(chatwoot.messages) == 2)
        assert "9.10" in chatwoot.said()[0] and "11.80" in chatwoot.said()[1]
        assert "https://tea.example/delivery" in chatwoot.said()[0]
        assert chatwoot.calls[1][0] - chatwoot.calls[0][0] >= 1
        assert staff(client, "reports/summary")["channels"]["chatwoot"]["conversations"] == 1


def test_a_handoff_opens_it_with_a_note_and_the_assistant_is_silent_until_it_comes_back(connected, chatwoot):
    with connected(**chatwoot.settings) as client:
        delayed = chatwoot.event(VOUCHERS, created_at=(now() + timedelta(milliseconds=50)).isoformat())
        for text in ("Do you have a car park? {{contact.email}}", "I want to talk to a person"):
            chatwoot.send(client, chatwoot.event(text))
        eventually(lambda: staff(client, "tickets?status=resolved")["items"])
        (note,) = chatwoot.said(private=True)
        assert "Open question: Do you have a car park?" in note and "not covered" in note and "{{" not in note
        assert (chatwoot.status, staff(client, "tickets")["items"]) == ("open", [])
        for event in (delayed, chatwoot.event(VOUCHERS)):
            chatwoot.send(client, event)
        chatwoot.status = "pending"
        chatwoot.send(client, chatwoot.event(MALTA))
        eventually(lambda: "9.10" in chatwoot.said()[-1])
        assert len(chatwoot.messages) == 4


def test_in_draft_mode_the_reply_is_a_private_note(connected, chatwoot):
    with connected(mode="draft", **chatwoot.settings) as client:
        chatwoot.send(client, chatwoot.event(MALTA))
        eventually(lambda: chatwoot.status == "open")
        assert "9.10" in chatwoot.said(private=True)[0]
        assert (chatwoot.said(), staff(client, "drafts")["items"]) == ([], [])


def test_only_a_verified_identifier_signs_a_customer_in(connected, chatwoot):
    with connected(orders="demo", **chatwoot.settings) as client:
        for meta, identifier in (({}, ANA), ({"hmac_verified": True}, "42"), ({"hmac_verified": True}, ANA)):
            chatwoot.send(
                client,
                chatwoot.event(
                    "Where is my order NM-10234?", meta, sender={"email": ANA, "identifier": identifier}
                ),
            )
        eventually(lambda: len(chatwoot.messages) == 3)
        assert ["email address" in text for text in chatwoot.said()] == [True, True, False]


def test_a_handoff_that_chatwoot_refuses_opens_in_our_inbox(connected, chatwoot):
    with connected(**chatwoot.settings | {"chatwoot_token": "revoked"}) as client:
        chatwoot.send(client, chatwoot.event("I want to talk to a person"))
        (ticket,) = eventually(lambda: staff(client, "tickets")["items"])
        assert "HTTP 401" in staff(client, f"tickets/{ticket['id']}")["notes"][0]["text"]


def test_the_check_names_a_wrong_token(chatwoot, monkeypatch):
    for changes, expected in (({}, "takes the token"), ({"chatwoot_token": "wrong"}, "refused the token")):
        for name, value in (chatwoot.settings | changes).items():
            monkeypatch.setenv(f"NOVA_{name.upper()}", value)
        assert expected in run_command("check-chatwoot")
