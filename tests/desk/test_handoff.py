import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.desk.hours import BusinessHours
from tests.fakes import Model, answer
from tests.helpers import STAFF, chat, events, eventually, staff, transcript

PERSON = "I want to speak to a person"
UNCOVERED = "How much is delivery to Japan?"
COVERED = "How much is delivery to Malta?"
DANGER = "The kettle caught fire"


def accept(client, reply, **body):
    return client.post(f"/v1/conversations/{reply['conversation_id']}/handoff", json=body or None)


def ticket_path(reply):
    return f"tickets/{reply['handoff']['ticket_id']}"


def test_serious_matters_open_a_ticket_at_once_and_the_inbox_is_by_priority(client):
    for message in (PERSON, "I am taking you to the small claims court", DANGER):
        assert "reply here" in chat(client, message)["answer"]
    first = staff(client, "tickets?limit=2")
    tickets = first["items"] + staff(client, f"tickets?limit=2&cursor={first['next']}")["items"]
    assert [(t["reason"], t["priority"]) for t in tickets] == [
        ("safety", "urgent"),
        ("legal", "high"),
        ("customer_request", "normal"),
    ]


@pytest.mark.parametrize("by_button", [True, False])
def test_an_uncovered_question_opens_one_when_the_offer_is_accepted(client, by_button):
    offer = chat(client, UNCOVERED)
    assert (offer["handoff"]["offered"], staff(client, "tickets")["items"]) == (True, [])
    accepted = accept(client, offer).json() if by_button else chat(client, "yes please", offer)
    ticket = staff(client, ticket_path(accepted))
    assert (ticket["reason"], ticket["subject"]) == ("not_covered", UNCOVERED)
    assert (ticket["transcript"][0]["content"], ticket["passages"][0]["document"]) == (
        UNCOVERED,
        "delivery.md",
    )


def test_a_conversation_has_one_ticket_that_keeps_its_most_pressing_reason(client):
    first = chat(client, "hello")
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: accept(client, first).json()["handoff"]["ticket_id"], range(4)))
    assert len(transcript(client, first)["messages"]) == 3
    ids |= {chat(client, message, first)["handoff"]["ticket_id"] for message in (DANGER, PERSON, UNCOVERED)}
    (ticket,) = staff(client, "tickets")["items"]
    assert ({ticket["id"]}, ticket["reason"], ticket["priority"], ticket["subject"]) == (
        ids,
        "safety",
        "urgent",
        DANGER,
    )
    assert chat(client, COVERED, first)["outcome"] == "answered"


def test_an_email_can_be_given_in_the_form_or_typed(client):
    reply = chat(client, PERSON)
    for bad in ("ana", "ana@mail.example\r\nBcc: x@mail.example"):
        assert accept(client, reply, email=bad).status_code == 422
    assert "ana@mail.example" in accept(client, reply, email="ana@mail.example").json()["answer"]
    chat(client, "sorry, it's ana.r@mail.example.", reply)
    assert staff(client, ticket_path(reply))["email"] == "ana.r@mail.example"
    chat(client, "scam mail from x@evil.example", reply)
    assert (
        chat(client, "my kettle is on fire, write to me at b@mail.example", reply)["handoff"]["reason"]
        == "safety"
    )
    assert staff(client, ticket_path(reply))["email"] == "ana.r@mail.example"


def test_anger_and_repeated_failure_raise_the_offer_and_the_priority(client):
    angry = chat(client, "This is a joke, you useless lot, I am absolutely fed up with this rubbish")
    again = chat(client, "Do you sell coffee grinders?", chat(client, UNCOVERED))
    for reply in (angry, again):
        assert reply["handoff"] == {
            "required": True,
            "reason": "frustration",
            "ticket_id": None,
            "offered": True,
        }
        assert staff(client, ticket_path(accept(client, reply).json()))["priority"] == "high"
    assert "joke" not in str(staff(client, "reports/gaps"))


def test_two_answers_marked_down_raise_the_offer(client):
    reply = None
    for question in (COVERED, "How long are gift vouchers valid?"):
        reply = chat(client, question, reply)
        client.post(f"/v1/messages/{reply['message_id']}/feedback", json={"helpful": False})
    assert chat(client, "What does F01 mean?", reply)["handoff"]["offered"]


