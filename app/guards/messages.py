"""What counts as a message."""

import re

from app.guards.details import Kind, find_details
from app.guards.emails import check_email
from app.language.words import tidy
from app.locales import cue

MAX_MESSAGE_CHARACTERS = 4000
_CUT = " […]"
_WORDS_AROUND_AN_EMAIL = 10
_OFFERS_AN_ADDRESS = re.compile(rf"\b{cue('offers_an_email')}\b", re.I)
_NAMES_A_SENDER = re.compile(cue("names_a_sender"), re.I)


def check_message(message: str) -> str:
    """The message less outer spaces, or ValueError with the cause."""
    if len(message) > MAX_MESSAGE_CHARACTERS:
        raise ValueError(f"the message is over {MAX_MESSAGE_CHARACTERS} characters")
    if re.search("[\0\ud800-\udfff]", message):
        raise ValueError("the message holds a character that is not valid text")
    if not (tidied := tidy(message)):
        raise ValueError("the message is empty")
    if len(tidied) > 2 * MAX_MESSAGE_CHARACTERS:  # A few ligatures each stand for a whole phrase.
        raise ValueError(f"the message is over {MAX_MESSAGE_CHARACTERS} characters when spelt out")
    return message.strip()


def as_message(text: str) -> str:
    """From a channel that cannot refuse what it is sent."""
    text = re.sub("[\0\ud800-\udfff]", "", text).strip()
    return (
        f"{text[: MAX_MESSAGE_CHARACTERS - len(_CUT)]}{_CUT}" if len(text) > MAX_MESSAGE_CHARACTERS else text
    )


def email_given(message: str) -> str | None:
    """The address, if the message is there to give one and not to ask something."""
    found = [message[d.start : d.end] for d in find_details(message) if d.kind is Kind.EMAIL]
    if len(found) != 1:
        return None
    rest = message.replace(found[0], "")
    is_offered = len(rest.split()) <= _WORDS_AROUND_AN_EMAIL and _OFFERS_AN_ADDRESS.search(rest)
    if "?" in rest or _NAMES_A_SENDER.search(rest) or (len(rest.split()) > 1 and not is_offered):
        return None
    try:
        return check_email(found[0])
    except ValueError:
        return None
