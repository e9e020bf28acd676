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


@pytest.mark.parametrize(
    "question",
    [
        "Can you collect from Apt 4B, The Maltings, Bonham Street, Dublin 8?",
        "Can you collect from Rose Cottage, Ballyvaughan?",
        "can you collect from @cian_rides at h91 x2y3?",
        "Can Ngozi Okafor have hers collected?",
    ],
)
def test_a_question_that_could_be_personal_is_never_shown_to_customers(client, question):
    answer = "Yes, we collect anywhere in Ireland."
    published = staff(client, "answers", {"questions": [question], "answer": answer}, 201)
    assert (published["title"], published["name"]) == (
        answer,
        "answers/yes-we-collect-anywhere-in-ireland.txt",
    )


def test_a_brand_is_kept_if_the_answer_names_it_or_staff_say_so(client):
    body = {"questions": ["Do you stock Brooks saddles? thanks, aoife"], "answer": "We stock Brooks saddles."}
    assert staff(client, "answers", body, 201)["questions"] == ["Do you stock Brooks saddles?"]
    body = {
        "questions": ["Is my Tommy Hilfiger mug dishwasher safe?"],
        "answer": "Every Tommy Hilfiger mug is.",
    }
    assert (
        staff(client, "answers", {**body, "not_personal": ["tommy hilfiger"]}, 201)["title"]
        == body["questions"][0]
    )


@pytest.mark.parametrize(
    ("question", "answer", "detail"),
    [
        ("Can you ring 612 345 678?", "We will ring 612345678 tomorrow.", "612 345 678"),
        ("Can Siobhan Gallagher pick it up?", "Hi Siobhan, anybody can.", "Siobhan Gallagher"),
        (
            "Do you collect from 14 Seaview Terrace?",
            "We collect from 14 Seaview Terrace.",
            "14 Seaview Terrace",
        ),
    ],
)
def test_an_answer_that_repeats_the_customers_details_is_refused(client, question, answer, detail):
    assert detail in staff(client, "answers", {"questions": [question], "answer": answer}, 422)["detail"]


@pytest.mark.parametrize("right", [True, False])
def test_an_eval_case_takes_nothing_from_a_reply_about_an_order(serve, right):
    with serve(orders="demo") as client:
        path = f"messages/{chat(client, 'Where is my order NM-10234? ana.garcia@example.com')['message_id']}"
        staff(client, f"{path}/review", {"right": right})
        staff(client, f"{path}/eval-case", {})
        case = json.loads(client.get("/v1/reports/eval-cases.jsonl", headers=STAFF).text)
    assert case["turns"] == ["Where is my order [ORDER_1]? [EMAIL_1]"]
    assert case.keys() == {"id", "tags", "turns", "expect"}
