from datetime import timedelta

import pytest

from app.domain.message import CustomerDetails, ReplyDetails
from app.domain.reply import Outcome
from app.domain.values import now
from app.storage.conversation_search import ConversationFilter
from app.storage.personal import customer_mark
from app.storage.tickets import Ticket
from tests.helpers import is_stored


@pytest.fixture
def find(store):
    ids = {}
    with store.writing() as records:
        for name, asked, outcome, rating, customer in (
            ("typed", "Where is NM-10234? I'm Ana.Garcia@example.com", Outcome.ANSWERED, True, None),
            ("spanish", "¿Cuánto tarda la devolución a Cádiz?", Outcome.HANDOFF, False, None),
            (
                "signed_in",
                "Are refunds slow? NM-102345",
                Outcome.ANSWERED,
                None,
                customer_mark("bo@example.com"),
            ),
            ("ticket", "A person, please", Outcome.HANDOFF, None, None),
        ):
            ids[key := records.conversations.start()] = name
            records.conversations.add(key, "user", asked, CustomerDetails(customer=customer))
            records.conversations.add(
                key, "assistant", "Parcels take days.", ReplyDetails(outcome), is_helpful=rating
            )
        records.tickets.add(Ticket(key, "customer_request", 0, "", "en", email="Cy@example.com"))
        records.conversations.start()

    def names(*words, skip=0, **wanted):
        with store.reading() as records:
            found = records.conversation_search.find(ConversationFilter(*words, **wanted), skip, 10)
        return [ids[one.id] for one in found]

    names.ids = {name: key for key, name in ids.items()}
    return names


def test_conversations_are_found_by_words_addresses_and_numbers(find):
    expected = {
        "": ["ticket", "signed_in", "spanish", "typed"],
        "DEVOLUCION cadiz": ["spanish"],
        "cuánto": ["spanish"],
        "refund parcels": ["signed_in"],
        '"refunds slow"': ["signed_in"],
        '"slow refunds"': [],
        "refund person": [],
        "nm-10234": ["typed"],
        "#10234": ["typed"],
        "ana.garcia@example.com": ["typed"],
        "BO@example.com": ["signed_in"],
        "cy@example.com": ["ticket"],
        "person OR refund": [],
        "person's* \" ( :* & -": [],
        "?!": [],
    }
    assert {words: find(words) for words in expected} == expected


def test_they_are_filtered_and_paged(find):
    by_outcome = [find(outcome=one) for one in ("answered", "unanswered", "handed_off", "other")]
    assert by_outcome == [["signed_in", "typed"], ["spanish"], ["ticket"], []]
    assert (find(is_helpful=True), find(is_helpful=False), find(skip=3)) == (
        ["typed"],
        ["spanish"],
        ["typed"],
    )
    assert (find(start=now()), find(end=now() - timedelta(1)), len(find(end=now()))) == ([], [], 4)


def test_erasure_and_redaction_empty_the_index(find, store, tmp_path):
    with store.writing() as records:
        records.conversations.delete(find.ids["spanish"])
        records.redactor.in_conversation(find.ids["typed"], lambda text: text.replace("Garcia", "x"))
    assert store.purge_erased()
    assert (find("devolucion"), find("garcia"), find("nm-10234")) == ([], [], ["typed"])
    assert not any(is_stored(word, store.engine, tmp_path) for word in ("evolucion", "arcia"))
