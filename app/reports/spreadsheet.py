"""CSV that a spreadsheet opens as text and numbers, never as formulas."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

# A spreadsheet set to another separator starts a new cell after that one too.
_COULD_START_A_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@])")


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_inert(row[column]) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents.


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return _COULD_START_A_FORMULA.sub("'", unicodedata.normalize("NFKC", cell))
