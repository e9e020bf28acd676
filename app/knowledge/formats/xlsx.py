"""Excel workbooks, as they look on screen: no hidden sheets, rows or columns, and no comments."""

import io
import re
import zipfile
from collections import defaultdict
from typing import Any

from lxml import etree
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader

from app.knowledge.document import UnreadableDocument
from app.knowledge.formats.archive import open_archive, read_xml
from app.knowledge.formats.number_format import shown
from app.knowledge.formats.outline import MERGED_ROW, Converted, Outline
from app.knowledge.formats.sheets import write_sheet
from app.knowledge.ticks import CROSS, TICK, in_symbol_font

_UNNAMED = re.compile(r"(sheet|hoja|tabelle|feuil) ?\d*", re.I)
_HYPERLINK = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*(?:[,;]\s*"([^"]*)"\s*)?[,;)]', re.I)
_MARGINS = ("oddHeader", "oddFooter", "firstHeader", "firstFooter")
_MAX_MERGED_CELLS = 20_000

# By its cell: the formula, and the result that was saved with it.
Formulas = dict[str, tuple[str, str | None]]


def read_xlsx(content: bytes) -> Converted:
    archive, outline = open_archive(content), Outline()
    reader = ExcelReader(io.BytesIO(content), data_only=True, keep_links=False, rich_text=True)
    reader.read()
    parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    sheets = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
    formulas = {sheet.title: _formulas(archive, parts[sheet.title]) for sheet in sheets}
    # A program that cannot calculate saves a 0 for every result, and asks Excel to work them out.
    are_placeholders = bool(
        re.search(rb'fullCalcOnLoad="(1|true)"', archive.read(reader.parser.workbook_part_name))
    )
    are_placeholders &= all(
        saved in (None, "", "0") for found in formulas.values() for _, saved in found.values()
    )
    for sheet in sheets:
        if len(sheets) > 1 or not _UNNAMED.fullmatch(sheet.title):
            outline.heading(2, sheet.title)
        margins = (
            getattr(getattr(sheet, m), side).text for m in _MARGINS for side in ("left", "center", "right")
        )
        outline.margins += [re.sub(r'&(?:"[^"]*"|\d+|[A-Z])', "", text) for text in margins if text]
        outline.margins += [sheet.title] if len(sheets) == 1 or " " in sheet.title else []
        cells = _visible_cells(sheet)
        for cell in cells:
            _put_result(cell, formulas[sheet.title], are_placeholders)
        texts = {(cell.row, cell.column): text for cell in cells if (text := _text(cell, outline))}
        write_sheet(_rows(sheet, texts), outline, f"sheet {sheet.title}", _has_header(sheet, texts))
    return outline.finish()


def _formulas(archive: zipfile.ZipFile, part: str) -> Formulas:
    if not re.search(rb"[<:]f[ >/]", archive.read(part)):
        return {}
    formulas: Formulas = {}
    for formula in read_xml(archive, part).iter("{*}f"):
        cell: etree._Element = formula.getparent()
        if cell.get("r"):
            saved = cell.findtext("{*}v")
            # Only a formula that gives text can have an empty result.
            is_empty_text = saved == "" and cell.get("t") == "str" and '""' in (formula.text or '""')
            formulas[cell.get("r")] = formula.text or "", saved if saved or is_empty_text else None
    return formulas


def _visible_cells(sheet: Any) -> list[Any]:
    hidden_columns = {
        column
        for group in sheet.column_dimensions.values()
        if group.hidden
        for column in range(group.min, group.max + 1)
    }
    hidden_rows = _hidden_rows(sheet)
    # Only the cells that exist: one stray format can stretch a sheet to a million rows.
    return [
        c
        for (row, column), c in sheet._cells.items()
        if row not in hidden_rows and column not in hidden_columns
    ]


def _hidden_rows(sheet: Any) -> set[int]:
    # A filter that was left on hides rows by accident.
    filters = [sheet.auto_filter, *(table.autoFilter for table in sheet.tables.values())]
    if any(one and one.filterColumn for one in filters):
        return set()
    return {number for number, row in sheet.row_dimensions.items() if row.hidden}


def _put_result(cell: Any, formulas: Formulas, are_placeholders: bool) -> None:
    if not formulas or cell.coordinate not in formulas:
        return
    formula, saved = formulas[cell.coordinate]
    if link := _HYPERLINK.match(formula):
        cell.value = cell.value or link[2] or link[1]
        cell.hyperlink = link[1]
    elif saved is None or (are_placeholders and saved == "0"):
        raise UnreadableDocument(
            f"the formula in {cell.coordinate} has no saved result; open the file and save it again"
        )


def _text(cell: Any, outline: Outline) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e" or (_is_white(cell.font) and not (cell.fill.fill_type or cell.parent.tables)):
        cause = f"shows the error {value}" if cell.data_type == "e" else "is white on white"
        outline.warnings.append(f"cell {cell.coordinate} of {cell.parent.title} {cause}, and was left out")
        return ""
    if isinstance(value, CellRichText):
        runs = ((run.text, run.font) if isinstance(run, TextBlock) else (run, cell.font) for run in value)
        text = "".join(text for text, font in runs if not font.strike)
    elif cell.font.strike:
        return ""
    elif isinstance(value, bool):
        text = TICK if value else CROSS
    else:
        text = in_symbol_font(shown(value, cell.number_format), cell.font.name or "")
    return outline.linked(text, cell.hyperlink.target) if cell.hyperlink and cell.hyperlink.target else text


def _is_white(font: Any) -> bool:
    color = font.color
    if color is None:
        return False
    return bool(
        color.value == 0 and not color.tint if color.type == "theme" else str(color.value)[2:] == "FFFFFF"
    )


def _has_header(sheet: Any, texts: dict[tuple[int, int], str]) -> bool | None:
    """Not if labels in bold run down the side, beside plain values."""
    if len(columns := sorted({column for _, column in texts})) != 2:
        return None
    pairs = [row for row, column in texts if column == columns[1] and (row, columns[0]) in texts]
    weights = {tuple(bool(sheet.cell(row, column).font.b) for column in columns) for row in pairs}
    return False if weights == {(True, False)} else None


def _rows(sheet: Any, texts: dict[tuple[int, int], str]) -> list[list[str]]:
    """With one empty row or column wherever there are any."""
    by_row: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), text in texts.items():
        by_row[row][column] = text
    visible = {(cell.row, cell.column) for cell in _visible_cells(sheet)}
    for merged in sheet.merged_cells.ranges:
        corner, size = texts.get((merged.min_row, merged.min_col)), merged.size
        if not corner or size["rows"] * size["columns"] > _MAX_MERGED_CELLS:
            continue
        is_alone = len(by_row[merged.min_row]) == 1 and size["columns"] > 1
        if is_alone and merged.min_col <= min(by_row.get(merged.max_row + 1) or [merged.min_col]):
            by_row[merged.min_row][merged.min_col] += MERGED_ROW
        else:
            for row, column in visible.intersection(merged.cells):
                by_row[row][column] = corner
    used = {column for row in by_row.values() for column in row}
    hidden = {group.min for group in sheet.column_dimensions.values() if group.hidden}
    columns = sorted(used | {n + 1 for n in used if n < max(used)} - hidden)
    rows: list[list[str]] = []
    skipped = _hidden_rows(sheet)
    for number in sorted(by_row):
        rows += [] if number - 1 in by_row or number - 1 in skipped else [[]]
        rows.append([by_row[number].get(column, "") for column in columns])
    return rows
