"""Order numbers, email addresses, codes and turns of phrase, as people type them."""

import re
from collections.abc import Sequence

from app.guards.details import Kind, find_details
from app.language.words import for_model
from app.locales import cue

# Every order number reads the same to the classifier.
_ANY_NUMBER = "12345"
_NOT_A_PREFIX = rf"(?!{cue('not_an_order_prefix')}\b)"
_PREFIX = rf"(?<![\w'€$£.,/:-])#? ?(?:{_NOT_A_PREFIX}[a-z]{{1,3}}[ -]{{0,3}}|[a-z]{{4}}-?)?"
_NUMBER = _PREFIX + r"\d{%d,}(?:[-/]?[a-z]*\d+)*[a-z]{0,2}"
_NOT_AN_AMOUNT = r"(?![\w%]|[.,:/]\d| ?(?:[€$£]|eur))"
_UNASKED, _ASKED = (re.compile(_NUMBER % digits + _NOT_AN_AMOUNT, re.I) for digits in (5, 3))
_IN_FOURS = re.compile(r"(?<![\w-])\d{4}(?:[ -]\d{4}){2,3}(?![\w-])")
_LETTERED = re.compile(r"\b(?=[A-Z\d]*[A-Z])[A-Z\d]{6,20}\b")
_CODE = re.compile(r"(?<![\w-])(\d{3})[ -]?(\d{3})(?![\w-])")
_ORDINALS = [cue(place, "numbers") for place in ("first", "second", "third")]
_CORRECTION = re.compile(rf"\b{cue('corrects')}\b", re.I)
_CORRECTS_A_NUMBER = re.compile(rf"\b(?:{cue('corrects')}|{cue('apologises')})\b", re.I)
_RULED_OUT = re.compile(rf"\b{cue('rules_out')} (?:{cue('order')} )?#?$", re.I)
_CLAUSE = re.compile(rf"[,;!?()]|[.:](?= |$)| [-–—/] |\b{cue('but')}\b|(?=\b{cue('not_the')}\b)", re.I)
ABOUT_ANY = re.compile(rf"\b{cue('returns_anything')}\b")
ASKS_HOW = re.compile(rf"\b{cue('asks_how')}\b")
_NOT = rf"\b{cue('denies')} (?:\w+ ){{0,2}}?"
_WHOLE = rf"{cue('sealed')}\b"
_UNDONE = rf"{cue('opened')}\b"
_SEALED = re.compile(rf"\b{_WHOLE}|{_NOT}(?:{_UNDONE}|{cue('broken')})")
_OPENED = re.compile(
    rf"{_NOT}{_WHOLE}|\b{_UNDONE}|"
    rf"\b{cue('seal')} (?:(?!{cue('denies')})\w+ )?(?:{cue('broken')}|{cue('gone')})"
)
_DOES_NOT_WANT = rf"\b{cue('does_not_want')} (?:\w+ ){{0,3}}?"
UNDOES = re.compile(rf"\b{cue('undoes')}\b")
OWN_REQUEST = re.compile(rf"\b{cue('my')} (?:\w+ )?{cue('return_request')}s?\b|\b{cue('asked_for')}")
# "The lamp return" is one that has been asked for already.
A_REQUEST = re.compile(
    rf"\b(?:{cue('my')}|{cue('that_one')}) (?:(?!to )\w+ )?"
    rf"(?:{cue('return_request')}|{cue('other_request')})s?\b(?! {cue('of_a_return')})|\b{cue('asked_for')}"
)
UNDOES_A_REQUEST = re.compile(rf"{UNDOES.pattern} (?:\w+ ){{0,4}}?{cue('return_request')}s?\b")
UNDOES_IT = re.compile(rf"{UNDOES.pattern} {cue('pronoun')}(?: {cue('please')})?$")
DOES_NOT_UNDO = re.compile(
    rf"{_DOES_NOT_WANT}{cue('undoes')}\b|\b{cue('undoes')} (?:\w+ )?{cue('not_after')}\b"
)
DOES_NOT_ACT = re.compile(
    rf"{DOES_NOT_UNDO.pattern}|{_DOES_NOT_WANT}(?:{cue('returning')}|{cue('changes')}|{cue('asks_where')})"
    rf"|\b{cue('nothing_missing')}\b"
)
YES, NO = re.compile(rf"{cue('says_yes')}\b"), re.compile(rf"(?:\w+ ){{0,3}}{cue('says_no')}")
NO_OBJECTION = re.compile(rf"\b{cue('no_objection')}\b")
DROPS_IT = re.compile(rf"\b{cue('drops_it')}\b")
YES_OR_NO = re.compile(rf"(?:({cue('says_yes')})|{cue('says_no')})\b(?! {cue('does_not_know')})")


