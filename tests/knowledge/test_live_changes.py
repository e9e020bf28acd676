import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from anyio import to_thread

from app.errors import SetupError
from app.knowledge.front_matter import FrontMatter, from_values
from app.knowledge.sources import sync
from tests.fakes import Model, answer
from tests.files import pdf, saved, word
from tests.helpers import STAFF, chat, eventually, look, put, staff, transcript, try_out

VOUCHERS = "How long are gift vouchers valid?"


def body(snapshot, name):
    return snapshot.indexed[name].document.body if name in snapshot.indexed else None


def test_an_upload_is_answered_from_at_once_and_its_citation_outlives_it(client):
    question, file = "Do you offer tea tastings?", pdf("We hold tea tastings every Friday at 17:00.")
    assert "must state its audience" in put(client, "events/tasting.pdf", file, 422)["detail"]
    put(
        client,
        "events/tasting.pdf",
        file,
        AUDIENCE="Customers",
        expires="1 March 2099",
        url="https://t.example",
    )
    reply = chat(client, question)
    (citation,) = reply["citations"]
    assert ("17:00" in reply["answer"], citation["page"], citation["url"]) == (True, 1, "https://t.example")

    replaced = put(client, "events/Tasting.PDF", pdf("We hold tea tastings every Friday at 19:30."))
    assert (replaced["name"], replaced["expires"]) == ("events/tasting.pdf", "2099-03-01")
    assert ["19:30" in chat(client, question, one)["answer"] for one in (None, reply)] == [True, True]

    assert client.delete("/v1/documents/events/tasting.pdf", headers=STAFF).status_code == 204
    assert [chat(client, question, one)["citations"] for one in (None, reply)] == [[], []]
    assert transcript(client, reply)["messages"][1]["citations"] == [citation]
    assert "17:00" in staff(client, f"document-versions/{citation['version']}")["text"]
    assert client.get(f"/v1/document-versions/{citation['version']}/file", headers=STAFF).content == file
    assert [one["name"] for one in staff(client, "documents?deleted=true")["items"]] == ["events/tasting.pdf"]

    staff(client, f"document-versions/{citation['version']}/restore", {})
    assert "17:00" in chat(client, question)["answer"]
    history = staff(client, "documents/events/tasting.pdf")["history"]
    assert [one["event"] for one in history] == ["restored", "deleted", "saved", "saved"]


def test_a_bad_upload_changes_nothing_unless_it_was_to_withdraw(client):
    for name, content, settings, cause in [
        ("returns.md", "Text.", {"effective_date": "03/04/2026"}, "more than one date"),
        ("returns.md", "Text.", {"expiry": "2020-01-01"}, "expiry"),
        ("returns.md", "---\ntitle: a: b\n---\nText.", {}, "returns.md:2"),
        ("new.md", "---\naudience: staff\n---\nText.", {"audience": "customers"}, "audience: staff"),
        ("a/%2E%2E/b.md", "Text.", {"audience": "staff"}, "starts with a dot"),
    ]:
        assert cause in put(client, name, content, 422, **settings)["detail"]
    put(client, "big.txt", bytes(20_000_001), 413, audience="staff")
    assert "18 months" in chat(client, VOUCHERS)["answer"]
    assert "withdrawn" in put(client, "returns.md", "---\naudiance: staff\n---\nText.", 422)["detail"]
    assert chat(client, VOUCHERS)["citations"] == []


def test_the_list_gives_each_status(serve, kb, configure):
    today = configure().today()
    for name, line in {
        "a": f"expires: {today}",
        "b": "expires: 2020-01-01",
        "c": "effective_date: 2099-01-01",
    }.items():
        (kb / f"{name}.md").write_text(f"---\n{line}\n---\nText.")
    (kb / "d.pdf").write_bytes(b"%PDF")
    with serve() as client:
        statuses = [one["status"] for one in staff(client, "documents")["items"]]
        assert statuses == ["expiring", "expired", "scheduled", "failed", *["in_force"] * 3, "staff"]
        assert "d.pdf: the file is damaged" in staff(client, "reports/notices")["items"][0]["text"]
        client.patch("/v1/documents/c.md", json={"effective_date": ""}, headers=STAFF)
        assert staff(client, "documents/c.md")["status"] == "in_force"


