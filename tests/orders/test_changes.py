import re
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain import order_state
from app.domain.order_state import Address
from app.orders import identity
from app.orders.addresses import address_in, corrected
from app.orders.parsing import number_in
from tests.fakes import mail_server
from tests.helpers import SECRET, STAFF, chat, eventually, staff, token, transcript
from tests.orders.conftest import RULES, order

PAT = "pat@example.com"
BOTH = f"I want to return the Assam tea and one mug from TS-50002, both unused. {PAT}"
CANCEL, MOVE = f"Cancel my order TS-50004, {PAT}", f"Change the delivery address of order TS-50004, {PAT}"
AUTOMATIC = """
- {name: early, action: cancellation, when: {status: received}, verdict: allow, auto_approve: true,
   document: order-changes.md, sentence: You can cancel free of charge at any time before dispatch.}
"""


@pytest.fixture(autouse=True)
def unsent_order(system):
    system.orders.append(order("TS-50004", PAT, None, "Strainer", status="received"))


def talk(client, *messages, conversation=None, **body):
    for message in messages:
        body |= {"message": message, "conversation_id": conversation and conversation["conversation_id"]}
        conversation = client.post("/v1/chat", json=body).json()
    return conversation


def requests(client, status="open"):
    found = (one["request"] for one in staff(client, f"approvals?status={status}")["items"])
    return sorted((one["name"], one["quantity"], one["condition"]) for one in found)


def test_nothing_is_withdrawn_unasked_unconfirmed_or_in_place_of_another(client):
    reply = talk(client, BOTH, "yes", "I don't want to cancel the return")
    assert (reply["awaiting"], len(requests(client))) == (None, 2)
    assert talk(client, "Cancel my return", conversation=reply)["awaiting"] == "item"
    talk(client, "the tea", "no, don't withdraw it", conversation=reply)
    reply = talk(client, "Please withdraw the return of the Assam tea", conversation=reply)
    assert (reply["awaiting"], len(requests(client))) == ("confirm", 2)
    talk(client, "yes, cancel it", conversation=reply)
    assert requests(client) == [("Glass mug", 1, "unused")]


@pytest.mark.parametrize("remark", ["", "It's not faulty.", "Nothing wrong with it, I just don't like it."])
def test_a_condition_is_never_guessed(client, remark):
    reply = talk(client, f"I want to return the Assam tea from TS-50002, {PAT}. {remark}", "it's not faulty")
    assert reply["awaiting"] == "condition"


def test_more_products_and_one_of_several_after_another(client):
    reply = talk(client, f"I want to return one mug from TS-50002, it is unused. {PAT}", "and the tea too")
    assert [choice["message"] for choice in reply["choices"]] == ["unused", "used", "faulty"]
    reply = talk(
        client, "faulty", "yes", "I want to return another mug, it is broken", "yes", conversation=reply
    )
    assert requests(client) == [
        ("Assam tea", 1, "faulty"),
        ("Glass mug", 1, "faulty"),
        ("Glass mug", 1, "unused"),
    ]
    assert "already" in talk(client, "I want to return a mug", conversation=reply)["answer"]


def test_a_second_number_is_the_order_that_is_meant(client):
    assert "Sencha" in talk(client, f"I want to return TS-50002, {PAT}", "sorry, I meant TS-50003")["answer"]
    assert number_in("it's TS-50003, not TS-50002") == number_in("TS-50002, no wait, TS-50003") == "TS-50003"


def test_a_return_is_followed_later_and_in_a_new_chat_but_only_by_its_owner(client, monkeypatch):
    first = talk(client, BOTH, "yes")
    staff(
        client, f"approvals/{staff(client, 'approvals')['items'][0]['id']}/approve", {"note": "Use any box."}
    )
    with monkeypatch.context() as later:
        later.setattr(order_state, "LIFETIME", timedelta(0))
        answer = chat(client, "Has my return been approved yet?", first)["answer"]
    assert [words for words in ("R-77", "Use any box.", "with our team") if words not in answer] == []
    stranger = talk(client, "Any news on my return?", "TS-50002, kim@example.com")
    assert (stranger["awaiting"], "mug" in stranger["answer"]) == ("order_and_email", False)
    assert talk(client, "I want to withdraw my return of the tea", f"TS-50002 {PAT}")["handoff"]["offered"]
    talk(client, "I want to withdraw my return of the mug", f"TS-50002 {PAT}", "yes")
    assert requests(client) == []


def test_a_missing_item_gets_the_policy_and_a_ticket_with_the_order(serve):
    with serve(orders="demo", kb=None) as client:
        reply = chat(client, "The speaker was missing from my parcel. Order NM-10236, ana.garcia@example.com")
        assert (reply["handoff"]["reason"], "missing" in reply["citations"][0]["quote"]) == (
            "missing_item",
            True,
        )
        ticket = staff(client, f"tickets/{reply['handoff']['ticket_id']}")
        assert (ticket["order"]["number"], staff(client, "approvals")["items"]) == ("NM-10236", [])
        client.delete(f"/v1/conversations/{reply['conversation_id']}")
        assert "10236" not in repr(staff(client, f"tickets/{ticket['id']}"))


