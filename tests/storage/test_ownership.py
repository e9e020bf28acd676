import json

import pytest

from app.domain.message import CustomerDetails
from tests.helpers import ANA, STAFF, chat, is_stored, staff, transcript

WHERE = f"Where is my order NM-10234? {ANA}"


def leave(client, reply, email):
    assert client.post(
        f"/v1/conversations/{reply['conversation_id']}/handoff", json={"email": email}
    ).is_success


def test_proof_of_an_order_makes_a_conversation_theirs(serve, engine, tmp_path):
    with serve(orders="demo") as client:
        leave(client, chat(client, WHERE), "work@mail.example")
        assert [item["found_by"] for item in staff(client, "customers/export", {"email": ANA})["items"]] == [
            "order"
        ]
        assert staff(client, "customers/erase", {"email": ANA}) == {"conversations": 1, "spared": []}
    assert [is_stored(text, engine, tmp_path) for text in (ANA, "NM-10234")] == [False, False]


def test_an_address_given_as_somebody_elses_is_not_theirs_for_being_tried_on_an_order(serve):
    with serve(orders="demo") as client:
        assert (
            chat(client, f"Where is my order? My husband ordered it, his address is {ANA}")["awaiting"]
            == "order"
        )
        assert staff(client, "customers/export", {"email": ANA}) == {"items": [], "next": None, "mentions": 1}


def test_a_mention_is_redacted_everywhere_and_never_exported(serve, engine, tmp_path):
    with serve(orders="demo", mode="draft") as client:
        key = {"Idempotency-Key": "0123456789abcdef"}
        other = chat(client, f"Do you sell xylophones? My email is {ANA.upper()}", headers=key)
        chat(client, f"Where is my order NM-99999? {ANA}", other)
        leave(client, other, "kim@example.com")
        (ticket,) = staff(client, "tickets")["items"]
        staff(client, f"tickets/{ticket['id']}/reply", {"message": f"Is {ANA} yours?"})
        assert staff(client, "customers/export", {"email": ANA}) == {"items": [], "next": None, "mentions": 1}
        erased = staff(client, "customers/erase", {"email": ANA})
        assert erased == {"conversations": 0, "spared": [other["conversation_id"]]}
        assert (
            transcript(client, other)["messages"][0]["content"]
            == "Do you sell xylophones? My email is [address removed]"
        )
        assert chat(client, "Hello", other)["outcome"] == "with_staff"
    assert [is_stored(text, engine, tmp_path) for text in (ANA, ANA.upper(), "kim@")] == [False, False, True]


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_guests_conversation_is_theirs_only_if_they_gave_the_address_as_their_own(start, serve):
    own = [
        "My email is @",
        "@",
        "Any news? @",
        "I'm Ana, @. Hello",
        "Write to me at @",
        "mi correo es @, espero su respuesta",
        "Thanks, Ana @",
        "I ordered a gift for my aunt and my email is @",
    ]
    others = [
        "Can you send a voucher to @?",
        "@ told me about you",
        "My sister's email is @",
        "Is @ a customer?",
        "Don't write to @, that's my ex",
        "It's a gift for @",
        "I am buying for @",
        "Send the voucher to Ana, @",
        "For my friend Ana, @",
    ]
    service = start()
    with service.store.writing() as records:
        for text in own + others:
            records.conversations.add(
                records.conversations.start(), "user", text.replace("@", ANA), CustomerDetails()
            )
    with serve(service) as client:
        exported = client.post("/v1/customers/export", json={"email": ANA}, headers=STAFF).json()
    texts = [item["records"]["messages"][0]["content"].replace(ANA, "@") for item in exported["items"]]
    assert (sorted(texts), exported["mentions"]) == (sorted(own), len(others))
    assert "voucher" not in json.dumps(exported)