def test_a_written_answer_reaches_the_next_customer(client):
    asked = "Is the shop dog friendly?"
    assert chat(client, asked)["outcome"] == "handoff"
    answer = "Well-behaved animals on a lead are welcome everywhere but the tasting room."
    staff(client, "answers", {"questions": [asked, "Can I bring my puppy?"], "answer": answer}, 201)
    for question in (asked, "Hi, can i bring my puppy please"):
        assert chat(client, question)["answer"] == f"{answer} [1]"
    assert chat(client, "Is the shop wheelchair friendly?")["outcome"] == "handoff"


def test_keywords_lead_to_a_page(start, kb):
    (kb / "z.md").write_text("---\nkeywords: [cosy, pot warmer]\n---\n# Knitwear\n\nEach one costs €14.")
    index = start().indexes.snapshot.index_for(start().indexes.today())
    assert index.passages[index.lexical.scores("cosy").argmax()].text == "Each one costs €14."


def test_no_request_fails_or_sees_half_a_change(client):
    def version(n):
        return (
            f"# Vouchers\n\nGift vouchers are valid for {n} months.\n\nA gift voucher stays valid {n} months."
        )

    put(client, "returns.md", version(20))
    with ThreadPoolExecutor(2) as pool:
        uploads = pool.submit(lambda: [put(client, "returns.md", version(n)) for n in range(21, 25)])
        while not uploads.done():
            assert len({word for word in chat(client, VOUCHERS)["answer"].split() if word.isdigit()}) == 1
        uploads.result()
    assert "24 months" in chat(client, VOUCHERS)["answer"]


def test_the_server_watches_the_folder(client, kb):
    (kb / "returns.md").write_text("Gift vouchers are valid for 7 years.")
    eventually(lambda: "7 years" in chat(client, VOUCHERS)["answer"])


@pytest.mark.anyio
async def test_a_reply_is_not_sent_if_its_source_went_while_it_was_written(start):
    async def meanwhile(_):
        await to_thread.run_sync(service.editor.delete, "returns.md", "Ana")
        return answer(("Gift vouchers are valid for 18 months.", "valid for 18 months"))

    service = start(Model(meanwhile))
    assert (await try_out(service, VOUCHERS)).citations == ()


def test_a_draft_whose_source_has_changed_cannot_be_sent(serve):
    with serve(mode="draft") as client:
        chat(client, VOUCHERS)
        put(client, "returns.md", "Gift vouchers are valid for 2 years.")
        (draft,) = staff(client, "drafts")["items"]
        assert "has changed" in staff(client, f"drafts/{draft['id']}/send", {}, 409)["detail"]


def test_only_changed_passages_are_embedded(start, kb):
    first = start().indexes.snapshot
    service = start()
    assert (first.newly_embedded, service.indexes.snapshot.newly_embedded) == (
        len(first.passages),
        0,
    )
    (kb / "delivery.md").write_text((kb / "delivery.md").read_text().replace("4.20", "4.90"))
    assert look(service).newly_embedded == 1


def test_the_last_good_version_serves_through_a_restart_unless_it_may_be_withdrawn(start, kb):
    service = start()
    (kb / "returns.md").write_text("---\ntitle: Returns: new\n---\nNew.")
    (kb / "kettle.md").write_text("---\ntitle: Kettles: old\naudience: staff\n---\nNew.")
    for snapshot in (look(service), start().indexes.snapshot):
        assert ("45 days" in body(snapshot, "returns.md"), body(snapshot, "kettle.md")) == (True, None)
        assert [str(problem).split(": ")[0] for problem in snapshot.problems] == [
            "kettle.md:2",
            "returns.md:2",
        ]


def test_a_settings_file_restricts_its_document_and_its_loss_does_not_publish_it(start, kb):
    (kb / "margins.DOCX").write_bytes(saved(word("Our margin is 40%.")))
    (kb / "margins.docx.YAML").write_bytes(
        "Audience: Staff\r\nEffective date: 1 March 2026".encode("utf-8-sig")
    )
    service = start()
    (kb / "margins.docx.YAML").unlink()
    document = look(service).indexed["margins.DOCX"].document
    assert (document.audience, str(document.effective_date)) == ("staff", "2026-03-01")


