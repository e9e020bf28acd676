import time
from base64 import b64decode

from aiosmtpd.smtp import AuthResult

from tests.channels.servers import PASSWORD, Fake
from tests.fakes import mail_server
from tests.helpers import ANA, STAFF, chat, eventually, is_stored, run_command, staff

VOUCHED = {"Authentication_Results": "mx.tea.example; dmarc=pass header.from=example.com"}
MALTA, VOUCHERS = "How much is delivery to Malta?", "How long are gift vouchers valid?"


def sent(post, count):
    eventually(lambda: len(post.sent) >= count)
    assert len(post.sent) == count
    return post.sent[-1]


def conversations(client):
    return staff(client, "conversations")["items"]


def test_new_mail_waits_as_a_draft_and_is_answered_in_its_thread(connected, post, dovecot, tmp_path):
    post.write("Do you ship to Norway?")
    time.sleep(1)  # A mail's time is in whole seconds.
    with connected(shop_name="Tea", **post.settings) as client:
        time.sleep(1)
        post.write("I'm out of the office.", Auto_Submitted="auto-replied")
        post.write("Who am I?", sender="nobody")
        asked = post.deliver(post.write(f"Hello,\n\n1. {MALTA}\n2. {VOUCHERS}\n\nThanks,\nAna"))
        (draft,) = eventually(lambda: staff(client, "drafts")["items"])
        assert post.sent == []
        staff(client, f"drafts/{draft['id']}/send", {})
        reply = sent(post, 1)
        assert (reply["To"], reply["Subject"], reply["In-Reply-To"]) == (
            ANA,
            "Re: A question",
            asked["Message-ID"],
        )
        assert "=?" not in str([*reply.raw_items()])
        for part in ("Hello,", "€9.10", "18 months", "https://tea.example/delivery", "Kind regards,\r\nTea"):
            assert part in reply.get_content()
        post.write("And to Norway?", answering=reply)
        (draft,) = eventually(lambda: staff(client, "drafts")["items"])
        assert "11.80" in draft["answer"]
        (found,) = staff(client, f"conversations?q={ANA}")["items"]
        assert (found["messages"], len(conversations(client))) == (3, 1)
        assert staff(client, "reports/summary")["channels"]["email"]["conversations"] == 1
        assert "no valid sender" in staff(client, "reports/notices")["items"][0]["text"]
        staff(client, "customers/erase", {"email": ANA})
        assert not is_stored("ana.garcia", connected.service.store.engine, tmp_path)
    with dovecot.session(post.user) as mailbox:
        assert len(mailbox.search(None, "UNSEEN")[1][0].split()) == 6


def test_only_a_vouched_sender_sees_their_orders_and_nobody_joins_their_thread(connected, post):
    with connected(orders="demo", email_mode="auto", **post.settings) as client:
        time.sleep(1)
        first = post.write(f"Where is my order NM-10234? And {VOUCHERS.lower()}", **VOUCHED)
        assert all(part in sent(post, 1).get_content() for part in ("18 months", "NM-10234"))
        assert "Which email" not in post.sent[0].get_content()
        for count, sender in enumerate((ANA, "eve@example.com"), 2):
            headers = {"Reply_To": "eve@example.com", **(VOUCHED if sender != ANA else {})}
            post.write("What was in my order NM-10234?", sender, answering=first, **headers)
            assert sent(post, count)["To"] == sender
            assert "Nova" not in post.sent[-1].get_content()
        assert len(conversations(client)) == 3


def test_an_uncovered_question_opens_a_ticket_that_the_thread_carries_on(connected, post):
    with connected(email_mode="auto", **post.settings) as client:
        time.sleep(1)
        post.write("Do you have a car park?")
        assert "A person on our team will answer" in sent(post, 1).get_content()
        (ticket,) = staff(client, "tickets")["items"]
        staff(client, f"tickets/{ticket['id']}/reply", {"message": "Six spaces.", "staff": "Bo"})
        assert (sent(post, 2).get_content().strip(), post.sent[1]["Auto-Submitted"]) == ("Six spaces.", None)
        post.write("Are they free?", answering=sent(post, 2))
        eventually(
            lambda: staff(client, f"tickets/{ticket['id']}")["transcript"][-1]["content"] == "Are they free?"
        )
        staff(client, f"tickets/{ticket['id']}/resolve", {"staff": "Bo"})
        post.write("Thank you very much!", answering=post.sent[-1])
        post.write(MALTA, answering=post.sent[-1])
        assert "9.10" in sent(post, 3).get_content()