def test_a_staff_reply_is_sent_once_and_cites_only_public_pages(client):
    asked = chat(client, PERSON)
    path, secret = (
        f"{ticket_path(asked)}/reply",
        {**chat(client, COVERED)["citations"][0], "document": "staff.md"},
    )
    staff(
        client,
        path,
        {"message": "See [1]", "citations": [{**secret, "quote": "37%", "url": None}]},
        status=422,
    )
    for _ in range(2):
        client.post(f"/v1/{path}", json={"message": "Hello"}, headers={**STAFF, "Idempotency-Key": "a"})
    assert [m["content"] for m in transcript(client, asked)["messages"][2:]] == ["Hello"]


def test_an_angry_question_is_still_answered(client):
    reply = chat(client, "I am sick and tired of your useless website. How much is delivery to Malta?")
    assert ("€9.10" in reply["answer"], reply["handoff"]["required"], reply["handoff"]["offered"]) == (
        True,
        False,
        True,
    )


def test_staff_take_over_reply_live_and_hand_back(client):
    asked = chat(client, PERSON)
    with client.stream("GET", f"/v1/conversations/{asked['conversation_id']}/events") as response:
        stream = events(response)
        assert len(next(stream)[1]["messages"]) == 2
        staff(client, f"{ticket_path(asked)}/reply", {"message": "Hello, ¿qué tal?", "staff": "Ana"})
        last = next(stream)[1]["messages"][-1]
    assert (last["role"], last["author"], last["content"]) == ("staff", "Ana", "Hello, ¿qué tal?")

    assert [chat(client, message, asked)["outcome"] for message in (COVERED, PERSON)] == ["with_staff"] * 2
    assert [m["role"] for m in transcript(client, asked)["messages"][-3:]] == ["staff", "user", "user"]
    assert "112" in chat(client, DANGER, asked)["answer"]
    assert staff(client, ticket_path(asked))["priority"] == "urgent"

    staff(client, f"{ticket_path(asked)}/resolve", {"staff": "Ana"})
    assert [chat(client, message, asked)["outcome"] for message in ("yes", COVERED)] == ["chat", "answered"]
    assert staff(client, "tickets")["items"] == []
    staff(client, f"{ticket_path(asked)}/reply", {"message": "Too late", "staff": "Ana"}, status=409)


def test_a_reply_that_was_being_written_is_dropped(serve, start):
    is_writing, may_finish = threading.Event(), threading.Event()

    async def slow(_):
        is_writing.set()
        await asyncio.to_thread(may_finish.wait, 30)
        return answer(("Delivery to Malta costs €9.10.", "Malta | €9.10"))

    with serve(start(Model(slow))) as client, ThreadPoolExecutor() as pool:
        asked = chat(client, PERSON)
        pending = pool.submit(chat, client, COVERED, asked)
        assert is_writing.wait(30)
        staff(client, f"{ticket_path(asked)}/reply", {"message": "I'm here."})
        may_finish.set()
        assert (pending.result()["outcome"], pending.result()["citations"]) == ("with_staff", [])
        assert [m["content"] for m in transcript(client, asked)["messages"][2:]] == ["I'm here.", COVERED]


def test_a_long_silence_hands_back_and_leaves_the_ticket_open(serve):
    with serve(staff_silence_minutes=0.001) as client:
        asked = chat(client, PERSON)
        staff(client, f"{ticket_path(asked)}/reply", {"message": "One moment.", "staff": "Ana"})
        eventually(lambda: not transcript(client, asked)["ticket"]["with_staff"])
        assert chat(client, COVERED, asked)["outcome"] == "answered"
        (ticket,) = staff(client, "tickets")["items"]
        assert (ticket["claimed_by"], ticket["waiting_since"] is not None) == (None, True)


def test_two_people_cannot_answer_one_ticket(client):
    path = ticket_path(chat(client, PERSON))
    with ThreadPoolExecutor(4) as pool:
        claims = pool.map(
            lambda name: client.post(f"/v1/{path}/claim", json={"staff": name}, headers=STAFF), "ABCD"
        )
    assert sorted(claim.status_code for claim in claims) == [200, 409, 409, 409]
    for body in ({"message": "Hi"}, {"message": "Hi", "staff": "Eva"}):
        staff(client, f"{path}/reply", body, status=409)
    staff(client, f"{path}/claim", {"staff": "Eva", "take_over": True})
    assert staff(client, f"{path}/reply", {"message": "Hi", "staff": "Eva"})["with_staff"]


