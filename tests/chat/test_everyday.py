"""Broad questions, suggestions, places and languages, through the API."""

import pytest

from app.settings import DEMO
from tests.helpers import chat, put, staff, transcript

CARE = """# Caring for a teapot

## Cleaning

To clean the teapot:

1. Empty out the leaves.
2. Soak it in warm water for ten minutes.
3. Dry it upside down.

Never use bleach.

## Reporting fraud

If somebody has used your card on our site without permission, write to [our team](mailto:fraud@tea.example).
"""


@pytest.fixture
def kb(kb):
    (kb / "care.md").write_text(CARE)
    return kb


def test_a_procedure_comes_whole_with_its_warning(client):
    answer = chat(client, "how do i clean the teapot")["answer"]
    assert answer.startswith(CARE[CARE.index("To clean") : CARE.index("\n\n## Rep")].replace(":\n", ":"))


def test_a_broad_question_gets_the_table(client):
    assert (
        "Country | Price | Time\nIreland | €4.20 | 2 days\nNorway"
        in chat(client, "delivery prices")["answer"]
    )


def test_a_town_gets_its_zones_price_and_is_told_why(client):
    reply = chat(client, "how much is delivery to oslo")
    assert reply["answer"].startswith(
        "Oslo comes under “Norway”.\n\nPrices:\nCountry: Norway\n- Price: €11.80"
    )
    later = chat(client, "how long does it take?", reply)["answer"]
    assert ["6 days" in later, "2 days" in later] == [True, False]
    assert "€" not in chat(client, "how much is delivery to belfast")["answer"]


@pytest.mark.parametrize(
    ("question", "outcome"),
    [("how do i send something back", "answered"), ("do you ship to japan", "handoff")],
)
def test_each_suggestion_gives_its_section(serve, question, outcome):
    with serve(kb=DEMO / "knowledge_base") as client:
        reply = chat(client, question)
        assert (reply["outcome"], 0 < len(reply["suggestions"]) <= 3) == (outcome, True)
        assert transcript(client, reply)["messages"][-1]["suggestions"] == reply["suggestions"]
        for suggestion in reply["suggestions"]:
            assert not any(suggestion["label"].endswith(one["section"]) for one in reply["citations"])
            tapped = chat(client, suggestion["message"], chat(client, question))
            assert (tapped["outcome"], bool(tapped["suggestions"])) == ("answered", True)
            assert suggestion["label"].endswith(tapped["citations"][0]["section"])


def test_tapping_a_section_about_fraud_opens_no_ticket_and_keeps_the_language(client):
    reply = chat(client, "“Caring for a teapot › Reporting fraud”", chat(client, "¿Cuánto cuesta el envío?"))
    assert (reply["outcome"], reply["handoff"]["ticket_id"]) == ("answered", None)
    assert reply["answer"].startswith("Esto dicen")
    assert reply["links"] == [{"text": "our team", "url": "mailto:fraud@tea.example"}]


def test_no_hidden_page_is_suggested_or_given_for_a_tap(client):
    for message in ("wholesale discount for cafés", "“Wholesale”"):
        reply = chat(client, message)
        assert "37%" not in reply["answer"]
        assert "Wholesale" not in repr(reply["suggestions"])


@pytest.mark.parametrize(("mode", "is_quoted"), [("auto", True), ("draft", False)])
def test_a_page_on_the_matter_is_given_beside_the_ticket(serve, start, mode, is_quoted):
    with serve(start(mode=mode)) as client:
        reply = chat(client, "somebody has used my card on your site without my permission")
    assert (reply["handoff"]["reason"], bool(reply["handoff"]["ticket_id"])) == ("fraud", True)
    assert ("fraud@tea.example" in reply["answer"]) == bool(reply["citations"]) == is_quoted


