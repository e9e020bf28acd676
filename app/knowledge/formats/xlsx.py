"""Excel workbooks, as they look on screen: no hidden sheets, rows or columns, and no comments."""

import io
import re
from collections import defaultdict
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import openpyxl

from app.knowledge.document import UnreadableDocument
from app.knowledge.formats.archive import open_archive
from app.knowledge.formats.outline import Converted, Outline
from app.knowledge.formats.sheets import write_sheet

_UNNAMED = re.compile(r"(sheet|hoja|tabelle|feuil) ?\d*", re.I)
_FORMAT_PART = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*@].?|(?P<digits>General|[#0][#0,.]*)|(.)'
)
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_xlsx(content: bytes) -> Converted:
    archive = open_archive(content)
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet") and (formula := _UNCALCULATED.search(archive.read(name))):
            raise UnreadableDocument(
                f"the formula in {formula[1].decode()} has no saved result; open the file and save it again"
            )
    outline = Outline()
    workbook = openpyxl.load_workbook(io.BytesIO(content), data_only=True, keep_links=False)
    sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        if len(sheets) > 1 or not _UNNAMED.fullmatch(sheet.title):
            outline.heading(2, sheet.title)
        write_sheet(_visible_rows(sheet), outline)
    return outline.finish()


def _visible_rows(sheet: Any) -> list[list[str]]:
    # Only the cells that exist: one stray format can stretch a sheet to a million rows.
    cells = {place: text for place, cell in sheet._cells.items() if (text := _shown(cell))}
    for merged in sheet.merged_cells.ranges:
        if (corner := cells.get((merged.min_row, merged.min_col))) and merged.size["rows"] < 1000:
            cells |= dict.fromkeys(merged.cells, corner)
    hidden_columns = {
        column
        for group in sheet.column_dimensions.values()
        if group.hidden
        for column in range(group.min, group.max + 1)
    }
    # A filter that was left on hides rows by accident.
    is_filtered = any(
        f and f.filterColumn for f in [sheet.auto_filter, *(t.autoFilter for t in sheet.tables.values())]
    )
    hidden_rows = set() if is_filtered else {n for n, row in sheet.row_dimensions.items() if row.hidden}
    by_row: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), text in cells.items():
        if row not in hidden_rows and column not in hidden_columns:
            by_row[row][column] = text
    columns = sorted({column for row in by_row.values() for column in row})
    rows: list[list[str]] = []
    for number in sorted(by_row):
        rows += [] if number - 1 in by_row or number - 1 in hidden_rows else [[]]
        rows.append([by_row[number].get(column, "") for column in columns])
    return rows


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e" or cell.font.strike:
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return _formatted(value, cell.number_format) if isinstance(value, int | float) else str(value)


def _formatted(value: float, number_format: str) -> str:
    """With the currency, percent sign or unit that only the format holds."""
    parts = list(_FORMAT_PART.finditer(number_format.split(";")[0]))
    number = Decimal(f"{value:.15g}") * (100 if any(part[0] == "%" for part in parts) else 1)
    if sum(bool(part["digits"]) for part in parts) != 1:
        return f"{value:.15g}"
    shown = (
        _digits(number, p["digits"]) if p["digits"] else "".join(filter(None, p.groups())) for p in parts
    )
    return "".join(shown).strip()


def _digits(number: Decimal, pattern: str) -> str:
    if pattern == "General":
        return f"{number:f}"
    whole, _, places = pattern.partition(".")
    text = f"{number.quantize(Decimal(10) ** -len(places), ROUND_HALF_UP):{',' if ',' in whole else ''}f}"
    optional = f"0{{0,{places.count('#')}}}$"
    return re.sub(optional, "", text, count=1).rstrip(".").zfill(whole.count("0"))
