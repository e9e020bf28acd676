"""Which conversations are a customer's own, and which only mention them."""

import re
from dataclasses import dataclass

from app.locales import cue
from app.storage.personal import Link
from app.storage.store import Records

_SOMEBODY_ELSES = re.compile(rf"\b(?:{cue('somebody_elses')}|{cue('relative')})\b", re.I)
_REFUSED = re.compile(r"\b(?:don['’]?t|not|never|no) (?:\w+ ){0,2}$", re.I)
# What stands before one's own address, in the same sentence.
_OWN = re.compile(
    rf"(?:\b{cue('before_own_email')}(?:\W+(?!{cue('leads_to_another')}\b)\w+){{0,3}}?|^\W*{cue('email')})\W*$",
    re.I,
)
_SENTENCE_END = re.compile(r"[.?!]\s|\n")


@dataclass(frozen=True)
class CustomerConversations:
    own: dict[str, Link]
    # Other people's, or nobody can tell whose.
    mentioning: list[str]


def whole_address(email: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w+-])(?<!\w\.){re.escape(email)}(?![\w-]|\.\w)", re.I)


def conversations_of(records: Records, email: str) -> CustomerConversations:
    own, address = records.personal.owned_by(email), whole_address(email)
    claimed, disowned = set(records.personal.giving_for_an_order(email)), set[str]()
    mentioning = dict.fromkeys(claimed)
    for key, role, content in records.personal.messages_holding(email.lower()):
        for match in address.finditer(content):
            mentioning[key] = None
            before = _SENTENCE_END.split(content[: match.start()])[-1]
            after = _SENTENCE_END.split(content[match.end() :])[0]
            if role == "user" and _is_somebody_elses(before, after):
                disowned.add(key)
            elif role == "user" and _is_given_as_own(before, after):
                claimed.add(key)
    for key in claimed - disowned - own.keys():
        if not records.personal.has_owner(key):
            own[key] = "mention"
    return CustomerConversations(own, [key for key in mentioning if key not in own])


def _is_somebody_elses(before: str, after: str) -> bool:
    """From the words before and after an address, in its sentence."""
    about_it = after if not after.startswith(",") or re.match(rf", {cue('who')}\b", after) else ""
    return bool(_SOMEBODY_ELSES.search(f"{before} {about_it}") or _REFUSED.search(before))


def _is_given_as_own(before: str, after: str) -> bool:
    if re.search(r"\w", before):
        return bool(_OWN.search(before))
    # One that opens a sentence is as often its subject: "ana@example.com told me about you".
    return not re.match(rf" (?!{cue('after_own_email')})\w", after)