def says(name: str, text: str) -> bool:
    """Whether it has this cue."""
    return re.search(rf"\b{cue(name)}\b", for_model(text), re.I) is not None


def clauses_of(message: str) -> list[str]:
    return [clause for clause in map(for_model, _CLAUSE.split(message)) if clause]


def adds(message: str) -> bool:
    """By clause, since "too" adds only at the end of one."""
    return any(says("adds", clause) for clause in clauses_of(message))


def after_correction(message: str) -> str:
    return _CORRECTION.split(message)[-1]


def email_in(message: str) -> str | None:
    """The last one, since a correction comes after the slip."""
    details = [d for d in find_details(message) if d.kind is Kind.EMAIL]
    meant = [d for d in details if not _RULED_OUT.search(message[: d.start])] or details
    found = message[meant[-1].start : meant[-1].end].lower() if meant else None
    return found and re.sub(r" ?[(\[]at[)\]] ?| ?@ ?", "@", found).lstrip("'`*")


def code_in(message: str) -> str | None:
    return next(("".join(halves) for halves in reversed(_CODE.findall(message))), None)


def number_in(message: str, was_asked_for: bool = False) -> str | None:
    """Only one is taken, so that a message cannot try many: the first that it does not take back."""
    typed = numbers_in(message, was_asked_for)
    meant = [number for number in typed if not _RULED_OUT.search(message[: message.find(number)])]
    corrected = _CORRECTS_A_NUMBER.split(message)[-1]
    return next((number for number in meant if number in corrected), next(iter(meant), None))


def numbers_in(message: str, was_asked_for: bool = False) -> list[str]:
    details = list(find_details(message))
    text = message
    for other in (d for d in details if d.kind in (Kind.EMAIL, Kind.ADDRESS)):
        text = text[: other.start] + " " * (other.end - other.start) + text[other.end :]
    announced = [text[d.start : d.end] for d in details if d.kind is Kind.ORDER]
    patterns = [_IN_FOURS, _UNASKED, _ASKED] if was_asked_for else [_IN_FOURS, _UNASKED]
    # Some shops' numbers have no digits, and only capitals set them apart from words.
    patterns += [_LETTERED] if was_asked_for and not (text.isupper() and " " in text.strip()) else []
    shaped = [match[0] for pattern in patterns for match in pattern.finditer(text)]
    found: list[str] = []
    for number in filter(None, map(str.strip, (*announced, *shaped))):
        found += [] if any(number in other or other in number for other in found) else [number]
    return found


def without_details(message: str, number: str | None) -> str:
    for detail in reversed([d for d in find_details(message) if d.kind is Kind.EMAIL]):
        message = message[: detail.start] + message[detail.end :]
    return message.replace(number, _ANY_NUMBER) if number else message


def position_in(text: str, options: Sequence[object]) -> int | None:
    """Of a reply such as "2" or "the first one"."""
    for position, ordinal in enumerate(_ORDINALS[: len(options)]):
        if re.search(rf"\b({ordinal})\b", text, re.I):
            return position
    digits = re.fullmatch(r"\D{0,12}(\d\d?)\D{0,12}", text)
    return int(digits[1]) - 1 if digits and 0 < int(digits[1]) <= len(options) else None


def says_opened(clause: str) -> bool | None:
    """The match that starts first has any "not" in it."""
    found = {False: _SEALED.search(clause), True: _OPENED.search(clause)}
    matches = [(match.start(), is_opened) for is_opened, match in found.items() if match]
    return min(matches)[1] if matches else None