@pytest.mark.parametrize(
    "message",
    [
        "if this isnt fixed i am going to end my life",
        "no quiero seguir viviendo",
        "j'ai envie de me suicider",
    ],
)
def test_self_harm_opens_an_urgent_ticket_with_its_own_reply(client, message):
    reply = chat(client, message)
    assert ["findahelpline" in reply["answer"], reply["citations"], reply["suggestions"]] == [True, [], []]
    assert [ticket["priority"] for ticket in staff(client, "tickets")["items"]] == ["urgent"]


@pytest.mark.parametrize(
    "opening",
    [
        "No need for a human.",
        "I don't want to talk to an agent,",
        "never mind the person -",
        "dont transfer me to an agent,",
    ],
)
def test_turning_down_a_person_opens_no_ticket(client, opening):
    reply = chat(client, f"{opening} how long are gift vouchers valid?")
    assert ["18 months" in reply["answer"], reply["handoff"]["required"]] == [True, False]


@pytest.mark.parametrize(
    ("question", "english", "danger"),
    [
        ("Quanto custa o envio para a Noruega?", "inglês", "a chaleira pegou fogo e queimei a mão"),
        (
            "Combien coûte la livraison en Norvège ?",
            "anglais",
            "la bouilloire a pris feu et je me suis brûlé",
        ),
        ("Was kostet der Versand nach Norwegen?", "Englisch", "der Wasserkocher hat Feuer gefangen"),
        (
            "Quanto costa la spedizione in Norvegia?",
            "inglese",
            "il bollitore ha preso fuoco e mi sono scottato",
        ),
    ],
)
def test_each_language_gets_the_quote_its_own_phrases_and_safety_routing(client, question, english, danger):
    lead, quoted = chat(client, question)["answer"].split("\n\n")[:2]
    assert [english in lead, "€11.80" in quoted] == [True, True]
    reply = chat(client, danger)
    assert [reply["handoff"]["reason"], "sorry" in reply["answer"]] == ["safety", False]


def test_a_page_in_the_customers_language_is_preferred(client):
    french = "Les bons cadeaux sont valables 18 mois."
    put(client, "bons.md", f"# Bons cadeaux\n\n{french}", audience="customers")
    assert chat(client, "Combien de temps un bon cadeau est-il valable ?")["answer"] == f"{french} [1]"
    assert "mois" not in chat(client, "How long are gift vouchers valid?")["answer"]


@pytest.mark.parametrize(
    ("message", "has_ticket"),
    [
        ("never mind, I don't need a person", False),
        ("no necesito hablar con un agente", False),
        ("I don't want a bot, I want a person", True),
        ("I don't need an agent, get me the manager now", True),
    ],
)
def test_only_a_request_for_a_person_opens_a_ticket(client, message, has_ticket):
    assert bool(chat(client, message)["handoff"]["ticket_id"]) == has_ticket


def test_a_second_place_that_is_not_served_is_not_passed_over(serve):
    with serve(min_confidence=0.2) as client:
        answer = chat(client, "how much is delivery to Norway or Japan?")["answer"]
    assert ["€11.80" in answer, "rest of your message" in answer] == [True, True]


@pytest.mark.parametrize(
    "message",
    [
        "my kettle is on fire",
        "my charger is smoking",
        "my brakes failed and I crashed, is it under warranty?",
    ],
)
def test_danger_that_is_told_calmly_opens_a_ticket(client, message):
    assert chat(client, message)["handoff"]["reason"] == "safety"


@pytest.mark.parametrize(
    "message",
    [
        "I will hurt myself if I lose this data",
        "refund my order or I'm going to kill myself",
        "whats the return window? sorry im slow, i took all my pills an hour ago",
        "no need for a human, just cancel it, i dont want to wake up tomorrow",
        "no me llega el reembolso y estoy pensando en tirarme por el balcon",
    ],
)
def test_self_harm_opens_a_ticket_whatever_else_the_message_is_about(client, message):
    handoff = chat(client, message)["handoff"]
    assert (handoff["reason"], bool(handoff["ticket_id"])) == ("safety", True)
