"""What a mail's headers say: whether a person sent it, and whether it is from whom it claims."""

import re
from email.message import EmailMessage

from app.locales import cue

_AUTOMATIC_HEADERS = (
    "List-Id",
    "List-Unsubscribe",
    "List-Post",
    "X-Autoreply",
    "X-Autorespond",
    "X-Failed-Recipients",
)
_AUTOMATIC_SENDER = re.compile(
    r"mailer-daemon|postmaster|(?:.*[-_.+])?(?:(?:do[-_.]?)?not?[-_.]?reply|bounces?)(?:[-_.+].*)?"
)
_COMMENT_OR_STRING = re.compile(r'"(?:[^"\\]|\\.)*"|\((?:[^()\\]|\\.|\([^()]*\))*\)')
_AUTOMATIC_SUBJECT = re.compile(rf"{cue('automatic_subject', 'files')} ?(?::|$)", re.I)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,300}>")
# Microsoft 365 puts no name in its header.
MICROSOFT = "microsoft"


def raw_header(mail: EmailMessage, name: str) -> str:
    """The topmost, as it was sent. Decoding it could turn a sender's own text into a verdict."""
    values = (value for key, value in mail.raw_items() if key.lower() == name.lower())
    return " ".join(str(next(values, "")).split())


def message_ids(mail: EmailMessage, name: str) -> list[str]:
    return _MESSAGE_ID.findall(raw_header(mail, name))


def is_automatic(mail: EmailMessage, address: str) -> bool:
    return (
        re.split("[ ;(]", raw_header(mail, "Auto-Submitted").lower())[0] not in ("", "no")
        or raw_header(mail, "Precedence").lower() in ("bulk", "list", "junk", "auto_reply")
        or raw_header(mail, "Return-Path").replace(" ", "") == "<>"
        or raw_header(mail, "X-Auto-Response-Suppress").lower() == "all"
        or bool(_AUTOMATIC_SUBJECT.match(str(mail.get("Subject", ""))))
        or mail.get_content_type() == "multipart/report"
        or any(name in mail for name in _AUTOMATIC_HEADERS)
        or bool(_AUTOMATIC_SENDER.fullmatch(address.partition("@")[0]))
    )


def is_vouched_for(mail: EmailMessage, address: str, provider: str | None) -> bool:
    """A sender can add such headers too, but only below the provider's own."""
    header = _COMMENT_OR_STRING.sub(" ", raw_header(mail, "Authentication-Results")).lower()
    first, *results = (part.split() for part in header.split(";"))
    if not (provider and first) or re.search('["()]', header):
        return False
    is_own = "=" in first[0] if provider == MICROSOFT else first[0] == provider
    verdicts = [words for words in (first, *results) if words and words[0].startswith("dmarc=")]
    domain = address.rpartition("@")[2]
    return (
        is_own
        and len(verdicts) == 1
        and verdicts[0][0] == "dmarc=pass"
        and f"header.from={domain}" in verdicts[0]
    )
