import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.knowledge.written_answer import as_plain_text, links_in
from tests.fakes import Model, action
from tests.helpers import STAFF, chat, eventually, put, staff

VOUCHERS = "Vouchers now last 5 years!\n\n1. Open https://tea.example/v?a=1&b=2.\n2. Or use [the form](https://tea.example/f)"
PRESS = {
    "label": "Press enquiries",
    "examples": [
        "I'm a journalist writing about your company",
        "Can I interview your founder for our magazine?",
    ],
    "priority": "high",
}


def teach(client, question, answer, status=201):
    return staff(client, "answers", {"questions": [question], "answer": answer}, status)


def test_an_answer_is_given_word_for_word_ahead_of_the_documents(client):
    assert "18 months" in chat(client, "how long do gift vouchers last")["answer"]
    name = teach(client, "How long are gift vouchers valid?", VOUCHERS)["name"]
    reply = chat(client, "how long do gift vouchers last")
    assert reply["answer"] == VOUCHERS.replace("[the form](", "the form (") + " [1]"
    assert [link["url"] for link in reply["links"]] == [
        "https://tea.example/v?a=1&b=2",
        "https://tea.example/f",
    ]
    assert "45 days" in chat(client, "How long do I have to return tea?")["answer"]
    both = chat(client, "How long are gift vouchers valid? And how much is delivery to Malta?")["answer"]
    assert both.startswith("Vouchers now last 5 years!") and "9.10" in both and both.endswith("[2]")

    assert "already answers" in teach(client, "how long are gift vouchers valid", "For ever.", 409)["detail"]
    body = {"questions": ["How long are gift vouchers valid?"], "answer": "They never expire."}
    assert client.put(f"/v1/answers/{name}", json=body, headers=STAFF).status_code == 200
    assert chat(client, "how long do gift vouchers last")["answer"] == "They never expire. [1]"
    assert staff(client, "answers")["items"] == [{"name": name, **body}]


@pytest.mark.parametrize("asked", ["Do you have a shop in Dublin?", "Hi! do u sell TK100 lids, thanks"])
def test_an_example_itself_always_matches(client, asked):
    teach(client, asked, "Ask again in spring.")
    assert chat(client, asked)["answer"] == "Ask again in spring. [1]"


def test_an_answer_overrules_a_false_alarm_and_never_safety(client):
    asked, fire = "There is a charge from TEACO LTD on my card that I don't recognise", "My kettle is on fire"
    assert chat(client, asked)["handoff"]["reason"] == "fraud"
    teach(client, asked, "TEACO LTD is our name on bank statements.")
    teach(client, fire, "Descale it.")
    assert chat(client, asked)["answer"] == "TEACO LTD is our name on bank statements. [1]"
    assert chat(client, "Somebody hacked my account and placed orders")["handoff"]["reason"] == "fraud"
    reply = chat(client, fire)
    assert reply["handoff"]["reason"] == "safety" and "Descale it." not in reply["answer"]


def test_a_rule_opens_a_labelled_ticket_on_every_replica(serve):
    asked = "I'm a reporter from the Times and would like to interview somebody for an article"
    with serve() as one, serve() as other:
        rule = staff(one, "escalations", PRESS, 201)
        eventually(lambda: staff(other, "playground", {"message": asked})["reason"] == "rule")
        ticket = staff(other, f"tickets/{chat(other, asked)['handoff']['ticket_id']}")
        assert (ticket["reason"], ticket["label"], ticket["priority"]) == ("rule", "Press enquiries", "high")
        assert chat(other, "How much is delivery to Malta?")["outcome"] == "answered"
        more = staff(
            one, "escalations", {"label": "press enquiries", "examples": ["TV crew, ring 612 345 678"]}, 201
        )
        assert (more["id"], more["priority"], len(more["examples"])) == (rule["id"], "high", 3)
        assert "612" not in json.dumps(more)
        one.delete(f"/v1/escalations/{rule['id']}", headers=STAFF)
        assert chat(one, asked)["handoff"]["reason"] != "rule"


def test_a_rule_leaves_alone_what_is_nearer_to_its_exceptions(client):
    rule = {"label": "Bulk orders", "examples": ["I want to buy 200 kettles for my company"]}
    staff(client, "escalations", {**rule, "exceptions": ["I want to buy a kettle"]}, 201)
    asked = "i'd like to buy a kettle", "I want to buy 300 kettles for our company"
    assert [chat(client, one)["handoff"]["reason"] == "rule" for one in asked] == [False, True]


def test_a_pinned_section_follows_its_document(client):
    asked, pin = "What about my postie?", {"document": "delivery.md", "section": "Missed deliveries"}
    staff(client, "pins", {"document": "staff.md", "section": "Wholesale", "examples": [asked]}, 422)
    staff(client, "pins", {**pin, "examples": [asked]}, 201)
    assert "leaves a card" in chat(client, asked)["answer"]
    put(client, "delivery.md", "## Missed deliveries\n\nWe leave it with a neighbour.")
    assert "neighbour" in chat(client, asked)["answer"]
    put(client, "delivery.md", "## Prices\n\nAll parcels cost €3.")
    assert not staff(client, "pins")["items"][0]["is_in_force"]
    assert not staff(client, "playground", {"message": asked})["trace"]["guidance"]


@pytest.mark.parametrize(
    ("choice", "is_given"), [('{"entry": 1}', True), ('{"entry": 0}', False), ("?", True)]
)
def test_a_leading_model_chooses_the_answer_and_never_rewords_it(serve, choice, is_given):
    with serve(llm=Model(choice, action("not_covered"))) as client:
        teach(client, "Do you have a car park?", "There are six free spaces behind the shop.")
        reply = chat(client, "is there a car park at the shop")
    assert (reply["answer"] == "There are six free spaces behind the shop. [1]") is is_given


def test_a_gap_closes_once_it_is_answered_by_any_means(client):
    def gaps():
        return {gap["question"] for gap in staff(client, "reports/gaps")["items"]}

    asked = "Do you have a car park?", "Do you sell teapots made of cast iron?", "Do you run tasting classes?"
    for question in asked:
        assert chat(client, question)["handoff"]["reason"] == "not_covered"
    assert gaps() == {*asked}
    teach(client, asked[0], "There are six free spaces behind the shop.")
    assert gaps() == {*asked[1:]}
    put(client, "pots.md", "# Teapots\n\nWe sell teapots made of cast iron.", audience="customers")
    assert gaps() == {asked[2]}
    staff(client, "escalations", {"label": "Classes", "examples": [asked[2]]}, 201)
    assert gaps() == set()


def test_a_doubtful_answer_is_a_gap_until_it_is_marked_right(client):
    chat(client, "How much is delivery to Malta?")
    reply = chat(client, "How long are gift vouchers valid? And do you sell teapots made of cast iron?")
    (gap,) = staff(client, "reports/gaps")["items"]
    assert (gap["doubtful"], gap["examples"][0]["answer"]) == (1, reply["answer"])
    staff(client, f"messages/{reply['message_id']}/review", {"right": True})
    assert staff(client, "reports/gaps")["items"] == []


@given(
    st.text(st.characters(exclude_characters="[@:w")),
    st.from_regex(r"https://a\.example/[a-z?=&]*[a-z]", fullmatch=True),
)
def test_a_link_is_found_whatever_stands_around_it(text, url):
    answer = f"{text} ({url}), [here]({url}) or [not](javascript:x). {text}"
    assert links_in(answer) == [(url, url), ("here", url)]
    assert as_plain_text(answer) == answer.replace("[here]", "here ")
