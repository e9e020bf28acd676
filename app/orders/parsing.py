"""Order numbers, addresses, choices and turns of phrase, as people type them."""

import re
from collections.abc import Sequence
from typing import get_args

import numpy as np
from text_to_num import alpha2digit

from app import thresholds
from app.domain.order_state import Condition
from app.guards.details import Kind, find_details
from app.inference.embedder import Embedder
from app.language.words import without_accents
from app.locales import Language, cue, cue_words, entries, not_after

# Every order number reads the same to the classifier.
_ANY_NUMBER = "12345"
_NOT_A_PREFIX = rf"(?!{cue('not_an_order_prefix')}\b)"
_PREFIX = rf"(?<![\w'€$£.,/:-])#? ?(?:{_NOT_A_PREFIX}[a-z]{{1,3}}[ -]{{0,3}}|[a-z]{{4}}-?)?"
_NUMBER = _PREFIX + r"\d{%d,}(?:[-/]?[a-z]*\d+)*[a-z]{0,2}"
_NOT_AN_AMOUNT = r"(?![\w%]|[.,:/]\d| ?(?:[€$£]|eur))"
_UNASKED, _ASKED = (re.compile(_NUMBER % digits + _NOT_AN_AMOUNT, re.I) for digits in (5, 3))
_IN_FOURS = re.compile(r"(?<![\w-])\d{4}(?:[ -]\d{4}){2,3}(?![\w-])")
_LETTERED = re.compile(r"\b(?=[A-Z\d]*[A-Z])[A-Z\d]{6,20}\b")
_ORDINALS = [cue(place, "numbers") for place in ("first", "second", "third")]
_STEM = 5
# The words that the question offers.
CONDITIONS: dict[str, Condition] = {
    word: name for name in get_args(Condition) for word in entries(name, "wording")
}
CANCELS = re.compile(rf"^(?!.*{cue('returning')}).*\b{cue('cancels')}\b")
WITHDRAWS = re.compile(
    rf"{not_after('do_not')}\b(?:{cue('withdraws')} (?:\w+ ){{0,2}}{cue('return_request')}|{cue('keeps_it')})"
)
ASKS_AFTER = re.compile(rf"(?=.*\b(?:{cue('return_request')}|{cue('it_or_yet')})\b).*\b{cue('progress')}\b")
ABOUT_ANY = re.compile(rf"\b{cue('returns_anything')}\b")
ASKS_HOW = re.compile(rf"\b{cue('asks_how')}\b")
_NOT = rf"\b{cue('denies')} (?:\w+ ){{0,2}}?"
_WHOLE = rf"{cue('sealed')}\b"
_UNDONE = rf"{cue('opened')}\b"
_SEALED = re.compile(rf"\b{_WHOLE}|{_NOT}(?:{_UNDONE}|{cue('broken')})")
_OPENED = re.compile(
    rf"{_NOT}{_WHOLE}|\b{_UNDONE}|\b{cue('seal')} (?:\w+ )?(?:{cue('broken')}|{cue('gone')})"
)
CLAUSE_BREAK = rf"[,.;]|\b{cue('but')}\b"
YES_OR_NO = re.compile(rf"(?:({cue('says_yes')})|{cue('says_no')})\b(?! {cue('does_not_know')})")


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
    clauses = re.split(rf"{CLAUSE_BREAK}|(?=\b{cue('not_the')}\b)", message.lower())
    stays = re.compile(rf"^\s*{cue('not_the')}\b|\b{cue('stays')}\b")
    return " ".join(clause.strip() for clause in clauses if not stays.search(clause)).strip()


def count_in(message: str, language: Language, everything: int) -> int | None:
    spelt = re.sub(rf"(?i)\b{cue('one', 'numbers')}\b", "1", message)
    if counts := re.findall(r"\b\d{1,4}\b", alpha2digit(spelt, language, 0)):
        return int(counts[0]) if 0 < int(counts[0]) <= everything else None
    wants_all = re.search(rf"(?i){not_after('do_not')}(?<!'s )\b{cue('all', 'numbers')}\b", message)
    return everything if wants_all else None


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
    is_clear = best >= thresholds.PRODUCT_ALIKE and best - runner_up >= thresholds.PRODUCT_CLEARLY_AHEAD
    return int(likeness.argmax()) if is_clear else None


def _stems(text: str) -> set[str]:
    words = re.findall(
        r"[a-z]{3,}|[a-z]+\d+", re.sub(r"(?<=[a-z])[- ](?=\d)", "", without_accents(text).lower())
    )
    return {word.removesuffix("s")[:_STEM] for word in words if word not in cue_words("in_any_product_name")}


def says_opened(clause: str) -> bool | None:
    """The match that starts first has any "not" in it."""
    found = {False: _SEALED.search(clause), True: _OPENED.search(clause)}
    matches = [(match.start(), is_opened) for is_opened, match in found.items() if match]
    return min(matches)[1] if matches else None
