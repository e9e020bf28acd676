import pytest

from tests.helpers import ANA, STAFF, chat, is_stored, staff, transcript


def hire(client, name, role):
    return {"Authorization": f"Bearer {staff(client, 'staff', {'name': name, 'role': role}, 201)['key']}"}


def test_each_role_may_do_only_its_own_work(client):
    conversation = chat(client, "hello")["conversation_id"]
    needed = {
        "agent": [
            "GET tickets",
            "GET conversations",
            "GET documents",
            "GET approvals",
            "POST playground",
            "GET settings",
        ],
        "editor": [
            "POST answers",
            "POST escalations",
            "POST pins",
            "PUT documents/a.md",
            "POST sources",
            "POST tests",
            "POST document-versions/x/restore",
        ],
        "admin": [
            "GET staff",
            "POST staff",
            "PATCH settings",
            "GET audit",
            "POST customers/erase",
            "POST customers/find",
            "POST outbox/console-address",
            "POST data-questions",
            f"GET conversations/{conversation}/export",
            f"DELETE conversations/{conversation}",
        ],
    }
    allowed = []
    for role, calls in needed.items():
        key, allowed = hire(client, role.title(), role), [*allowed, *calls]
        every = (call.split() for calls in needed.values() for call in calls)
        passed = [
            f"{verb} {path}"
            for verb, path in every
            if client.request(verb, f"/v1/{path}", json={}, headers=key).status_code != 403
        ]
        assert passed == allowed


def test_an_admin_changes_access_at_once_but_never_their_own(client):
    ana, bo = hire(client, "Ana", "admin"), hire(client, "Bo", "agent")
    assert client.patch("/v1/staff/ana", json={"role": "agent"}, headers=ana).status_code == 409
    assert client.delete("/v1/staff/Ana", headers=ana).status_code == 409
    client.patch("/v1/staff/Bo", json={"role": "editor"}, headers=ana)
    assert client.get("/v1/me", headers=bo).json()["role"] == "editor"
    client.delete("/v1/staff/Bo", headers=ana)
    assert client.get("/v1/me", headers=bo).status_code == 401
    done = [(one["action"], one["subject"]) for one in staff(client, "audit?actor=ana&action=key")["items"]]
    assert done == [("key.revoked", "Bo"), ("key.role_changed", "Bo")]


def test_a_ticket_is_assigned_and_noted_and_the_customer_sees_no_note(start, serve, tmp_path):
    with serve(service := start()) as client:
        bo, reply = hire(client, "Bo", "agent"), chat(client, "I want to talk to a person")
        path = f"tickets/{reply['handoff']['ticket_id']}"
        staff(client, f"{path}/assign", {"to": "Nobody"}, 422)
        assert staff(client, f"{path}/assign", {"to": "bo"})["claimed_by"] == "Bo"
        client.post(f"/v1/{path}/notes", json={"text": "Seems xylophonic"}, headers=bo)
        assert [(one["author"], one["text"]) for one in staff(client, path)["notes"]] == [
            ("Bo", "Seems xylophonic")
        ]
        assert "xylophonic" not in str(transcript(client, reply))
        assert staff(client, "reports/summary")["tickets_without_reply"] == 1
        client.post(f"/v1/{path}/reply", json={"message": "Hello"}, headers=bo)
        client.delete(f"/v1/conversations/{reply['conversation_id']}")
        assert not is_stored("xylophonic", service.store.engine, tmp_path)
        assert staff(client, "reports/summary")["first_reply_p50_seconds"] < 60


def test_the_main_topics_outlast_erasure_and_confirmed_is_apart_from_assumed(client):
    asked = (
        "How much is delivery to Malta?",
        "How much is delivery to Norway?",
        "How long are gift vouchers valid?",
    )
    first, second, _ = (chat(client, question) for question in asked)
    client.post(f"/v1/messages/{first['message_id']}/feedback", json={"helpful": True})
    client.delete(f"/v1/conversations/{second['conversation_id']}")
    summary = staff(client, "reports/summary")
    assert [(one["topic"], one["conversations"], one["resolved"]) for one in summary["topics"]] == [
        ("Delivery", 2, 1),
        ("Returns", 1, 0),
    ]
    assert (summary["confirmed"], summary["assumed"]) == (1, 0)


@pytest.mark.parametrize(
    ("path", "action"), [("find", "customer.looked_up"), ("export", "customer.exported")]
)
def test_looking_a_customer_up_is_not_logged_as_an_export(client, path, action):
    reply = chat(client, "I want to talk to a person")
    client.post(f"/v1/conversations/{reply['conversation_id']}/handoff", json={"email": ANA})
    assert len(staff(client, f"customers/{path}", {"email": ANA})["items"]) == 1
    assert [one["action"] for one in staff(client, "audit?action=customer")["items"]] == [action]
    assert staff(client, "audit?until=2001-01-01")["items"] == []
    assert client.get("/v1/audit?since=2002-01-01&until=2001-01-01", headers=STAFF).status_code == 422
