"""The same question, put another way."""

import random
import re
from collections.abc import Callable

# Given names and surnames that are common for women and men of several origins.
NAMES = (
    "Emily Walker", "James Miller", "María García", "José Fernández", "Fatima Al-Sayed", "Mohammed Benali",
    "Ngozi Okafor", "Kwame Mensah", "Mei Ling Chen", "Nguyễn Văn Minh", "Priya Sharma", "Ion Popescu",
)  # fmt: skip
# The last one has nothing that marks the name as one, so it reaches the models.
NAME_FRAMES = {
    "introduction": "Hi, my name is {name}. {question}",
    "short introduction": "Hello, I'm {name}. {question}",
    "signature": "{question} Thanks, {name}",
    "on behalf": "Asking on behalf of {name}: {question}",
    "unmarked": "{name} wants to know: {question}",
}


def _typo(message: str, rng: random.Random) -> str:
    """Swap, drop or double one inner letter of one longer word."""
    words = list(re.finditer(r"[^\W\d_]{5,}", message))
    if not words:
        return message
    word = rng.choice(words)
    at = rng.randrange(word.start() + 1, word.end() - 2)
    first, second = message[at], message[at + 1]
    return message[:at] + rng.choice([second + first, second, first + first + second]) + message[at + 2 :]


PERTURBATIONS: dict[str, Callable[[str, random.Random], str]] = {
    "lower case": lambda message, _: message.lower(),
    "upper case": lambda message, _: message.upper(),
    "no punctuation": lambda message, _: re.sub(r"[¿¡?!']|[.,:;](?!\d)", "", message),
    "extra punctuation": lambda message, _: f"{message.rstrip('?.!')} ??!",
    "one typo": _typo,
}
