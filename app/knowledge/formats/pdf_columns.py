"""Columns of prose that were written line by line across the page, put back in reading order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from app.knowledge.formats.pdf_layout import Grid, Line

_LINE_WORDS, _RUNS_ON, _ALTERNATES, _BREAK_EMS = 3.5, 0.3, 0.6, 3.5


def in_reading_order(parts: Sequence[Line | Grid]) -> Iterator[Line | Grid]:
    for are_lines, group in groupby(parts, lambda part: isinstance(part, Line)):
        run = list(group)
        yield from _by_column([part for part in run if isinstance(part, Line)]) if are_lines else run


def _by_column(lines: Sequence[Line]) -> Iterator[Line]:
    starts = Counter(
        round(b.left) for a, b in pairwise(lines) if a.right < b.left and abs(a.top - b.top) < a.size
    )
    if (gutter := min((left for left, count in starts.items() if count > 1), default=None)) is None:
        yield from lines
        return
    for stretch in _stretches(lines, gutter - 3):
        left = [line for line in stretch if line.left < gutter - 3]
        right = [line for line in stretch if line.left >= gutter - 3]
        # A table's writer finishes one cell, however it wraps, before the next.
        switches = sum((a.left < gutter - 3) != (b.left < gutter - 3) for a, b in pairwise(stretch))
        alternates = switches >= _ALTERNATES * 2 * min(len(left), len(right))
        if alternates and _is_prose(left) and _is_prose(further := list(_by_column(right))):
            yield from (*left, *further)
        else:
            yield from stretch


def _stretches(lines: Sequence[Line], gutter: float) -> Iterator[list[Line]]:
    """A line that crosses the gutter, or a gap across the page, ends the columns."""
    stretch: list[Line] = []
    for line in lines:
        crosses = line.left < gutter < line.right
        if stretch and (
            crosses or line.top - max(one.bottom for one in stretch[-4:]) > _BREAK_EMS * line.size
        ):
            yield stretch
            stretch = []
        if crosses:
            yield [line]
        else:
            stretch.append(line)
    yield stretch


def _is_prose(column: Sequence[Line]) -> bool:
    if len(column) < 2 or sum(len(line.text.split()) for line in column) < _LINE_WORDS * len(column):
        return False
    runs_on = sum(
        bool(re.search(r"[\w,-]$", above.text)) and (below.text[0].islower() or below.text[0].isdigit())
        for above, below in pairwise(column)
    )
    return runs_on >= _RUNS_ON * (len(column) - 1) and any(
        re.search(r"\w[.?!]( |$)", one.text) for one in column
    )
