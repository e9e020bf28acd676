"""Finds a marking such as "Internal" or "Staff only" in a page's header, or at its top."""

import re
from collections.abc import Iterable

from app.locales import cue

_INTERNAL, _STAFF_ONLY, _KIND = (
    cue(name, "files") for name in ("internal", "staff_only", "kind_of_document")
)
_MARKING = re.compile(rf"(?:{_KIND} )*(?:{_STAFF_ONLY}|{_INTERNAL})(?: {_KIND})*", re.I)
_SAYS_SO = re.compile(rf"\b{_KIND} (?:\w+ ){{1,2}}({_STAFF_ONLY}|{_INTERNAL}(?=\W*$))", re.I)
_IN_CAPITALS = re.compile(rf"(?:^|(?<=[a-z] ))(?=[^a-z]{{8}})(?i:{_STAFF_ONLY}|{_INTERNAL})(?=$| [A-Z][a-z])")
_SEPARATOR = re.compile(r"([|–—·•:;,.!/()\[\]]| - | {2,}|\t)")
_CLASSIFICATION = re.compile(rf"\b{cue('classification', 'files')}$", re.I)
_MAX_CHARACTERS = 300


def find_marking(lines: Iterable[str]) -> str | None:
    """The word alone is not enough: a phone has internal memory, and a car park may be staff only."""
    for line in (line[:_MAX_CHARACTERS].strip() for line in lines):
        if found := _SAYS_SO.search(line):
            return found[1]
        parts = [re.sub(r"^[\W_]+|[\W_]+$", "", part) or part for part in _SEPARATOR.split(line)]
        for position in range(0, len(parts), 2):
            part, is_a_value = parts[position], position and parts[position - 1] in (":", ",")
            is_a_plain_word = len(part.split()) == 1 and not part.isupper()
            if is_a_value and is_a_plain_word and not _CLASSIFICATION.search(parts[position - 2]):
                continue
            if found := _MARKING.fullmatch(part) or _IN_CAPITALS.search(part):
                return found[0]
    return None
