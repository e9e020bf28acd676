"""Removes card numbers and IBANs, which nothing in the assistant ever needs."""

import re
import unicodedata

from stdnum import iban, luhn
from stdnum.es import ccc

from app.guards.cues import Cue, cue_before
from app.locales import cue

CARD_REMOVED = "[card number removed]"
IBAN_REMOVED = "[IBAN removed]"
REMOVED = re.compile(r"\[(?:card number |IBAN )?removed\]")

_GAP = r"[\s.,*\-‐-―_/\u00ad\u200b-\u200f\u2060]{1,5}"
_DIGIT_GROUPS = re.compile(rf"(?<![\d+])\d+(?:{_GAP}\d+)*")
_CARD_LENGTHS = range(12, 20)
_USUAL_LENGTH = 16
_COMMON_CARD = re.compile(r"(?:[46]\d|5[1-5]|2[2-7]|35)\d{14}|3[47]\d{13}")
_NO_CARD_STARTS = re.compile(r"(?!1800|2131|2[2-7]\d{14})[1279]")
# Every scheme's first digits and lengths: Visa, Mastercard and Mir, Amex, Diners, JCB, Maestro with Discover
# and UnionPay, and the national schemes of India, Uzbekistan and Turkey.
_ISSUED = re.compile(
    r"4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|220\d{14,16}|3[47]\d{13}|3[0689]\d{12,17}"
    r"|35\d{14,17}|(?:1800|2131)\d{11}|(?:5[06-9]|6\d|06)\d{10,17}|(?:8[126]\d\d|9792|9860)\d{12}"
)
_GOES_WITH_A_CARD = re.compile(rf"\bcv[vc]2?\b|(?:\d{{4}}|\b{cue('expiry')})\W+[01]\d/\d\d(?![\d/])", re.I)
_OF_PAYING = re.compile(rf"\b{cue('paying')}", re.I)
_SPANISH_ACCOUNT_LENGTH = 20
_LAID_OUT_AS_A_CARD = re.compile(rf"\d{{4}}{_GAP}(?:(?:\d{{4}}{_GAP}){{2}}\d{{4}}|\d{{6}}{_GAP}\d{{5}})")
_SECURITY_CODE = re.compile(
    rf"(\b(?:cvv2?|cvc|{cue('security_code')})\W{{0,3}}(?:{cue('is')} )?)\d{{3,4}}\b", re.I
)
_CODE_AFTER_A_CARD = re.compile(
    rf"({re.escape(CARD_REMOVED)}(?:\W*(?:exp\w*\W*)?\d\d?/\d{{2,4}})?"
    rf"(?:[ ,]+|\D{{0,60}}\b{cue('card_code')}\b\D{{0,30}}?))"
    r"\b\d{3,4}\b(?![.,/]\d| ?[€$£])",
    re.I,
)
_IBAN_START = re.compile(r"(?=[A-Z]{2}[ -]?\d\d)", re.I)
_IBAN_LENGTHS = range(15, 35)
# For one with a slip in it, which still gives the account away.
_LOOKS_LIKE_AN_IBAN = re.compile(
    rf"(\b(?:iban|{cue('account')})\b[^\d\n]{{0,20}}?)" r"\b[A-Z]{2}\d\d ?(?:[A-Z]{4})?(?:[ -]?\d){10,30}",
    re.I,
)


def without_payment_details(text: str, *, asked_for_order: bool = False, order_number: str = "") -> str:
    """`order_number` is one that the shop's order system knows, so it is no card whatever it looks like."""
    text = _LOOKS_LIKE_AN_IBAN.sub(rf"\1{IBAN_REMOVED}", _without_ibans(text))
    known, asked_for_order = re.sub(r"\D", "", order_number), asked_for_order and not _OF_PAYING.search(text)

    def screened(run: re.Match[str]) -> str:
        return run[0] if re.sub(_GAP, "", run[0]) == known else _without_cards(run, asked_for_order)

    text = _DIGIT_GROUPS.sub(screened, text)
    for code in (_SECURITY_CODE, _CODE_AFTER_A_CARD):
        text = code.sub(r"\1[removed]", text)
    return text


def _without_ibans(text: str) -> str:
    for start in reversed([match.start() for match in _IBAN_START.finditer(text)]):
        stretch = text[start : start + 2 * _IBAN_LENGTHS.stop]
        ends = [match.end() for match in re.finditer(r"[A-Za-z\d]", stretch)]
        for end in ends[_IBAN_LENGTHS.start - 1 : _IBAN_LENGTHS.stop - 1]:
            if iban.is_valid(re.sub(_GAP, "", stretch[:end]), check_country=False):
                text = text[:start] + IBAN_REMOVED + text[start + end :]
                break
    return text


def _without_cards(run: re.Match[str], asked_for_order: bool) -> str:
    """A run may hold more than the card, such as an expiry date, so every stretch of groups is tried."""
    groups = list(re.finditer(r"\d+", run[0]))
    cue = cue_before(run.string, run.start()) or ("order" if asked_for_order else None)
    if cue == "order" and _GOES_WITH_A_CARD.search(run.string, run.start()):
        cue = "card"
    is_in_a_code = re.search(r"\b[A-Z\d]{0,8}[A-Z]$", run.string[max(0, run.start() - 10) : run.start()])
    if is_in_a_code and cue != "card":
        cue = "product"
    digits = re.sub(_GAP, "", run[0])
    if cue != "product" and len(digits) == _SPANISH_ACCOUNT_LENGTH and ccc.is_valid(digits):
        return IBAN_REMOVED
    spans: list[list[int]] = []
    for number, first in enumerate(groups):
        for last in groups[number : number + _CARD_LENGTHS.stop]:
            written = run[0][first.start() : last.end()]
            if _is_card(written, written == run[0], cue):
                if spans and first.start() <= spans[-1][1]:
                    spans[-1][1] = max(spans[-1][1], last.end())
                else:
                    spans.append([first.start(), last.end()])
    text = run[0]
    for start, end in reversed(spans):
        text = text[:start] + CARD_REMOVED + text[end:]
    return text


def _is_card(written: str, is_whole: bool, cue: Cue | None) -> bool:
    groups = re.findall(r"\d+", written)
    digits = "".join(str(unicodedata.digit(digit)) for digit in "".join(groups))
    if len(digits) not in _CARD_LENGTHS:
        return False
    # One string of digits in ten passes the checksum, so dates and prices in a row must not be joined up.
    is_one_number = is_whole and not re.search(r"[/.,]\d\d?\b", written)
    if not (is_one_number or all(len(group) >= 4 for group in groups[:-1])):
        return False
    is_laid_out, is_common = _LAID_OUT_AS_A_CARD.fullmatch(written), _COMMON_CARD.fullmatch(digits)
    if cue == "product":
        return bool((is_common or is_laid_out) and luhn.is_valid(digits))
    if cue == "order":
        # Three groups of a longer number are not taken for the shortest of cards.
        is_long_enough = is_whole or len(digits) > _CARD_LENGTHS.start
        return bool(is_long_enough and _ISSUED.fullmatch(digits) and luhn.is_valid(digits))
    # A mistyped number is nearly as telling as the right one.
    if is_laid_out and (is_whole or cue == "card"):
        return True
    if is_whole and cue == "card" and len(digits) >= _USUAL_LENGTH - 1:
        return True
    return bool(luhn.is_valid(digits)) and (cue == "card" or not _NO_CARD_STARTS.match(digits))
