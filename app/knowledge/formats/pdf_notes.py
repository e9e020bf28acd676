"""Puts a footnote where its mark stands, since it is so often the exception to that sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace

from app.knowledge.formats.pdf_layout import Grid, Line
from app.knowledge.formats.small_print import NOTE_MARK


def with_notes_in_place(page: Sequence[Line | Grid]) -> list[Line | Grid]:
    parts = list(page)
    for note in [part for part in page if isinstance(part, Line)]:
        if not (mark := NOTE_MARK.match(note.text)) or note not in parts:
            continue
        lines = [note]
        for below in parts[parts.index(note) + 1 :]:
            if not (isinstance(below, Line) and _goes_on(lines[-1], below)):
                break
            lines.append(below)
        text = " ".join(line.text for line in lines)[mark.end() :].strip()
        # After a word or a price, and not between two figures.
        place = re.compile(rf"(?<=[^\s*†‡]) ?{re.escape(mark[0])}(?![*†‡\w]| \d)")
        others = [part for part in parts if part not in lines]
        noted = [_noted(part, place, text, note) for part in others]
        if text and noted != others:
            parts = noted
    return parts


def _goes_on(above: Line, below: Line) -> bool:
    is_next = below.is_level_with(above) or 0 < below.top - above.top < 1.6 * above.size
    is_alike = abs(below.size - above.size) < 0.5 or bool(NOTE_MARK.fullmatch(above.text))
    return is_next and is_alike and not NOTE_MARK.match(below.text)


def _noted(part: Line | Grid, place: re.Pattern[str], text: str, note: Line) -> Line | Grid:
    def put(own: str) -> str:
        # Inside the sentence, so that the two are quoted together.
        moved = re.sub(rf"([.!])({place.pattern})", r"\2\1", own)
        return place.sub(lambda _: f" ({text.rstrip('.')})", moved)

    if isinstance(part, Grid):
        return replace(part, rows=[[*map(put, row)] for row in part.rows])
    return replace(part, text=put(part.text)) if part.top < note.top else part
