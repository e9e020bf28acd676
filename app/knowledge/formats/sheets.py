"""A spreadsheet's cells, as questions and answers or as tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from app.knowledge.document import UnreadableDocument
from app.knowledge.formats.outline import MERGED_ROW, Outline, one_line, unmarked
from app.knowledge.tables import joined_header, labelled_values, side_by_side
from app.locales import cue

Row = Sequence[str]

MAX_ROWS = 50_000
_NOTES_AT_THE_TOP = 3
_QUESTION = re.compile(cue("question_column", "files"), re.I)
_ANSWER = re.compile(cue("answer_column", "files"), re.I)
_AUDIENCE = re.compile(cue("audience_column", "files"), re.I)
_FOR_STAFF = re.compile(cue("for_staff", "files"), re.I)
_STATUS = re.compile(cue("status_column", "files"), re.I)
_NOT_LIVE = re.compile(cue("not_live", "files"), re.I)
_GROUPING = re.compile(cue("grouping_column", "files"), re.I)
_AMOUNT = re.compile(r"[€£$+-]? ?\d[\d.,]* ?[€£$%]?")


@dataclass
class _Table:
    notes: list[str] = field(default_factory=list)
    header: Row = ()
    rows: list[Row] = field(default_factory=list)
    is_continued: bool = False


def write_sheet(
    rows: Sequence[Row], outline: Outline, place: str = "", has_header: bool | None = None
) -> None:
    if len(rows) > MAX_ROWS:
        raise UnreadableDocument(f"a sheet has over {MAX_ROWS:,} rows")
    outline.visible += [(place, cell) for row in rows for cell in dict.fromkeys(row) if cell]
    for table in (table for grid in side_by_side(rows) for table in _tables(grid)):
        for note in table.notes:
            outline.paragraph(note, is_bold=len(table.notes) == 1 or note is table.notes[0])
        outline.margins += table.notes[:_NOTES_AT_THE_TOP]
        names = [one_line(unmarked(name)).rstrip(":") for name in table.header]
        kept = _for_customers(names, table.rows, outline)
        if columns := _question_and_answer(names, kept):
            is_headless = names[columns[0]].endswith("?")
            _write_questions([table.header, *kept] if is_headless else kept, *columns, names, outline)
        elif table.header:
            outline.table([table.header, *kept], has_header)


def _tables(grid: Sequence[Row]) -> Iterator[_Table]:
    """Lone cells above a header are its title. Further down, they start a section or another table."""
    widest = max((len(_filled(row)) for row in grid), default=0)
    table, follows_gap = _Table(), False
    for position, row in enumerate(grid):
        filled = _filled(row) if not table.header else [cell for cell in row if cell]
        is_note = len(filled) == 1 and (follows_gap or not table.header or widest == 1)
        if not filled or row == table.header:
            pass
        elif not table.header and not row[0] and joined_header(grid[position : position + 4])[1] > 1:
            table.header = row
        elif is_note or (not table.header and _is_a_remark(row, widest, grid[position + 1 : position + 4])):
            if table.rows:
                yield table
                table = _Table(header=table.header, is_continued=True)
            table.notes.append(" ".join(filled) if filled[0].endswith(":") else ": ".join(filled))
        elif not table.header or (table.notes and not table.rows and _follows_a_title(row, table)):
            table.header, table.is_continued = row, False
        elif table.rows and _starts_another(row, table, follows_gap):
            yield table
            table = _Table(header=row)
        else:
            table.rows.append(row)
        follows_gap = not filled
    yield table


def _filled(row: Row) -> list[str]:
    """A title that an export has repeated across the sheet counts once."""
    filled = [cell for cell in row if cell]
    return filled[:1] if len(set(filled)) == 1 and not _AMOUNT.fullmatch(filled[0]) else filled


def _is_a_remark(row: Row, widest: int, below: Sequence[Row]) -> bool:
    """Such as "Updated" beside a date, or a title that a comma has cut in two."""
    filled = _filled(row)
    if len(filled) != 2 or _QUESTION.fullmatch(filled[0].rstrip(":")):
        return False
    following = next(filter(None, map(_filled, below)), [])
    has_names_below = len(following) > 1 and not re.search(r"\d", "".join(following))
    is_apart = has_names_below and (len(following) > 2 or bool(re.search(r"\d", filled[1])))
    is_set_off = widest > 2 and not any(below[0] if below else [])
    return is_apart or is_set_off or bool(labelled_values(filled)) or bool(_AUDIENCE.fullmatch(filled[0]))


def _follows_a_title(row: Row, table: _Table) -> bool:
    """Whether it is a new header, in place of the one that was carried over from the table above."""
    if not table.is_continued:
        return False
    header = table.header
    has_other_columns = [*map(bool, row)] != [*map(bool, header)]
    shares_a_name = bool({cell.casefold() for cell in row if cell} & {name.casefold() for name in header})
    return (has_other_columns or shares_a_name) and not any(re.search(r"[\d?]", cell) for cell in row)


def _starts_another(row: Row, table: _Table, follows_gap: bool) -> bool:
    """Words alone, which repeat a column's name or stand where there have been only amounts."""
    is_set_apart = follows_gap and not row[0] and not any(map(_AMOUNT.search, (cell[:2] for cell in row)))
    if is_set_apart and sum(map(bool, row)) > 1 and all(one[0] for one in table.rows[-5:]):
        return True
    if re.search(r"[\d?]", "".join(row)):
        return False
    repeats = sum(
        bool(cell) and cell.casefold() == name.casefold()
        for cell, name in zip(row, table.header, strict=True)
    )
    numeric = [
        n for n, cell in enumerate(row) if cell and all(_AMOUNT.fullmatch(r[n]) for r in table.rows[-5:])
    ]
    is_other_shape = [*map(bool, row)] != [*map(bool, table.header)]
    return bool(repeats) or (follows_gap and len(numeric) + is_other_shape > 1)


