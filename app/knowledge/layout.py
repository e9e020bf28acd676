"""Sentences, lists and table rows as plain text that a person can read, and the widget can lay out."""

from collections.abc import Sequence
from itertools import groupby

from app.knowledge.document import Sentence, readable

_COLUMN_SEPARATOR = " | "


def laid_out(sentences: Sequence[Sentence]) -> str:
    """A blank line parts paragraphs. A list or table stands right under its lead-in."""
    text = ""
    for _, block in groupby(sentences, lambda sentence: sentence.block):
        runs = ([*run] for _, run in groupby(block, lambda sentence: bool(sentence.cells)))
        lines = (_table(run) if run[0].cells else readable(run) for run in runs)
        text += "\n".join(lines) + "\n\n"
    return text.strip()


def _table(rows: Sequence[Sentence]) -> str:
    columns = [name for name, _ in rows[0].cells]
    if len(rows) == 1 or not any(columns) or any([name for name, _ in row.cells] != columns for row in rows):
        return "\n".join(map(_row, rows))
    lines = [columns, *([value for _, value in row.cells] for row in rows)]
    return "\n".join(_COLUMN_SEPARATOR.join(cell.replace("|", "¦") or "–" for cell in line) for line in lines)


def _row(row: Sentence) -> str:
    """One row alone reads better as its subject, with a list of facts under it."""
    return "\n- ".join(f"{name}: {value}" if name else value for name, value in row.cells if value)
