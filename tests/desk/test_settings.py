from tests.fakes import Model, action
from tests.helpers import STAFF, chat, eventually, put, staff, transcript


def change(client, status=200, **values):
    response = client.patch("/v1/settings", json=values, headers=STAFF)
    assert response.status_code == status, response.text
    return response.json()


def test_a_setting_is_live_on_every_replica_and_audited(serve):
    asked = "How much is delivery to Malta?"
    with serve() as one, serve() as other:
        assert chat(other, asked)["outcome"] == "answered"
        change(
            one,
            shop_name="Tea </script>",
            colour="B00",
            greeting="Brew?",
            min_confidence=1,
            opening_hours="Dec 25 9:00-9:01",
        )
        eventually(lambda: "#b00" in other.get("/widget.js").text)
        assert "Brew?" in other.get("/widget.js").text and "Tea &lt;/script&gt;" in other.get("/console").text
        assert chat(other, asked)["outcome"] == "handoff"
        assert "9:00" in chat(other, "I want to talk to a person")["answer"]
        change(other, min_confidence=None, mode="draft")
        assert chat(other, asked)["outcome"] == "with_staff"
        change(other, mode="staff")
        assert other.post("/v1/chat", json={"message": asked}).status_code == 401
        assert chat(other, asked, headers=STAFF)["outcome"] == "answered"
        latest = staff(one, "audit?action=setting")["items"][0]
        assert (latest["subject"], latest["detail"]) == ("mode", "“draft” to “staff”")
    with serve(mode="auto") as client:
        assert staff(client, "settings")["locked"] == ["mode"]
        assert chat(client, asked)["outcome"] == "answered"
        assert "NOVA_MODE" in change(client, 409, mode="draft", greeting="Hi")["detail"]
        for wrong in ({"colour": "red;x"}, {"opening_hours": "soon"}, {"min_confidence": 2}, {"port": 1}):
            change(client, 422, greeting="Hi", **wrong)
        assert staff(client, "settings")["values"]["greeting"] == "Brew?"


def test_the_tone_reaches_the_model_without_a_restart(serve):
    with serve(llm=(model := Model(action("not_covered")))) as client:
        change(client, llm_guidance="Say cheerio.")
        chat(client, "How much is delivery to Malta?")
    assert "Say cheerio." in str(model.requests[-1].content)


def test_the_checklist_follows_a_new_shop(serve):
    with serve(cors_origins="https://tea.example") as client:
        assert staff(client, "checklist") == {
            "documents": True,
            "test": False,
            "widget": False,
            "live": False,
            "is_new": True,
        }
        staff(client, "tests", {"questions": ["How much is delivery to Malta?"]}, 202)
        (question,) = eventually(lambda: [one for one in staff(client, "tests")["items"] if one["reply"]])
        staff(client, f"tests/{question['id']}/mark", {"right": True})
        client.get("/widget.js", headers={"Referer": "https://tea.example/"})
        assert not staff(client, "checklist")["is_new"]


def test_the_notice_of_a_fallen_rule_goes_with_its_cause(serve, tmp_path):
    def notices():
        return [one for one in staff(client, "reports/notices")["items"] if "no longer decide" in one["text"]]

    sentence = "You can return unopened tea within 45 days of delivery."
    (tmp_path / "rules.yaml").write_text(
        f"- {{name: Tea, when: {{}}, verdict: allow, document: returns.md, sentence: {sentence}}}"
    )
    with serve(orders="demo", return_rules=tmp_path / "rules.yaml") as client:
        put(client, "returns.md", "Nothing can be returned.")
        eventually(notices)
        put(client, "returns.md", sentence)
        eventually(lambda: not notices())


def test_a_customer_whose_draft_waits_is_told_once_that_staff_are_away(serve):
    with serve(mode="draft", opening_hours="Dec 25 9:00-9:01") as client:
        reply = chat(client, "Do you ship to Norway?", chat(client, "How much is delivery to Malta?"))
        assert "away until" in reply["answer"]
        assert ["away until" in one["content"] for one in transcript(client, reply)["messages"]] == [
            False,
            True,
            False,
        ]
        staff(client, "tests", {"questions": ["I want to talk to a person"]}, 202)
        assert "away" not in eventually(lambda: staff(client, "tests")["items"][0]["reply"])["answer"]