def _for_customers(names: Row, rows: Sequence[Row], outline: Outline) -> list[Row]:
    barred = [(n, _FOR_STAFF.search) for n, name in enumerate(names) if _AUDIENCE.fullmatch(name)]
    barred += [(n, _NOT_LIVE.fullmatch) for n, name in enumerate(names) if _STATUS.fullmatch(name)]
    kept = []
    for row in rows:
        if any(matches(row[column]) for column, matches in barred):
            outline.boilerplate += row
        else:
            kept.append(row)
            outline.boilerplate += [row[column] for column, _ in barred]
    outline.boilerplate += names
    return kept


def _question_and_answer(names: Row, rows: Sequence[Row]) -> tuple[int, int] | None:
    named = [
        next((n for n, name in enumerate(names) if pattern.fullmatch(name)), None)
        for pattern in (_QUESTION, _ANSWER)
    ]
    if named[0] is not None and named[1] is not None:
        return named[0], named[1]
    used = [n for n, name in enumerate(names) if name]
    is_asking = len(used) == 2 and sum(row[used[0]].endswith("?") for row in rows) > len(rows) / 2
    return (used[0], used[1]) if is_asking else None


def _write_questions(rows: Sequence[Row], question: int, answer: int, names: Row, outline: Outline) -> None:
    """Under their category. Other columns are left out, since they are so often notes for colleagues."""
    groupings, group = [n for n, name in enumerate(names) if _GROUPING.fullmatch(name)], ""
    for row in rows:
        if section := next((cell for cell in row if MERGED_ROW in cell), None):
            outline.heading(3, section)
        elif row[answer]:
            if (own := ", ".join(row[n] for n in groupings if row[n])) != group:
                outline.heading(3, (group := own) or "General")
            outline.boilerplate += [own, *(cell for cell in row if cell.isdecimal())]
            outline.heading(4, row[question])
            outline.paragraph(row[answer])
