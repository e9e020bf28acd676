import json

import pytest

from tests.helpers import STAFF, chat, staff

PARKING = "There are six free spaces behind the shop."


@pytest.mark.parametrize(
    "question",
    [
        "Hi, my name is Priya Sharma (priya@mail.example, 612 345 678). Do you have a car park?",
        "Do you have a car park? Reach me at priya@mail.example or 612 345 678. Thanks, Priya Sharma",
        "i'm priya sharma, priya@mail.example. do you have a car park?",
    ],
)
def test_a_written_answer_carries_nothing_of_who_asked(client, question):
    published = staff(client, "answers", {"questions": [question], "answer": PARKING}, 201)
    reply = chat(client, "Do you have a car park?")
    assert (published["title"].lower(), reply["answer"]) == ("do you have a car park?", f"{PARKING} [1]")
    seen = json.dumps([published, reply, staff(client, "audit")]).lower()
    assert [detail for detail in ("priya", "sharma", "612 345") if detail in seen] == []


def test_a_detail_inside_the_question_is_masked_and_a_brand_that_the_answer_names_is_not(client):
    body = {
        "questions": ["Can Ngozi Okafor collect my Tommy Hilfiger mug?"],
        "answer": "Anybody can collect a Tommy Hilfiger mug.",
    }
    assert staff(client, "answers", body, 201)["title"] == "Can [NAME_1] collect my Tommy Hilfiger mug?"


def test_an_answer_that_repeats_the_customers_details_is_refused(client):
    body = {"questions": ["Can you ring 612 345 678?"], "answer": "We will ring 612 345 678 tomorrow."}
    assert "612 345 678" in staff(client, "answers", body, 422)["detail"]


@pytest.mark.parametrize("right", [True, False])
def test_an_eval_case_takes_nothing_from_a_reply_about_an_order(serve, right):
    with serve(orders="demo") as client:
        path = f"messages/{chat(client, 'Where is my order NM-10234? ana.garcia@example.com')['message_id']}"
        staff(client, f"{path}/review", {"right": right})
        staff(client, f"{path}/eval-case", {})
        case = json.loads(client.get("/v1/reports/eval-cases.jsonl", headers=STAFF).text)
    assert case["turns"] == ["Where is my order [ORDER_1]? [EMAIL_1]"]
    assert case.keys() == {"id", "tags", "turns", "expect"}
