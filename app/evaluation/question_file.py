"""Reads a file of questions: one a line, or a column of a spreadsheet."""

import re
from pathlib import PurePosixPath

from app.errors import Invalid
from app.knowledge.document import UnreadableDocument
from app.knowledge.formats.csv import csv_rows
from app.knowledge.text import decode
from app.locales import cue

_HEADING = re.compile(rf"(?:\w+ )?{cue('question_column', 'files')}:?", re.I)
_ROWS_ABOVE_A_HEADING = 10


def read_questions(name: str, content: bytes) -> list[str]:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in (".txt", ".csv", ".tsv"):
        raise Invalid(f"{name}: save the questions as .txt, one a line, or as .csv.")
    try:
        lines = [[line] for line in decode(content).split("\n")]
        # In a single column, a comma is only a comma.
        is_bare = suffix == ".txt" or (_heading(lines) and '"' not in "".join(row[0][:1] for row in lines))
        rows = lines if is_bare else csv_rows(content)
    except UnreadableDocument as error:
        raise Invalid(f"{error.about(name)}.") from None
    start, column = _heading(rows) or (-1, 0)
    if start < 0 and any(cell.strip() for row in rows for cell in row[1:]):
        raise Invalid(f"{name} has several columns. Head the one to use “question”.")
    return [row[column] for row in rows[start + 1 :] if len(row) > column and row[column].strip()]


def _heading(rows: list[list[str]]) -> tuple[int, int] | None:
    places = (
        (line, column)
        for line, row in enumerate(rows[:_ROWS_ABOVE_A_HEADING])
        for column, cell in enumerate(row)
        if _HEADING.fullmatch(cell.strip())
    )
    return next(places, None)
