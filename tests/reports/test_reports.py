import csv
import io
import re
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from app.domain.values import now
from app.evaluation.cases import read_cases
from app.reports.spreadsheet import as_csv
from tests.fakes import Model, answer
from tests.helpers import STAFF, chat, staff

COVERED = "How much is delivery to Malta?"


def rate(client, reply, helpful):
    assert client.post(f"/v1/messages/{reply['message_id']}/feedback", json={"helpful": helpful}).is_success


def test_resolved_is_counted_strictly_and_bears_every_cost(serve, start, monkeypatch):
    service = start(
        Model(answer(("Delivery to Malta costs €9.10 and takes 5 days.", "Malta | €9.10"))),
        llm_leads="no",
        llm_input_price=10,
        cache_size=0,
        human_cost=4.5,
    )
    with serve(service) as client:
        rate(client, chat(client, COVERED), True)
        rate(client, chat(client, COVERED), False)
        chat(client, COVERED)
        chat(client, "I want to speak to a person", chat(client, COVERED))
        chat(client, COVERED, chat(client, "Do you sell coffee grinders?"))
        chat(client, "hello")
        endings = ("conversations", "resolved", "in_progress", "handed_off", "unresolved", "no_question")
        assert [staff(client, "reports/summary")[name] for name in endings] == [6, 1, 1, 1, 2, 1]
        monkeypatch.setattr("app.reports.service.now", lambda: now() + timedelta(hours=1))
        report = staff(client, "reports/summary")
        days = list(
            csv.DictReader(io.StringIO(client.get("/v1/reports/summary.csv?days=2", headers=STAFF).text))
        )
    assert (report["resolved"], report["confirmed"], report["helpful"], report["not_helpful"]) == (2, 1, 1, 1)
    assert (report["cost"], report["cost_per_resolved"], report["human_cost"]) == (0.015, 0.0075, 4.5)
    assert report["handoff_replies"] == {"customer_request": 1, "not_covered": 1}
    assert sum(int(day["conversations"]) for day in days) == 6


def test_gaps_are_grouped_by_meaning_and_ranked(client):
    assert staff(client, "reports/gaps")["items"] == []
    for question in (
        "Do you sell coffee grinders?",
        "can i buy a grinder for coffee from you",
        "=Are coffee grinders in stock?",
    ):
        offer = chat(client, question)
    client.post(f"/v1/conversations/{offer['conversation_id']}/handoff")
    rate(client, chat(client, "How long are gift vouchers valid?"), False)
    chat(client, COVERED)
    gaps = staff(client, "reports/gaps")["items"]
    assert [(gap["count"], gap["unanswered"], gap["badly_rated"]) for gap in gaps] == [(3, 3, 0), (1, 0, 1)]
    assert "grinder" in client.get("/v1/reports/gaps.csv", headers=STAFF).text


@given(st.text('=+-@＝ \t\r\n;,"a1'))
def test_no_exported_cell_can_run_as_a_formula(text):
    exported = as_csv(["cell"], [{"cell": text}]).decode("utf-8-sig")
    for separator in ",;\t":
        cells = [
            cell for row in csv.reader(io.StringIO(exported, newline=""), delimiter=separator) for cell in row
        ]
        assert not any(re.match(r"\s*[=+\-@＝]", cell) for cell in cells)


def test_a_reviewed_reply_becomes_an_eval_case_with_no_personal_details(client, tmp_path):
    first = chat(client, "My name is Priya Sharma. How much is delivery to Norway?")
    reply = chat(client, "and to Malta?", first)
    chat(client, "hello")
    assert [item["reply"]["id"] for item in staff(client, "reports/review")["items"]] == [
        first["message_id"],
        reply["message_id"],
    ]
    assert staff(client, "reports/review?week_of=2020-01-01")["items"] == []
    path = f"messages/{reply['message_id']}"
    staff(client, f"{path}/eval-case", {}, status=409)
    staff(client, f"{path}/review", {"right": True})
    staff(client, f"{path}/eval-case", {})
    (tmp_path / "cases.jsonl").write_bytes(client.get("/v1/reports/eval-cases.jsonl", headers=STAFF).content)
    (case,) = read_cases(tmp_path / "cases.jsonl")
    assert case.turns == ["My name is [NAME_1]. How much is delivery to Norway?", "and to Malta?"]
    assert (case.documents, case.must_include) == (["delivery.md"], [["9.10"], ["5"]])


def test_the_playground_asks_as_of_another_day_and_stores_nothing(client):
    outcomes = [
        staff(client, "playground", {"message": COVERED, "as_of": day})["outcome"]
        for day in (None, "2020-01-01")
    ]
    assert outcomes == ["answered", "handoff"]
    assert staff(client, "playground", {"message": "The kettle caught fire"})["trace"]["route"] == "safety"
    assert (staff(client, "reports/summary")["conversations"], staff(client, "tickets")["items"]) == (0, [])