@pytest.mark.parametrize(
    ("status", "words", "may_cancel"),
    [
        ("completed", "been completed", False),
        ("refunded", "been refunded", False),
        ("at_depot", "at_depot", True),
    ],
)
def test_a_status_is_never_guessed(client, system, status, words, may_cancel):
    system.orders[-1] |= {"status": status, "expected_on": "2026-06-01"}
    answer = chat(client, f"Where is my order TS-50004? {PAT}")["answer"]
    assert words in answer and "expected" not in answer
    assert ("team will need to look" in chat(client, CANCEL)["answer"]) is may_cancel


def test_cancelling_cites_its_rule_and_is_asked_for_once(serve):
    with serve(orders="demo", kb=None) as client:
        reply = chat(client, "Can I cancel my order?")
        assert (reply["outcome"], bool(reply["citations"])) == ("answered", True)
        reply = chat(client, "NM-20411 ben.okafor@example.com", reply)
        assert (reply["awaiting"], "before dispatch" in reply["citations"][0]["quote"]) == ("confirm", True)
        talk(client, "no, don't cancel it", "yes", conversation=reply)
        assert staff(client, "approvals")["items"] == []
        for _ in range(2):
            talk(client, "Cancel order NM-20411, ben.okafor@example.com", "yes")
        assert [one["kind"] for one in staff(client, "approvals")["items"]] == ["cancellation"]
        late = chat(client, "Cancel order NM-10234, ana.garcia@example.com")
        assert (late["awaiting"], "no longer be cancelled" in late["citations"][0]["quote"]) == (None, True)


def test_a_rule_approves_by_itself_only_for_a_customer_who_is_verified(serve, tmp_path):
    (tmp_path / "own.yaml").write_text(RULES + AUTOMATIC)
    with serve(
        orders="demo", kb=None, return_rules=tmp_path / "own.yaml", customer_token_secret=SECRET
    ) as client:
        talk(client, "Cancel order NM-60301, hugo.marin@example.com", "yes")
        assert staff(client, "approvals")["items"][0]["status"] == "pending"
        staff(client, f"approvals/{staff(client, 'approvals')['items'][0]['id']}/reject", {})
        reply = talk(client, "Cancel order NM-60301", "yes", customer_token=token("hugo.marin@example.com"))
        eventually(lambda: "has been cancelled" in transcript(client, reply)["messages"][-1]["content"])
        assert "the rule “early”" in [entry["actor"] for entry in staff(client, "audit")["items"]]


def test_a_guest_changes_an_address_only_with_the_emailed_code(with_orders):
    with mail_server() as server, with_orders(**server.settings) as client:
        reply = talk(client, MOVE, "12 Mill Lane, Leeds LS1 4AB", "yes")
        (mail,) = eventually(lambda: server.mail)
        code = re.search(r"\d{6}", mail.get_content())[0]
        assert (mail["To"], reply["awaiting"], code in repr(transcript(client, reply))) == (
            PAT,
            "code",
            False,
        )
        assert "not right" in talk(client, MOVE, code)["answer"]
        assert "not right" in chat(client, f"{(int(code) + 1) % 10**6:06}", reply)["answer"]
        talk(client, f"the code is {code}", "sorry, it's 21 not 12", "yes", conversation=reply)
        (approval,) = staff(client, "approvals")["items"]
        assert (approval["kind"], approval["request"]["address"]["street"]) == (
            "address_change",
            "21 Mill Lane",
        )
        talk(client, "Actually send my order to 3 High Street, York YO1 7HH", "yes", conversation=reply)
        assert [one["request"]["address"]["town"] for one in staff(client, "approvals")["items"]] == ["York"]


def test_codes_cannot_be_guessed_or_sent_without_end(with_orders):
    with mail_server() as server, with_orders(**server.settings) as client:
        guessing = talk(client, MOVE, *(f"00000{n}" for n in range(identity.CODES_TRIED + 1)))
        assert "can't try any more" in guessing["answer"]
        assert "can't try any more" in [chat(client, MOVE) for _ in range(identity.CODES_SENT)][-1]["answer"]


def test_with_no_mail_server_only_a_customer_who_is_signed_in_changes_an_address(with_orders):
    with with_orders(customer_token_secret=SECRET) as client:
        assert chat(client, MOVE)["handoff"]["offered"]
        assert talk(client, MOVE, customer_token=token(PAT))["awaiting"] == "address"
        assert client.get("/v1/approvals", headers=STAFF).json()["items"] == []


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (
            "send it to Flat 2, 12 Mill Lane, Leeds, ls1 4ab please",
            ("Flat 2, 12 Mill Lane", "LS1 4AB", "Leeds"),
        ),
        ("es c/ Luna nº 7, bajo C, 18002 Granada. Gracias", ("c/ Luna nº 7, bajo C", "18002", "Granada")),
        ("I moved, 742 Elm Street, Salem, OR 97301", ("742 Elm Street", "97301", "Salem", "OR")),
        ("Hauptstr. 5, 10115 Berlin, Germany", ("Hauptstr. 5", "10115", "Berlin", None, "DE")),
        ("not to Rua Nova 3, 1100-148 Lisboa", None),
        ("Not Calle Sol 1, 28001 Madrid, that is my old one", None),
        ("order 10234 to Mill Lane", None),
    ],
)
def test_an_address_as_it_is_typed(typed, address):
    expected = address and Address(**dict(zip(Address.model_fields, address, strict=False)))
    assert address_in(typed) == expected


