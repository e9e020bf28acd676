"""Sentence boundaries, for documents and messages alike."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

# Hard-wrapped prose breaks anywhere, but never leaves a line this short.
_SHORT_LINE = 50
_STRETCH = 2000
# The splitter takes abbreviations that it does not know for full stops: "approx. 5 days".
_ABBREVIATION = re.compile(r"(?<!\w)[^\W\d_]{1,6}\.$")
_CARRIES_ON = re.compile(r"[a-zß-ÿ\d€£$]")
_INSIDE_A_WORD = re.compile(r"[a-z=-]")


def split_sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for line in _unwrapped(text):
        for before, segment in pairwise(["", *filter(str.strip, _segments(line))]):
            piece = segment.strip()
            if before and (
                piece.startswith("[^")
                or (_ABBREVIATION.search(sentences[-1][-8:]) and _CARRIES_ON.match(piece))
            ):
                sentences[-1] += f" {piece}"
            elif before.endswith(("!", "?")) and _INSIDE_A_WORD.match(segment):
                sentences[-1] += piece
            else:
                sentences.append(piece)
    return sentences


def _segments(line: str) -> Iterator[str]:
    """A stretch at a time, since the splitter's time grows with the square of a run of quotation marks."""
    start = searched = 0
    while searched < len(line):
        stretch, position = line[searched : searched + _STRETCH], searched
        for piece in sentencex.segment("en", stretch)[:-1]:
            position = line.index(piece, position) + len(piece)
            yield line[start:position]
            start = position
        # The last piece may run on, so the next stretch starts with it, or with its second half.
        searched = len(line) if len(stretch) < _STRETCH else max(position, searched + _STRETCH // 2)
    yield line[start:]


def _unwrapped(text: str) -> list[str]:
    lines: list[str] = []
    before = ""
    for line in (" ".join(raw.split()) for raw in text.split("\n")):
        stands_alone = before.endswith((".", "!", "?", ":")) or len(before) < _SHORT_LINE
        if lines and (line[:1].islower() or not stands_alone):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        before = line
    return lines
