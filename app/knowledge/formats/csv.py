"""Delimited text, as spreadsheets in any country save it."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from app.knowledge.document import UnreadableDocument
from app.knowledge.formats.outline import Converted, Outline
from app.knowledge.formats.sheets import write_sheet
from app.knowledge.text import decode

# Commas come last, because they also stand inside prices and sentences.
_SEPARATORS = "\t;|,"
_ROWS_SAMPLED = 200


def read_csv(content: bytes) -> Converted:
    outline = Outline()
    write_sheet(csv_rows(content), outline)
    return outline.finish()


def csv_rows(content: bytes) -> list[list[str]]:
    text = re.sub(r'\A"?sep=."?(?=\n)', "", decode(content), flags=re.I)
    delimiter = max(_SEPARATORS, key=lambda separator: _regularity(text, separator))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    numbered = [(reader.line_num, row) for row in reader]
    for (before, _), (line, row) in zip([(0, []), *numbered], numbered, strict=False):
        if line == reader.line_num > before + 1 and any(cell.endswith("\n") for cell in row):
            raise UnreadableDocument("a quotation mark is never closed", before + 1)
    _check_widths(numbered)
    return [row for _, row in numbered]


def _regularity(text: str, separator: str) -> int:
    """How many rows it cuts into the same number of cells. csv.Sniffer is misled by a title or a price."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(map(len, islice(csv.reader(io.StringIO(text), delimiter=separator), _ROWS_SAMPLED)))
    return max((rows for width, rows in widths.items() if width > 1), default=0)


def _check_widths(numbered: list[tuple[int, list[str]]]) -> None:
    """An unquoted 4,50 would put every later cell under the wrong name."""
    headers = (
        row for _, row in numbered if sum(map(bool, row)) > 1 and not re.search(r"\d|:$", "".join(row[:2]))
    )
    header = next(headers, None)
    if header is None:
        return None
    start = next(position for position, (_, row) in enumerate(numbered) if row is header)
    following = next((row for _, row in numbered[start + 1 :] if any(row)), [])
    if len(following) > len(header) and not re.search(r"\d", "".join(following)):
        return _check_widths(numbered[start + 1 :])  # That was a title with a comma in it.
    for line, row in numbered[start:]:
        if any(cell.strip() for cell in row[len(header) :]):
            raise UnreadableDocument(
                f"this row has {len(row)} cells under {len(header)} headings; "
                "put quotes around a value that holds the separator",
                line,
            )
    return None