def test_renaming_a_document_away_from_its_settings_does_not_publish_it(start, kb):
    (kb / "margins.txt").write_text("Our margin is 40%.")
    (kb / "margins.txt.yaml").write_text("audience: staff")
    service = start()
    (kb / "margins.txt").rename(kb / "margins-v2.txt")
    assert [name for name in look(service).indexed if "margins" in name] == []


def test_staffs_settings_do_not_freeze_the_folders_text(start, kb):
    service = start()
    service.editor.change_settings("returns.md", from_values({"keywords": "refund"}), "Ana")
    for text in ("# Returns\n\nFirst.", "# Returns\n\nSecond."):
        (kb / "returns.md").write_text(text)
        document = look(service).indexed["returns.md"].document
        assert (document.body, document.keywords) == (text, ("refund",))
    (kb / "returns.md").unlink()
    assert body(look(service), "returns.md") is None


def test_the_folder_can_always_take_a_document_from_customers(start, kb):
    service = start()
    service.editor.upload("returns.md", b"By staff.", FrontMatter(), "Ana")
    (kb / "returns.md").write_text("---\naudience: staff\n---\nSecret.")
    assert body(look(service), "returns.md") is None


def test_new_front_matter_replaces_the_old_but_keeps_the_audience(client):
    put(client, "a.md", "---\naudience: staff\nexpires: 2020-01-01\n---\nOld.", url="https://t.example")
    new = put(client, "a.md", "---\ntitle: New\n---\nNew.")
    assert (new["status"], new["expires"], new["url"]) == ("staff", None, "https://t.example")


def test_uploads_and_the_folder_do_not_overwrite_each_other(start, serve, kb):
    service = start()
    with serve(service) as client:
        assert put(client, "returns.md", "By staff.")["overrides_folder"]
        client.delete("/v1/documents/kettle.md", headers=STAFF)
    snapshot = start().indexes.snapshot
    assert (body(snapshot, "returns.md"), body(snapshot, "kettle.md")) == ("By staff.", None)

    (kb / "returns.md").write_text("By the folder.")
    service = start()
    (problem,) = service.indexes.snapshot.problems
    assert (body(look(service), "returns.md"), "staff's own change stands" in problem.cause) == (
        "By staff.",
        True,
    )
    with service.store.reading() as records:
        set_aside = records.documents.history("returns.md")[0]
    service.editor.restore(set_aside.id, "Ana")
    (kb / "returns.md").write_text("By the folder again.")
    assert body(look(service), "returns.md") == "By the folder again."


def test_a_folder_that_is_briefly_missing_or_empty_deletes_nothing(start, kb, monkeypatch):
    service = start()
    before = service.indexes.snapshot
    kb.rename(kb.with_name("away"))
    with pytest.raises(SetupError):
        look(service)
    kb.mkdir()
    assert look(service) is before
    monkeypatch.setattr(sync, "EMPTY_FOLDER_SECONDS", 0)
    assert look(service).documents == []


def test_a_deletion_does_not_wait_for_an_import(start, kb, monkeypatch):
    service, is_embedding, may_finish = start(), threading.Event(), threading.Event()
    indexes = service.indexes
    prepare = indexes.prepare
    monkeypatch.setattr(
        indexes, "prepare", lambda d: is_embedding.set() or (may_finish.wait(30) and prepare(d))
    )
    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(service.answers.publish, ["Open?"], "We open daily.", "Ana")
        is_embedding.wait(30)
        service.editor.delete("returns.md", "Ana")
        assert (body(indexes.snapshot, "returns.md"), upload.done()) == (None, False)
        may_finish.set()


def test_trying_another_folder_leaves_the_stored_documents_alone(start, tmp_path):
    served = start().indexes
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "a.md").write_text("Text.")
    assert [*start(role="command", kb=tmp_path / "other").indexes.snapshot.indexed] == ["a.md"]
    served.refresh()
    assert len(served.snapshot.documents) == 4
