"""Turns of phrase that settle what the classifiers cannot. They read text as `for_model` leaves it."""

import re

from app.orders.backend import Condition

# The words that the question offers.
CONDITIONS: dict[str, Condition] = {
    "unused": "unused",
    "used": "used",
    "faulty": "faulty",
    "sin usar": "unused",
    "usado": "used",
    "defectuoso": "faulty",
}
OWN = re.compile(
    r"\b(?:my|our|i|ive|me|we|order\w*|parcel|package|purchase|delivery|shipment|track\w*|return\w*)\b"
)
# No tool cancels an order, and the documents say how to.
CANCELS = re.compile(r"^(?!.*(?:return|back|devol)).*\b(?:cancel(?:l?ing|ar|o)?|anul\w+)\b")
WITHDRAWS = re.compile(
    r"(?<!dont )(?<!not )(?<!no )\b(?:(?:cancel\w*|withdraw|forget|anul\w+|retir\w+) (?:\w+ ){0,2}"
    r"(?:return|request|devoluci[oó]n|solicitud)|cancel (?:that|it)$"
    r"|(?:ill|will|rather) keep (?:it|them)|me l[oa] quedo)"
)
ASKS_AFTER = re.compile(
    r"(?=.*\b(?:return|request|devoluci[oó]n|solicitud|it|yet)\b)"
    r".*\b(?:approved|accepted|status|update|news|aprobad[oa])\b"
)
ABOUT_ANY = re.compile(r"\b(?:return|send back|devolver) (?:an?|any|something|items|products|una?)\b")
ASKS_HOW = re.compile(
    r"\b(?:how (?:do|does|can|would|should|to)|where (?:do|can) i|c[oó]mo|d[oó]nde puedo)\b"
)
_NOT = r"\b(?:not|never|no(?! (?:it|its|the|i)\b)|\w+nt|sin) (?:\w+ ){0,2}?"
_WHOLE = r"(?:intact\w*|sealed|unopened|unbroken|precintad[oa])\b"
_UNDONE = r"(?:open(?:ed)?|unsealed|abiert[oa]|abr[ií]r?|desprecint\w+|(?:broken?|removed) the seal)\b"
_SEALED = re.compile(rf"\b{_WHOLE}|{_NOT}(?:{_UNDONE}|broken|roto)")
_OPENED = re.compile(rf"{_NOT}{_WHOLE}|\b{_UNDONE}|\b(?:seals?|precinto) (?:\w+ )?(?:broken|gone|off|roto)")


def says_opened(clause: str) -> bool | None:
    """The match that starts first has any "not" in it."""
    matches = [
        (match.start(), is_opened)
        for is_opened, pattern in ((False, _SEALED), (True, _OPENED))
        if (match := pattern.search(clause))
    ]
    return min(matches)[1] if matches else None