def test_danger_in_the_subject_alone_and_anger_about_an_order_open_tickets(connected, post):
    with connected(orders="demo", email_mode="auto", **post.settings) as client:
        time.sleep(1)
        post.write(MALTA)
        sent(post, 1)
        post.write(MALTA, subject="My kettle caught fire")
        assert "112" in sent(post, 2).get_content()
        post.write("This is ridiculous, you useless people! Where is my order?? Worst shop ever!")
        assert "I'm sorry" in sent(post, 3).get_content()
        assert [one["priority"] for one in staff(client, "tickets")["items"]] == ["urgent", "high"]


def test_an_answer_to_our_email_reaches_a_ticket_from_the_widget(connected, post):
    with connected(email_delay_seconds=0, **post.settings) as client:
        time.sleep(1)
        reply = chat(client, "I want to talk to a person")
        chat(client, ANA, reply)
        path = f"tickets/{reply['handoff']['ticket_id']}"
        staff(client, f"{path}/reply", {"message": "Which kettle?"})
        post.write("The TK-100.", answering=sent(post, 1), **VOUCHED)
        eventually(lambda: staff(client, path)["transcript"][-1]["content"] == "The TK-100.")
        # Whoever typed the address in the widget can still read this conversation.
        exported = staff(client, f"conversations/{reply['conversation_id']}/export")["records"]["messages"]
        assert not exported[-1]["details"]["customer"]


def test_a_loop_with_another_program_ends(connected, post):
    with connected(email_mode="auto", **post.settings) as client:
        time.sleep(1)
        for _ in range(12):
            post.write("I want to talk to a person")
        eventually(lambda: len(staff(client, "drafts")["items"]) == 2)
        sent(post, 10)


def test_an_outage_a_renumbering_and_a_busy_mail_server_lose_and_double_nothing(connected, post, dovecot):
    refusing = mail_server(refusals={"MAIL": "451 Too many messages"})
    with refusing as busy, connected(email_mode="auto", **post.settings | busy.settings) as client:
        time.sleep(1)
        post.write(MALTA)
        eventually(lambda: staff(client, "outbox")["items"])
    with connected(email_mode="auto", **post.settings) as client:
        dovecot.stop()
        for name in ("dovecot-uidlist", "dovecot-uidvalidity*", "dovecot*index*"):
            for path in (dovecot.folder / "mail" / post.user).glob(name):
                path.unlink()
        dovecot.start()
        client.post("/v1/outbox/customer_email/resume", headers=STAFF)
        post.write(VOUCHERS)
        assert "18 months" in sent(post, 2).get_content()
        assert len(conversations(client)) == 2


def test_both_ways_sign_in_with_oauth_and_the_check_names_a_fault(post, dovecot, monkeypatch):
    async def sign_in(_server, arguments):
        return AuthResult(success=f"Bearer {PASSWORD}".encode() in b64decode(arguments[1]), handled=False)

    with (
        Fake().running() as issuer,
        mail_server(hooks={"auth_XOAUTH2": sign_in}, auth_required=True, auth_require_tls=False) as smtp,
    ):
        settings = {
            **smtp.settings,
            "smtp_url": smtp.settings["smtp_url"].replace("//", "//help@"),
            "imap_url": f"imap://{post.user}@127.0.0.1:{dovecot.port}",
            "mail_token_url": f"{issuer.url}/oauth/tokens",
            "mail_client_id": "desk",
            "mail_client_secret": "secret",
            "mail_refresh_token": "refresh",
        }
        for changes, expected in (
            (
                {},
                "until NOVA_IMAP_AUTHSERV_ID is set. Sending works.",
            ),
            ({"mail_client_secret": "wrong"}, "invalid_client"),
            ({"imap_url": f"{settings['imap_url']}/Help"}, "no folder called Help"),
            ({"imap_url": settings["imap_url"].replace("@", ":wrong@")}, "refused the user"),
        ):
            for name, value in (settings | changes).items():
                monkeypatch.setenv(f"NOVA_{name.upper()}", value)
            assert expected in run_command("check-email")
        assert issuer.grants[0]["grant_type"] == "refresh_token"
