"""Real processes, killed at the worst moment."""

import time

from app.domain.values import now
from app.storage.database import open_database
from app.storage.tables import inbound, outbox
from tests.helpers import ANA, chat, eventually, staff


def end_leases(configure):
    """As if their time had passed."""
    engine = open_database(configure().database)
    with engine.begin() as connection:
        for table in (inbound, outbox):
            connection.execute(table.update().where(table.c.due_at.is_not(None)).values(due_at=now()))
    engine.dispose()


def test_each_mail_is_handled_once_across_a_kill_and_two_replicas(launch, configure, post):
    server = launch(**post.settings)
    time.sleep(1)
    for number in range(12):
        post.write(f"How much is delivery of {number + 2} boxes to Malta?", f"pat{number}@mail.example")
    eventually(lambda: staff(server.client, "drafts")["items"])
    server.kill()
    post.write("How much is delivery to Norway?")
    end_leases(configure)
    server, _ = launch(**post.settings), launch(**post.settings)
    eventually(lambda: len(staff(server.client, "drafts")["items"]) >= 13)
    assert [one["messages"] for one in staff(server.client, "conversations")["items"]] == [1] * 13


def test_a_reply_in_doubt_is_not_sent_twice_and_a_ticket_is_not_opened_twice(
    launch, configure, chatwoot, zendesk
):
    settings = chatwoot.settings | zendesk.settings
    for far_end, act in (
        (chatwoot, lambda client: chatwoot.send(client, chatwoot.event("How much is delivery to Malta?"))),
        (zendesk, lambda client: chat(client, ANA, chat(client, "I want to talk to a person"))),
    ):
        server = launch(**settings)
        far_end.after = server.process.kill
        act(server.client)
        server.process.join(30)
        far_end.after = lambda: None
    end_leases(configure)
    client = launch(**settings).client
    eventually(
        lambda: chatwoot.status == "open" and staff(client, "tickets?status=all")["items"][0]["reference"]
    )
    assert (len(chatwoot.said()), len(zendesk.tickets)) == (1, 1)
    assert "cannot tell whether" in chatwoot.said(private=True)[0]