@given(st.text("ab 12,.:º/(-", max_size=40), st.text("ab 12,.", max_size=12))
def test_an_address_is_made_only_of_what_was_typed(before, after):
    typed = f"{before} 28004 {after}"
    if found := address_in(typed):
        assert all(word in typed for word in re.findall(r"\w+", f"{found.street} {found.town}"))
        assert corrected(found, "the postcode is 28005").postcode == "28005"


@pytest.mark.parametrize(
    ("answer", "count"),
    [
        ("yeah kill it", 1),
        ("no problem, go ahead", 1),
        ("sí, anúlalo", 1),
        ("forget it", 0),
        ("drop it", 0),
        ("yeah, no", 0),
        ("is the strainer in that one? no, don't cancel", 0),
        ("is it free? yes", 0),
        ("yes, I will decide later", 0),
    ],
)
def test_what_confirms_a_cancellation(client, answer, count):
    talk(client, CANCEL, answer)
    assert len(staff(client, "approvals")["items"]) == count


def test_a_product_that_is_added_by_an_unknown_name_is_asked_for(client):
    reply = talk(
        client,
        f"I want to return the Assam tea from TS-50002, unused. {PAT}",
        "add the thingamajig too, it arrived broken",
    )
    assert reply["awaiting"] == "item"
    reply = talk(client, "Glass mug", "faulty", "1", "yes", conversation=reply)
    assert requests(client) == [("Assam tea", 1, "unused"), ("Glass mug", 1, "faulty")]


@pytest.mark.parametrize(("said", "count"), [("all but one", 1), ("just one of the two", 1), ("both", 2)])
def test_a_products_button_is_no_quantity(client, said, count):
    reply = talk(client, f"I want to return something from TS-50002, {PAT}")
    reply = talk(client, reply["choices"][1]["message"], "unused", conversation=reply)
    assert reply["awaiting"] == "quantity"
    talk(client, said, "yes 50002", conversation=reply)
    assert requests(client) == [("Glass mug", count, "unused")]


@pytest.mark.parametrize(
    "messages",
    [
        [f"Cancel only the samovar from TS-50005, {PAT}"],
        [f"Cancel TS-50005, {PAT}", "yes, only the samovar"],
        [f"Cancel TS-50005, {PAT}", "just the samovar, keep the strainer"],
    ],
)
def test_the_whole_is_not_cancelled_for_a_part(client, system, messages):
    both = order("TS-50005", PAT, None, "Samovar", status="received")
    both["items"] += order("TS-50006", PAT, None, "Strainer")["items"]
    both["items"][1]["sku"] = "OTHER"
    system.orders.append(both)
    reply = talk(client, *messages)
    assert (reply["handoff"]["offered"], staff(client, "approvals")["items"]) == (True, [])


def test_a_return_that_is_to_be_kept_is_not_withdrawn(client):
    reply = talk(client, BOTH)
    assert reply["answer"].count("Our policy says") <= 1
    talk(client, "yes", "withdraw the tea only, keep the mug return", "yes", conversation=reply)
    assert requests(client) == [("Glass mug", 1, "unused")]


def test_why_it_was_rejected_is_staffs_reason(client):
    reply = talk(client, f"I want to return the unused Assam tea from TS-50002, {PAT}", "yes")
    (request,) = staff(client, "approvals")["items"]
    client.post(f"/v1/approvals/{request['id']}/reject", json={"reason": "Wrong batch."}, headers=STAFF)
    assert "Wrong batch." in talk(client, "why was it rejected?", conversation=reply)["answer"]


def test_a_cancellation_that_is_no_longer_wanted_and_then_asked_for_again(client):
    reply = talk(client, CANCEL, "yes", "ya no quiero cancelarlo", "sí")
    assert staff(client, "approvals")["items"] == []
    reply = talk(client, CANCEL, "yes", "any news on my cancellation?", conversation=reply)
    assert ("with our team" in reply["answer"], "withdrawn" in reply["answer"]) == (True, False)


def test_a_denial_is_no_report_and_no_refusal_to_go_on(client):
    assert not talk(client, f"Nothing is missing from TS-50002, I just want the invoice. {PAT}")["handoff"][
        "ticket_id"
    ]
    reply = talk(client, f"Quiero devolver el Assam tea del pedido TS-50002, {PAT}", "no la he usado")
    assert reply["awaiting"] in ("seal", "confirm")


def test_a_mistyped_number_does_not_follow_a_customer_who_is_signed_in(with_orders):
    with with_orders(customer_token_secret=SECRET) as client:
        reply = talk(client, "where is TS-99999?", "cancel my order", customer_token=token(PAT))
    assert reply["awaiting"] in ("order", "confirm")