def test_staff_pages_stand_beside_a_suggestion_and_never_in_it(client):
    def suggestion(question):
        return staff(client, f"{ticket_path(chat(client, PERSON, chat(client, question)))}/suggestion")

    assert "€9.10" in suggestion(COVERED)["answer"]
    waiting = chat(client, PERSON, chat(client, UNCOVERED))
    chat(client, COVERED, waiting)
    assert staff(client, f"{ticket_path(waiting)}/suggestion")["question"] == UNCOVERED
    secret = suggestion("What is the wholesale discount for cafés?")
    assert (secret["answer"], secret["citations"], "37%" in secret["staff_only"][0]["text"]) == (
        None,
        [],
        True,
    )


def test_out_of_hours_it_says_when_to_expect_a_reply(serve):
    with serve(opening_hours="2098 Jan 06 9:00-18:00", timezone="Europe/Madrid") as client:
        assert "Monday 6 January at 09:00 (CET)" in chat(client, PERSON)["answer"]
        assert "lunes 6 de enero a las 9:00" in chat(client, "Quiero hablar con una persona")["answer"]


@pytest.mark.parametrize(
    "text",
    [
        "Mo-Fr 09:00-18:00; Dec 25 off",
        "mon-fri 9-18; Dec 25 closed;",
        "Monday to Friday 9am – 6pm; Dec 25 off",
        "lunes a viernes 9.00-18.00; Dec 25 cerrado",
    ],
)
def test_opening_hours_as_people_type_them(text):
    hours = BusinessHours(text, ZoneInfo("Europe/Madrid"))
    assert hours.next_opening(datetime(2026, 12, 24, 16, 59, tzinfo=UTC), "en") is None
    assert (
        hours.next_opening(datetime(2026, 12, 24, 17, 0, tzinfo=UTC), "en")
        == "Monday 28 December at 09:00 (CET)"
    )


@pytest.mark.parametrize(
    ("text", "cause"), [("Mon-Fri 9-5", "24-hour"), ("often", "such as"), ("off", "never")]
)
def test_doubtful_hours_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        BusinessHours(text)


def test_in_draft_mode_staff_send_edit_or_discard_each_reply(serve):
    with serve(mode="draft") as client:
        held = [chat(client, COVERED) for _ in range(3)]
        assert {(r["outcome"], r["handoff"]["reason"], "9.10" in str(r)) for r in held} == {
            ("with_staff", "approval", False)
        }
        assert (
            len(transcript(client, held[0])["messages"]),
            transcript(client, held[0])["awaiting_approval"],
        ) == (1, True)
        sent, edited, discarded = (f"drafts/{draft['id']}" for draft in staff(client, "drafts")["items"])
        staff(client, f"{sent}/send", {})
        staff(client, f"{sent}/send", {}, status=409)
        staff(client, f"{edited}/send", {"message": "It is €9.10."})
        assert staff(client, f"{discarded}/discard", {})["reason"] == "approval"
        last = [transcript(client, reply)["messages"][-1] for reply in held]
        assert [("9.10" in m["content"], len(m["citations"])) for m in last] == [
            (True, 1),
            (True, 0),
            (False, 0),
        ]
        assert staff(client, "reports/drafts")["items"] == [
            {"topic": "Delivery", "sent": 1, "edited": 1, "discarded": 1, "accepted": 1 / 3}
        ]
        assert "112" in chat(client, DANGER)["answer"]
        assert staff(client, "reports/summary")["approved"] == 1
        chat(client, UNCOVERED)
        staff(
            client,
            f"drafts/{staff(client, 'drafts')['items'][0]['id']}/send",
            {"message": "We don't, sorry."},
        )
        assert [gap["question"] for gap in staff(client, "reports/gaps")["items"]] == [UNCOVERED]


def test_in_staff_mode_only_staff_can_chat(serve):
    with serve(mode="staff") as client:
        for path in ("chat", "chat/stream", "conversations"):
            assert client.post(f"/v1/{path}", json={"message": COVERED}).status_code == 401
        assert chat(client, COVERED, headers=STAFF)["outcome"] == "answered"
