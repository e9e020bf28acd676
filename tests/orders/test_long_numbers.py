import pytest

from app.domain.values import digest
from app.storage.database import open_database
from tests.helpers import chat, is_stored, staff, transcript
from tests.orders.conftest import order

PAT, WHERE = "pat@example.com", "Where is my order?"
LIKE_A_CARD, CARD = "4539148803436467", "4111 1111 1111 1111"


@pytest.fixture(autouse=True)
def long_numbers(system):
    for number in ("1234-5678-9012-3456", "8806090123458", LIKE_A_CARD, "1111"):
        system.orders.append(order(number, PAT, None, "Teapot"))


@pytest.mark.parametrize("typed", ["1234-5678-9012-3456", "1234 5678 9012 3456", "8806090123458"])
def test_a_long_order_number_is_found(client, typed):
    asked = chat(client, typed, chat(client, WHERE))
    assert asked["awaiting"] == "email"
    for reply in (chat(client, PAT, asked), chat(client, f"Where is my order {typed}? {PAT}")):
        assert reply["answer"].startswith("Order ")


def test_one_that_passes_for_a_card_is_kept_once_the_order_system_knows_it(client):
    removed = chat(client, LIKE_A_CARD, chat(client, WHERE))
    assert "I removed a number" in removed["answer"]
    assert LIKE_A_CARD not in str(transcript(client, removed))
    asked, key = chat(client, PAT, removed), {"Idempotency-Key": "one"}
    found = chat(client, LIKE_A_CARD, asked, headers=key)
    assert found["answer"].startswith(f"Order {LIKE_A_CARD}")
    assert chat(client, LIKE_A_CARD, asked, headers=key) == found
    assert chat(client, f"Where is my order {LIKE_A_CARD}? {PAT}")["outcome"] == "answered"


def test_with_a_mistyped_address_it_is_asked_for_again(client):
    assert chat(client, f"where is my order {LIKE_A_CARD} pat@exampel.com")["awaiting"] == "order"


def test_a_card_is_never_stored_and_its_removal_is_told(with_orders, configure, tmp_path):
    with with_orders() as client:
        replies = [
            chat(client, CARD, chat(client, f"{WHERE} {PAT}")),
            chat(client, f"Where is my order {CARD}? {PAT}"),
            chat(client, f"How much is delivery to Malta? My card is {CARD}"),
        ]
        waiting = chat(client, "I want to speak to a person")
        staff(client, f"tickets/{waiting['handoff']['ticket_id']}/reply", {"message": "Hello"})
        replies.append(chat(client, f"my card is {CARD}", waiting))
        for reply in replies:
            assert "I removed" in reply["answer"]
            assert "I removed" in transcript(client, reply)["messages"][-1]["content"]
    traces = ("4111 1111", digest(f"order {CARD.replace(' ', '')}"))
    assert not any(is_stored(trace, open_database(configure().database), tmp_path) for trace in traces)
