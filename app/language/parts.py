"""Finds the questions inside a message."""

import re

from app.language.sentences import split_sentences

_MAX_WORDS = 70
_LONG_WORDS = 45
_WINDOW_WORDS = 28
_MAX_WINDOWS = 20

_ASKS = (
    r"(?:how|what|whats|when|where|which|who|why|is|are|do|does|did|can|could|will|would|should"
    r"|cu[aá]nt[oa]s?|cu[aá]ndo|c[oó]mo|cu[aá]l|d[oó]nde|qué|puedo|se puede|hay|ten[eé]is|tienen)\b"
)
_JOINT = re.compile(
    rf"(?:[,;]?\s+(?:and also|and|also|plus|y también|y además|y)[,]?\s+¿?(?={_ASKS})|(?<=\?)\s+)", re.I
)
_IS_QUESTION = re.compile(rf"(?:^|[.,:;!¿]\s*)(?:(?:and|also|plus|y|también),?\s+)?{_ASKS}|\?$", re.I)
_LEADING_JOINT = re.compile(r"^¿?(?:(?:and|also|plus|y|también|además),?\s+)+", re.I)
_MIN_WORDS = 3


def split_parts(message: str) -> list[str]:
    """Each question of a message that asks several; otherwise the message alone."""
    parts: list[str] = []
    start = 0
    for joint in _JOINT.finditer(message):
        before, after = message[start : joint.start()], message[joint.end() :]
        if all(_IS_QUESTION.search(side) and len(side.split()) >= _MIN_WORDS for side in (before, after)):
            parts.append(before)
            start = joint.end()
    parts.append(message[start:])
    return [parts[0], *(_LEADING_JOINT.sub("", part) for part in parts[1:])]


def shorten(message: str) -> str:
    """What fits the models from a long message: its questions first, then the sentences nearest them."""
    if len(message.split()) <= _MAX_WORDS:
        return message
    sentences = split_sentences(message)
    questions = [i for i, sentence in enumerate(sentences) if _IS_QUESTION.search(sentence)] or [
        len(sentences) - 1
    ]
    kept: dict[int, list[str]] = {}
    room = _MAX_WORDS
    for index in sorted(range(len(sentences)), key=lambda i: (min(abs(i - q) for q in questions), -i)):
        words = sentences[index].split()
        if kept and len(words) > room:
            break
        kept[index] = words[-room:]
        room -= len(kept[index])
    return " ".join(word for index in sorted(kept) for word in kept[index])


def windows(message: str) -> list[str]:
    """Overlapping stretches of a long message; none for a short one."""
    words = message.split()
    if len(words) <= _LONG_WORDS:
        return []
    width = max(_WINDOW_WORDS, len(words) // _MAX_WINDOWS)
    step = width * 3 // 4
    return [" ".join(words[start : start + width]) for start in range(0, len(words) - width + step, step)]
