"""Which conversations are a customer's own, and which only mention them."""

import re
from dataclasses import dataclass

from app.storage.personal import Link
from app.storage.store import Records

_SOMEBODY_ELSES = re.compile(
    r"\b(?:his|her|their|su|sus|(?!it|that|here|what|there)\w+['’]s|wife|husband|partner|mum|mom|mother|dad|father"
    r"|son|daughter|sister|brother|friend|colleague|boss|neighbou?r|mujer|marido|pareja|madre|padre"
    r"|hij[oa]|herman[oa]|amig[oa])\b",
    re.I,
)
# What stands before one's own address, in the same sentence.
_OWN = re.compile(
    r"(?:\b(?:my (?:\w+ )?(?:e-?mail|mail|address|account|login)|me (?:at|on|via)|i(?:['’]?m| am| use| used)"
    r"|this is|it['’]?s|it is|i (?:\w+ ){1,3}(?:with|under|as|using)|(?:reply|write|respond)(?: back)? to"
    r"|mi (?:correo|e-?mail|direcci[oó]n|cuenta)|soy|escr[ií]b\w+ a|thanks|regards|gracias|saludos)"
    r"(?:\W+(?!(?:for|to|from|about|\w+ing|para|a|de)\b)\w+){0,3}?|^\W*(?:e-?mail|correo|contact))\W*$",
    re.I,
)
_SENTENCE_END = re.compile(r"[.?!]\s|\n")


@dataclass(frozen=True)
class Conversations:
    own: dict[str, Link]
    # Other people's, or nobody can tell whose.
    mentioning: list[str]


def whole_address(email: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w+-])(?<!\w\.){re.escape(email)}(?![\w-]|\.\w)", re.I)


def conversations_of(records: Records, email: str) -> Conversations:
    own, address = records.personal.owned_by(email), whole_address(email)
    is_claimed = dict.fromkeys(records.personal.giving_for_an_order(email), True)
    for key, role, content in records.personal.messages_holding(email.lower()):
        for match in address.finditer(content):
            is_claimed[key] = is_claimed.get(key, False) or (role == "user" and _is_given_as_own(match))
    for key in is_claimed:
        if is_claimed[key] and key not in own and not records.personal.has_owner(key):
            own[key] = "mention"
    return Conversations(own, [key for key in is_claimed if key not in own])


def _is_given_as_own(address: re.Match[str]) -> bool:
    before = _SENTENCE_END.split(address.string[: address.start()])[-1]
    after = _SENTENCE_END.split(address.string[address.end() :])[0]
    if _SOMEBODY_ELSES.search(before if after.startswith(",") else f"{before} {after}"):
        return False
    if re.search(r"\w", before):
        return bool(_OWN.search(before))
    # One that opens a sentence is as often its subject: "ana@example.com told me about you".
    return not re.match(r" (?!is my|es mi|here)\w", after)
