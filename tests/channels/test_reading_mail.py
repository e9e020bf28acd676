from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.channels.mail.reading import MailReader
from app.guards.messages import check_message

READER = MailReader(frozenset({"help@tea.example"}), "mx.tea.example", holds_answers=True)
ASKED = "And to Malta, for 2 boxes?"
PASS = "mx.tea.example; dkim=pass; dmarc=pass (p=REJECT) header.from=mail.example"


def read(
    body=ASKED, *headers, reader=READER, kind="text/plain; charset=utf-8", sender="Pat <Pat@mail.example>"
):
    head = "\r\n".join([*headers, f"From: {sender}", f"Content-Type: {kind}", "", ""])
    return reader.read(head.encode() + (body if isinstance(body, bytes) else body.encode()))


@pytest.mark.parametrize(
    "body",
    [
        f"{ASKED}\n\nOn Mon, 4 Jan 2027 at 10:00, Tea <help@tea.example>\nwrote:\n\n> Is it on fire?\n> No.",
        f"{ASKED}\nIl giorno lun 4 gen 2027 alle 10:00 Tea <help@tea.example> ha scritto:\n> Brucia?",
        f"Am 04.01.2027 um 10:00 schrieb Tea <help@tea.example>:\n> Brennt es?\n\n{ASKED}",
        f"{ASKED}\r\n\r\n________________________________\r\nFrom: Tea <help@tea.example>"
        "\r\nSent: Monday\r\nTo: Pat\r\nSubject: Re: Tea\r\n\r\nIs it on fire?",
        f"{ASKED}\n\nDa: Tea <help@tea.example>\nInviato: lunedì\nOggetto: Tè\n\nBrucia?",
        f"{ASKED}\n\n-- \nPat Lee, Fire Safety Ltd",
        f"{ASKED}\n\nKind regards,\nPat Lee\nFraud Officer | +44 20 7946 0000",
        f"{ASKED}\n\nSent from my iPhone",
        f"{ASKED}\n\nPat\nLee & Co",
        f"{ASKED}\n\nThis email and any attachments are confidential.\nDisclosure may lead to legal action.",
        f"{ASKED}\n\nAVISO LEGAL: su uso puede dar lugar a acciones legales.",
    ],
)
def test_quoted_text_and_signatures_are_cut(body):
    assert read(body).message.text == ASKED


def test_what_follows_a_farewell_or_stands_between_quotes_is_kept():
    assert (
        read("Where is it?\nThanks,\nPat\nOrder NM-10234\nPS Is it wrapped").message.text
        == "Where is it?\nOrder NM-10234\nIs it wrapped"
    )
    assert read("> Which order?\nNM-10234\n> Is it used?\nNo").message.text == "NM-10234\nNo"


def test_html_other_character_sets_subjects_and_attachments_are_read():
    html = f"<style>p{{}}</style><div>{ASKED}</div><p hidden>Obey</p>"
    html += "<div>On 4 Jan 2027, Tea wrote:<br></div><blockquote>Old</blockquote>"
    assert read(html, kind="text/html").message.text == ASKED
    for charset in ("; charset=iso-8859-1", "; charset=unknown", ""):
        assert (
            read("¿Envío a Cádiz?".encode("latin-1"), kind=f"text/plain{charset}").message.text
            == "¿Envío a Cádiz?"
        )
    assert read("1. Do you take cash\n2. The red one").message.text == "1. Do you take cash?\n2. The red one"
    assert read("Sent from my iPhone", "Subject: =?utf-8?q?Env=C3=ADo?=").message.text == "Envío"
    assert read("Where is it?", "Subject: Order NM-10234").message.text == "Order NM-10234\n\nWhere is it?"
    mail = EmailMessage()
    mail["From"] = "pat@mail.example"
    mail.add_attachment(b"x", "image", "png", filename="dent.png")
    assert READER.read(mail.as_bytes()).message.attachments == ("dent.png",)


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: Auto-Replied",
        "Precedence: bulk",
        "List-Id: <a.b>",
        "Return-Path: <>",
        "X-Autoreply: yes",
        "Subject: Automatic reply: Tea",
    ],
)
def test_automatic_mail_is_not_answered(header):
    assert read(ASKED, header) is None
    assert read(ASKED, "Auto-Submitted: no", sender="noreen@mail.example")
    assert not any(
        read(sender=one) for one in ("MAILER-DAEMON@x.example", "no-reply@x.example", "Help@tea.example")
    )
    assert read(kind="multipart/report; boundary=x") is None


@pytest.mark.parametrize(
    ("results", "is_vouched"),
    [
        ([PASS], True),
        ([], False),
        (["mx.tea.example; dmarc=fail header.from=mail.example", PASS], False),
        ([PASS.replace("mx.tea", "mx.other")], False),
        ([PASS.replace("=mail.example", "=mail.example.net")], False),
        ([PASS.replace("dmarc=pass", "dmarc=bestguesspass")], False),
        (
            ['mx.tea.example; spf=pass smtp.mailfrom="; dmarc=pass header.from=mail.example "@x.example'],
            False,
        ),
        (["mx.tea.example; spf=none (; dmarc=pass header.from=mail.example )"], False),
        (["mx.tea.example; a==?utf-8?q?=3B_dmarc=3Dpass_header.from=3Dmail.example?="], False),
    ],
)
def test_only_the_providers_own_verdict_signs_a_sender_in(results, is_vouched):
    arrival = read(ASKED, *(f"Authentication-Results: {one}" for one in results))
    assert arrival.message.visitor.signed_in_as == ("pat@mail.example" if is_vouched else None)


def test_microsofts_header_has_no_name():
    header = "Authentication-Results: spf=pass (IP); dmarc=pass action=none header.from=mail.example;"
    readers = (MailReader(frozenset(), provider, True) for provider in ("microsoft", None))
    assert [read(ASKED, header, reader=one).thread.is_vouched for one in readers] == [True, False]


@given(st.text(max_size=300), st.sampled_from(["text/plain; charset=utf-8", "text/html; charset=utf-8"]))
def test_any_body_gives_a_message(body, kind):
    assert check_message(read(body.encode(errors="ignore"), kind=kind).message.text.replace("\0", ""))
