"""Holds every reader to one rule: what a person sees in a file is in its passages, or in a warning."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

_WORD = re.compile(r"[^\W_]+")
_SHOWN, _SHOWN_CHARACTERS, _MAX_SEARCHES = 5, 80, 2000

# Where it stands, such as "page 3", and a line or cell of text.
VisibleText = tuple[str, str]


def losses(visible: Sequence[VisibleText], kept: Iterable[str]) -> list[str]:
    """`kept` also holds what is left out by design, such as page numbers and menus."""
    lost = list(dict.fromkeys(_lost(visible, _words(" ".join(kept)))))
    warnings = [
        f"this text{f' ({place})' if place else ''} was left out: “{_shortened(text)}”"
        for place, text in lost[:_SHOWN]
    ]
    return warnings + [f"so were {len(lost) - _SHOWN:,} more lines"] * (len(lost) > _SHOWN)


def _lost(visible: Sequence[VisibleText], kept: list[str]) -> Iterator[VisibleText]:
    pieces = [_words(text) for _, text in visible]
    counts, run_together = Counter(kept), "".join(kept)
    short = Counter(word for words in pieces for word in words) - counts
    # A word may have been split or joined, by a hyphen, a tag or raised cents.
    searches = _MAX_SEARCHES
    for piece, words in zip(visible, pieces, strict=True):
        missing = [word for word in words if not counts[word]]
        # Its words may all stand elsewhere too, but then not often enough.
        suspects = missing or (["".join(words)] if len(words) > 2 and all(short[w] for w in words) else [])
        searches -= len(suspects)
        if suspects and (searches < 0 or any(word not in run_together for word in suspects)):
            yield piece


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _shortened(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text[: 4 * _SHOWN_CHARACTERS].split())))
    return line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS].rstrip()}…"
