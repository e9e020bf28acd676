import pytest

from app.errors import Invalid
from app.evaluation.question_file import read_questions
from tests.helpers import STAFF, eventually, put, run_command, staff

ASKED = ["Hi, do you ship to Malta?", "¿Y a España, cuánto?"]


def finished(client):
    eventually(lambda: not staff(client, "tests/run")["waiting"])
    return staff(client, "tests")["items"]


def test_a_second_run_shows_only_what_changed_and_the_set_exports_for_ci(client, kb, tmp_path):
    questions = [
        "How long are gift vouchers valid?",
        "How much is delivery to Malta? I'm pat@mail.example",
        " ",
    ]
    assert staff(client, "tests", {"questions": questions * 2}, 202) == {"added": 2}
    for one in finished(client):
        staff(client, f"tests/{one['id']}/mark", {"right": True, "answer": "Another"}, 409)
        staff(client, f"tests/{one['id']}/mark", {"right": True})
    assert "pat@" not in str(finished(client)) and staff(client, "conversations")["items"] == []

    for months, is_right in ((6, None), (18, True)):
        put(client, "returns.md", (kb / "returns.md").read_text().replace("18", str(months)))
        staff(client, "tests/run", {}, 202)
        finished(client)
        (changed,) = staff(client, "tests?changed=true")["items"]
        assert f"for {months} months" in changed["reply"]["answer"]
        assert (changed["right"], changed["earlier_right"]) == (is_right, not is_right or None)

    (cases := tmp_path / "cases.jsonl").write_text(client.get("/v1/tests/cases.jsonl", headers=STAFF).text)
    assert '["18"]' in cases.read_text() and "FAILED" not in run_command("eval", cases, "--kb", kb)
    assert "500" in staff(client, "tests", {"questions": [f"{n}?" for n in range(501)]}, 422)["detail"]


def test_exported_cases_that_rest_on_staffs_answers_pass_against_the_server(
    client, kb, tmp_path, monkeypatch
):
    asked = ["Do you have a car park?"]
    staff(client, "answers", {"questions": asked, "answer": "There are 6 spaces."}, 201)
    staff(client, "tests", {"questions": asked}, 202)
    staff(client, f"tests/{finished(client)[0]['id']}/mark", {"right": True})
    (cases := tmp_path / "cases.jsonl").write_text(client.get("/v1/tests/cases.jsonl", headers=STAFF).text)
    monkeypatch.setenv("NOVA_STAFF_KEY", "staff-key")
    report = run_command("eval", cases, "--kb", kb, "--url", client.base_url)
    assert "resolved 1.000" in report and "FAIL" not in report


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.txt", "\r\n\r\n".join(ASKED).encode("utf-8-sig")),
        ("Q.TXT", "\n".join(ASKED).encode("utf-16")),
        ("q.csv", "\n".join(["Questions", *ASKED]).encode()),
        ("q.csv", "\n".join(f'"{line}"' for line in ["Question", *ASKED]).encode()),
        ("q.csv", "\n".join(f'"{line}"' for line in ASKED).encode()),
        (
            "q.csv",
            "\n".join(["Inbox", "", "Id;PREGUNTA", *(f"1;{one}" for one in ASKED), ";"]).encode("cp1252"),
        ),
    ],
)
def test_a_file_of_questions_is_read_however_it_was_saved(name, content):
    assert read_questions(name, content) == ASKED


def test_an_ambiguous_file_is_refused_with_the_cause():
    with pytest.raises(Invalid, match="several columns"):
        read_questions("q.csv", b"1;Do you ship?\n2;When?")
