"""What a customer says of a product's state, and of how many of it they mean."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from text_to_num import alpha2digit

from app import thresholds
from app.domain.order_state import ALL, Condition
from app.inference.classifier import Classifier
from app.locales import Language, cue, entries
from app.orders import parsing
from app.orders.parsing import says

# The words that the question offers.
_NAMED: dict[str, Condition] = {
    word: name for name in get_args(Condition) for word in entries(name, "wording")
}
_NOT = rf"\b(?:{cue('denies')}|{cue('nothing')}|{cue('neither')}(?: {cue('of_them')})?) (?:\w+ ){{0,3}}?"
_STATE = rf"(?:{cue('faulty')}|{cue('fault')}|{cue('unused')})\b"
_DENIED = re.compile(rf"{_NOT}{_STATE}(?: or \w+)?|\b{cue('is_not')} {_STATE}|\b{_STATE} {cue('is_not')}$")
_NOT_HANDLED = re.compile(rf"{_NOT}{cue('handled')}\b")
_FAULTY = re.compile(rf"\b(?:{cue('faulty')}|{cue('does_not_work')})\b")
_BROKEN_SEAL = re.compile(rf"\b{cue('seal')} (?:\w+ )?{cue('broken')}\b")
_THAT_ONE = re.compile(rf"\b{cue('before_no_count')} (?:\w+ )?1\b")
_NO_COUNT = re.compile(
    rf"\b{cue('of_the')} \d+"
    rf"|\b\d+ (?:{cue('period', 'numbers')}|{cue('times', 'numbers')}|{cue('occasions')})"
)
_BARE_WORDS = 5


def condition_in(clauses: Sequence[str], classifier: Classifier, was_asked: bool) -> Condition | None:
    """What it is not says nothing of what it is."""
    kept = [_BROKEN_SEAL.sub("opened", _DENIED.sub("", clause)).strip() for clause in clauses]
    last = max((n for n, clause in enumerate(clauses) if says("corrects", clause)), default=0)
    for said in ([c for c in kept[start:] if c] for start in dict.fromkeys([last, 0])):
        plain = in_so_many_words(said)
        # "Used twice, and now it rattles" tells of a fault in other words.
        read = _classified(said, classifier, was_asked) if said and plain in (None, "used") else None
        if condition := read if read == "faulty" else plain or read:
            return condition
    return None


def in_so_many_words(clauses: Sequence[str]) -> Condition | None:
    """A fault comes first, since a faulty product has mostly been used too."""
    if any(_NAMED.get(clause) == "faulty" or _FAULTY.search(clause) for clause in clauses):
        return "faulty"
    if any(says("used", _NOT_HANDLED.sub("", clause)) and not says("unused", clause) for clause in clauses):
        return "used"
    if any(says("unused", clause) or _NOT_HANDLED.search(clause) for clause in clauses):
        return "unused"
    return next((_NAMED[clause] for clause in clauses if clause in _NAMED), None)


def denies_a_condition(text: str) -> bool:
    return _DENIED.search(text) is not None


def _classified(clauses: Sequence[str], classifier: Classifier, was_asked: bool) -> Condition | None:
    needed = thresholds.SLOT_IN_REPLY if was_asked else thresholds.SLOT_UNASKED
    whole, alone = classifier.classify(" ".join(clauses)), [*map(classifier.classify, clauses)]
    # The rest of a request dilutes the clause that says it.
    label = max(whole, key=whole.__getitem__)
    is_said = label != "unstated" and max(shares[label] for shares in (whole, *alone)) >= needed
    return cast(Condition, label) if is_said else None


def count_in(clause: str, language: Language, product_words: Sequence[str], was_asked: bool) -> int | None:
    """Not how many were bought, or how often it was used."""
    if says("bought", clause) or re.search(
        rf"\b{cue('denies')} (?:\w+ ){{0,4}}\b{cue('all', 'numbers')}", clause
    ):
        return None
    spelt = re.sub(rf"\b{cue('one', 'numbers')}\b", "1", clause)
    text = alpha2digit(spelt, language, 0)
    text = _NO_COUNT.sub("", text if was_asked and says("only", text) else _THAT_ONE.sub("", text))
    text = re.sub(rf"\b{cue('rules_out')} (?:\w+ )?\d+", "", text)
    if len(set(re.findall(r"(?<![\w-])\d{1,3}\b", text))) > 1:
        return None  # Which of them goes back is for the customer to say.
    followers = "|".join([*map(re.escape, product_words), cue("after_a_count")])
    counts = re.findall(rf"(?<![\w-])(\d{{1,3}}) ?x? (?:\w+ )?(?:{followers})\b", text)
    counts = counts or re.findall(rf"\b{cue('only')} (\d{{1,3}})\b", text)
    if not counts and (was_asked or len(text.split()) <= _BARE_WORDS or says("returning", text)):
        counts = re.findall(r"(?<![\w-])x?(\d{1,3})\b", text)
    if counts:
        return int(counts[0]) or None
    if says("another", clause):
        return 1
    wants_all = re.search(rf"(?<!its )(?<!thats )(?<!at )\b{cue('all', 'numbers')}\b", clause)
    return ALL if wants_all else None


def is_opened_in(clauses: Sequence[str], was_asked: bool) -> bool | None:
    last = max((n for n, clause in enumerate(clauses) if says("corrects", clause)), default=0)
    clauses = clauses[last:] if was_asked else clauses
    # The parcel may be open and the seal whole. Otherwise an opening wins: "it was sealed, but I opened it".
    for said in ([clause for clause in clauses if says("seal", clause)], clauses):
        if opened := {one for one in map(parsing.says_opened, said) if one is not None}:
            return True in opened
    reply = (
        parsing.YES_OR_NO.match(clauses[0])
        if was_asked and clauses and not says("corrects", clauses[0])
        else None
    )
    return not reply[1] if reply else None
