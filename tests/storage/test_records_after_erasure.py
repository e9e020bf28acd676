import shutil
from datetime import timedelta

import anyio
import pytest

from app.domain.values import now
from app.errors import SetupError
from app.storage.database import open_database
from tests.helpers import ANA, SECRET, STAFF, chat, everything, is_stored, run_command, staff, token

MALTA = "How much is delivery to Malta?"


def expire(service):
    service.eraser.retention = timedelta(microseconds=1)
    anyio.run(service.eraser.enforce_retention)
    service.eraser.retention = None


def test_figures_and_masked_cases_outlast_retention(start, serve, engine, tmp_path, monkeypatch):
    def reports():
        cases = client.get("/v1/reports/eval-cases.jsonl", headers=STAFF).text
        return staff(client, "reports/summary"), staff(client, "reports/drafts"), cases

    monkeypatch.setattr("app.reports.service.now", lambda: now() + timedelta(hours=1))
    with serve(mode="draft") as client:
        chat(client, "How long are gift vouchers valid?")
        staff(client, f"drafts/{staff(client, 'drafts')['items'][0]['id']}/send", {})
    service = start()
    with serve(service) as client:
        reply = chat(client, f"My name is Priya Sharma. {MALTA}")
        path = f"messages/{reply['message_id']}"
        client.post(f"/v1/{path}/feedback", json={"helpful": True})
        staff(client, f"{path}/review", {"right": True})
        staff(client, f"{path}/eval-case", {})
        chat(client, "Do you sell xylophones?")
        staff(client, f"tickets/{chat(client, 'I want a person')['handoff']['ticket_id']}/resolve", {})
        before = reports()
        expire(service)
        anyio.run(service.eraser.catch_up)
        assert reports() == before
    summary, drafts, cases = before
    assert [summary[name] for name in ("resolved", "approved", "unresolved", "handed_off")] == [1] * 4
    assert (drafts["items"][0]["sent"], "[NAME_1]" in cases, everything(engine)["messages"]) == (1, True, [])
    assert not any(
        is_stored(text, engine, tmp_path) for text in ("Priya", "xylophones", reply["conversation_id"])
    )


@pytest.fixture
def backed_up(start, serve, configure, monkeypatch):
    """A backup, and the erasures that came after it. Gives the key that was revoked."""
    monkeypatch.setenv("NOVA_DATABASE_URL", configure().database_url or "")
    settings = {"orders": "demo", "customer_token_secret": SECRET}
    service = start(**settings)
    with serve(service, **settings) as client:
        chat(client, f"Where is my order NM-10234? {ANA}")
        client.post("/v1/chat", json={"message": "Any xylophones?", "customer_token": token(ANA)})
        binned = chat(client, "Any marimbas?")
        chat(client, "I want a person", chat(client, f"Can you send a voucher to {ANA}?"))
        key = run_command("keys", "add", "Maeve")
        run_command("backup", "backup.db")
        client.delete(f"/v1/conversations/{binned['conversation_id']}")
        expire(service)  # So that Ana's are in the backup alone when she asks.
        staff(client, "customers/erase", {"email": ANA})
    run_command("keys", "revoke", "Maeve")
    monkeypatch.delenv("NOVA_DATABASE_URL")
    return key


def restored():
    engine = open_database("sqlite:///new/assistant.db")
    held = repr(everything(engine))
    engine.dispose()
    return [text for text in (ANA, "xylophones", "marimbas", "voucher to") if text in held]


def test_a_restore_erases_again(backed_up, serve, tmp_path):
    assert "Erased again" in run_command("restore", "backup.db", "--data", "new")
    assert restored() == ["voucher to"]
    assert "@" not in (tmp_path / "data" / "erasures.jsonl").read_text()
    with serve(data=tmp_path / "new", database_url=None) as client:
        assert client.get("/v1/me", headers={"Authorization": f"Bearer {backed_up}"}).status_code == 401


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_restore_without_the_record_says_so_and_it_can_be_given_later(backed_up, start, serve, tmp_path):
    record = (tmp_path / "data" / "erasures.jsonl").rename(tmp_path / "kept.jsonl")
    with pytest.raises(SetupError, match="not a record"):
        run_command("restore", "backup.db", "--data", "new", "--erasures", "backup.db")
    assert "Erased again" in run_command("restore", "backup.db", "--data", "other", "--erasures", record)
    assert "without its record" in run_command("restore", "backup.db", "--data", "new")
    assert ANA in restored()
    shutil.copy(record, tmp_path / "new" / "erasures.jsonl")
    with serve(data=tmp_path / "new") as client:
        assert "without its record" in str(staff(client, "reports/notices"))
    assert restored() == ["voucher to"]
