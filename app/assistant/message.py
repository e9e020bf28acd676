"""What counts as a message."""

import re

from app.language.words import tidy

MAX_MESSAGE_CHARACTERS = 4000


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
