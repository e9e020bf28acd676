"""Order numbers, addresses and choices, as people type them."""

import re
from collections.abc import Sequence

import numpy as np
from text_to_num import alpha2digit

from app.guards.details import Kind, find_details
from app.inference.embedder import Embedder
from app.language.detection import Language
from app.language.words import without_accents

# Every order number reads the same to the classifier.
_ANY_NUMBER = "12345"
_NOT_A_PREFIX = (
    r"(?!(?:is|its|it|es|el|no|nr|num|id|ref|my|mi|of|de|del|to|for|and|the|was|in|on|at|y|o|or|ok|ord)\b)"
)
_PREFIX = rf"(?<![\w'€$£.,/:-])#? ?(?:{_NOT_A_PREFIX}[a-z]{{1,3}}[ -]{{0,3}}|[a-z]{{4}}-?)?"
_NUMBER = _PREFIX + r"\d{%d,}(?:[-/]?[a-z]*\d+)*[a-z]{0,2}"
_NOT_AN_AMOUNT = r"(?![\w%]|[.,:/]\d| ?(?:[€$£]|eur))"
_UNASKED, _ASKED = (re.compile(_NUMBER % digits + _NOT_AN_AMOUNT, re.I) for digits in (5, 3))
_IN_FOURS = re.compile(r"(?<![\w-])\d{4}(?:[ -]\d{4}){2,3}(?![\w-])")
_LETTERED = re.compile(r"\b(?=[A-Z\d]*[A-Z])[A-Z\d]{6,20}\b")
_ORDINALS = (r"first|1st|primer[oa]?", r"second|2nd|segund[oa]", r"third|3rd|tercer[oa]?")
_STEM = 5
_ALIKE, _CLEARLY_AHEAD = 0.4, 0.15


def email_in(message: str) -> str | None:
    """The last one, since a correction comes after the slip."""
    found = [message[d.start : d.end] for d in find_details(message) if d.kind is Kind.EMAIL]
    return re.sub(r" ?[(\[]at[)\]] ?| ?@ ?", "@", found[-1].lower()).lstrip("'`*") if found else None


def number_in(message: str, was_asked_for: bool = False) -> str | None:
    """Only one is taken, so that a message cannot try many."""
    details = list(find_details(message))
    text = message
    for other in (d for d in details if d.kind in (Kind.EMAIL, Kind.ADDRESS)):
        text = text[: other.start] + " " * (other.end - other.start) + text[other.end :]
    announced = [text[d.start : d.end] for d in details if d.kind is Kind.ORDER]
    patterns = [_IN_FOURS, _UNASKED, _ASKED] if was_asked_for else [_IN_FOURS, _UNASKED]
    # Some shops' numbers have no digits, and only capitals set them apart from words.
    patterns += [_LETTERED] if was_asked_for and not (text.isupper() and " " in text.strip()) else []
    shaped = [match[0] for pattern in patterns for match in pattern.finditer(text)]
    return next((number.strip() for number in (*announced, *shaped) if number.strip()), None)


def without_details(message: str, number: str | None) -> str:
    for detail in reversed([d for d in find_details(message) if d.kind is Kind.EMAIL]):
        message = message[: detail.start] + message[detail.end :]
    return message.replace(number, _ANY_NUMBER) if number else message


def without_what_stays(message: str) -> str:
    """As in "the jug, not the cups"."""
    clauses = re.split(r"[,.;]|\b(?:but|pero)\b|(?=\bnot the\b|\bno (?:el|la)\b)", message.lower())
    return " ".join(
        c.strip()
        for c in clauses
        if not re.search(r"^\s*(not the|no (el|la))\b|\b(keep\w*|qued\w+|fine)\b", c)
    ).strip()


def count_in(message: str, language: Language, everything: int) -> int | None:
    counts = re.findall(r"\b\d{1,4}\b", alpha2digit(re.sub(r"(?i)\bun[oa]\b", "1", message), language, 0))
    if counts:
        return int(counts[0]) if 0 < int(counts[0]) <= everything else None
    return (
        everything
        if re.search(r"(?i)(?<!not )(?<!no )(?<!'s )\b(all|both|tod[oa]s|amb[oa]s)\b", message)
        else None
    )


def choose(text: str, names: Sequence[str], embedder: Embedder, was_asked: bool) -> int | None:
    """Which of these the customer means: by its words, its place in the list, or its meaning."""
    stems = [_stems(name) for name in names]
    shared = set.intersection(*stems) if len(stems) > 1 else set()
    overlaps = [len(_stems(text) & (own - shared)) for own in stems]
    if any(overlaps):
        return overlaps.index(max(overlaps)) if overlaps.count(max(overlaps)) == 1 else None
    for position, ordinal in enumerate(_ORDINALS[: len(names)] if was_asked else ()):
        if re.search(rf"\b({ordinal})\b", text, re.I):
            return position
    if was_asked and (digits := re.fullmatch(r"\D{0,12}(\d\d?)\D{0,12}", text)):
        return int(digits[1]) - 1 if 0 < int(digits[1]) <= len(names) else None
    likeness = np.array(
        [embedder.embed_message(text) @ embedder.embed_message(name.lower()) for name in names]
    )
    runner_up, best = np.sort(np.append(likeness, 0))[-2:]
    return int(likeness.argmax()) if best >= _ALIKE and best - runner_up >= _CLEARLY_AHEAD else None


def _stems(text: str) -> set[str]:
    words = re.findall(
        r"[a-z]{3,}|[a-z]+\d+", re.sub(r"(?<=[a-z])[- ](?=\d)", "", without_accents(text).lower())
    )
    return {
        word.removesuffix("s")[:_STEM] for word in words if word not in ("the", "and", "for", "with", "con")
    }
