"""A mail as a message for the assistant."""

import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage

from app.channels.mail.headers import is_automatic, is_vouched_for, message_ids
from app.channels.mail.text import own_words
from app.chat.inbound import Arrival
from app.domain.message import IncomingMessage, Visitor
from app.domain.values import digest
from app.guards.emails import check_email
from app.guards.messages import as_message
from app.guards.payment import without_payment_details
from app.language.words import tidy
from app.orders.parsing import number_in
from app.storage.threads import Thread, mail_key

_REFERENCES, _FILES, _NAME_CHARACTERS = 20, 30, 200
_PREFIXES = re.compile(r"^(?:(?:re|aw|r|res|rv|fwd?|wg|tr|enc|i) ?: *)+", re.I)


@dataclass(frozen=True)
class MailReader:
    own_addresses: frozenset[str]
    # The name in the Authentication-Results header that the shop's mail provider adds.
    provider: str | None
    holds_answers: bool

    def read(self, content: bytes) -> Arrival | None:
        """None for one that must not be answered. ValueError if it has no one sender."""
        mail = message_from_bytes(content, policy=policy.default)
        senders = [one for header in mail.get_all("From", []) for one in header.addresses]
        if is_automatic(mail, "".join(one.addr_spec for one in senders).lower()):
            return None
        (sender,) = senders
        if (address := check_email(sender.addr_spec).lower()) in self.own_addresses:
            return None
        own = message_ids(mail, "Message-ID")[:1]
        earlier = [*dict.fromkeys([*message_ids(mail, "References"), *message_ids(mail, "In-Reply-To")])][
            -_REFERENCES:
        ]
        subject, files = _line(str(mail.get("Subject", ""))), _attachments(mail)
        is_vouched = is_vouched_for(mail, address, self.provider)
        name, opening = _line(sender.display_name), "" if earlier else _PREFIXES.sub("", subject)
        text = _text(own_words(mail, f"{name} {address.partition('@')[0]}"), opening, files)
        message = IncomingMessage(
            text,
            subject=opening if tidy(opening) and opening not in text else "",
            visitor=Visitor(signed_in_as=address if is_vouched else None),
            attachments=files,
            holds="answers" if self.holds_answers else None,
        )
        # Never to Reply-To, which nobody has vouched for.
        thread = Thread(
            "email", {"subject": subject, "name": name, "references": [*earlier, *own]}, address, is_vouched
        )
        key = mail_key(address, own[0] if own else digest(content.hex()))
        return Arrival(key, message, thread, key, [mail_key(address, one) for one in reversed(earlier)])


def _line(text: str) -> str:
    return without_payment_details(" ".join(as_message(text).split()))[:_NAME_CHARACTERS]


def _attachments(mail: EmailMessage) -> tuple[str, ...]:
    files = (
        one for one in mail.walk() if one.get_filename() or one.get_content_disposition() == "attachment"
    )
    return tuple(_line(one.get_filename() or one.get_content_type()) for one in files)[:_FILES]


def _text(body: str, subject: str, files: tuple[str, ...]) -> str:
    """The subject counts if it holds the question, or the order's number."""
    is_the_question = "?" not in body and ("?" in subject or not tidy(body))
    if (
        tidy(subject)
        and subject not in body
        and (is_the_question or (number_in(subject) and not number_in(body)))
    ):
        return f"{subject}\n\n{body}".strip()
    return body if tidy(as_message(body)) else ", ".join(files) or "(No text.)"
