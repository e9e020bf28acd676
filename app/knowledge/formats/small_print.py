"""Tells a condition at the foot of a page from a running title, an address or a copyright line."""

import re

NOTE_MARK = re.compile(r"\*{1,3}|[†‡]|[⁰¹²³⁴-⁹]+")
_IMPRINT = re.compile(r"©|\(c\) ?\d{4}|copyright|rights reserved|^\S*://\S*(?: \S+)?$", re.I)
_SEPARATED = re.compile(r" [|·•–—-] |  ")


def is_a_statement(text: str, least_words: int = 7) -> bool:
    words = len(text.split())
    if words < 3 or _IMPRINT.search(text):
        return False
    if NOTE_MARK.match(text) or re.search(r"[€£$%]|[a-z]{2}[.!]$", text):
        return True
    return words >= least_words and not _SEPARATED.search(text)
