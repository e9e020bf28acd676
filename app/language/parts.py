"""Finds the questions inside a message."""

import re

from app.language.sentences import split_sentences
from app.locales import cue

_MAX_WORDS = 70
_LONG_WORDS = 45
_WINDOW_WORDS = 28
_MAX_WINDOWS = 20

_ASKS = rf"{cue('asks')}\b"
_AND, _ALSO, _PLUS = cue("and"), cue("also"), cue("plus")
_LINK = rf"(?:{_AND}|{_ALSO}|{_PLUS})"
_JOINT = re.compile(rf"(?:[,;]?\s+{cue('also_asks')},?\s+¿?(?={_ASKS})|(?<=\?)\s+)", re.I)
_OPENS_QUESTION = rf"(?:^|[.,:;!¿]\s*)(?:(?:{cue('also_asks')}|{_ALSO}),?\s+)?{_ASKS}"
_IS_QUESTION = re.compile(rf"{_OPENS_QUESTION}|\?$", re.I)
# A question mark alone is not enough: "How much is delivery? To Malta, I mean?" is one question.
_IS_ANOTHER_QUESTION = re.compile(rf"{_OPENS_QUESTION}|^¿?(?:{_AND}|{_ALSO})\b.*\?$|^¿(?:\S+ ){{3}}", re.I)
_LEADING_JOINT = re.compile(rf"^¿?(?:{_LINK},?\s+)+", re.I)
_CLAUSE_END = re.compile(rf"[,;:.!?…]+(?:\s+|$)|\s(?:[-–—]|{_AND})\s+", re.I)
_MIN_WORDS = 3
_MAX_CLAUSES = 30
_SETTING_WORDS = 10


def split_parts(message: str) -> list[str]:
    """Each question of a message that asks several; otherwise the message alone."""
    parts: list[str] = []
    start = 0
    for joint in _JOINT.finditer(message):
        before, after = message[start : joint.start()], message[joint.end() :]
        long_enough = min(len(before.split()), len(after.split())) >= _MIN_WORDS
        if long_enough and _IS_QUESTION.search(before) and _IS_ANOTHER_QUESTION.search(after):
            parts.append(before)
            start = joint.end()
    parts.append(message[start:])
    setting = _setting(parts[0])
    return [parts[0], *(f"{setting} {_LEADING_JOINT.sub('', part)}".strip() for part in parts[1:])]


def is_question(message: str) -> bool:
    return bool(_IS_QUESTION.search(message)) or "?" in message


def _setting(first_part: str) -> str:
    """A short statement before the first question, such as "I live in Malta.", holds for all of them."""
    statements = " ".join(split_sentences(first_part)[:-1])
    return "" if len(statements.split()) > _SETTING_WORDS or _IS_QUESTION.search(statements) else statements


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
    """Overlapping stretches of a long message; the statements of a short one that has several sentences."""
    words = message.split()
    if len(words) <= _LONG_WORDS:
        sentences = split_sentences(message)
        statements = [s for s in sentences if not s.endswith("?") and len(s.split()) > _MIN_WORDS]
        return statements if len(sentences) > 1 else []
    width = max(_WINDOW_WORDS, len(words) // _MAX_WINDOWS)
    step = width * 3 // 4
    return [" ".join(words[start : start + width]) for start in range(0, len(words) - width + step, step)]


def clauses(message: str) -> list[str]:
    """Those of a message that has several. Of a very long one, the last."""
    found = [clause for clause in _CLAUSE_END.split(message) if len(clause.split()) >= _MIN_WORDS]
    return found[-_MAX_CLAUSES:] if len(found) > 1 else []
