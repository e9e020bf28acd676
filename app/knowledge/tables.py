"""A grid of cells as a person reads it: where one table ends, and which rows name its columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby, pairwise, product
from typing import TypeVar

from app.knowledge.ticks import is_a_tick
from app.locales import cue, entries

T = TypeVar("T")
Row = Sequence[str]

_MAX_SPAN, _HEADER_ROWS, _SAMPLE = 200, 3, 8
_MONEY = re.compile(r"[€£$] ?\d[\d.,]*|\d[\d.,]* ?[€£$]|free|gratis", re.I)
_FIGURE = re.compile(r"(?!(19|20)\d\d$)\d[\d.,]*")
_STARTS_WITH_A_FIGURE = re.compile(r"[€£$+-]? ?[.,]?\d")
_UNITS = "|".join(pattern for units in entries("units", "numbers") for pattern in units.values())
_UNIT = re.compile(rf"[(\[].*[)\]]|(?:\D*[ /])?(?:{_UNITS}|(?-i:[A-Z]{{3}}))(?:[ /,].*)?", re.I)
_NO_SUBJECT = re.compile(rf"\W*{cue('unit_column', 'files')}?\W*|\(.*\)", re.I)
_FIELD_LABEL = re.compile(cue("field_label", "files"), re.I)


def spread(rows: Sequence[Iterable[tuple[T, str, str]]], empty: T) -> list[list[T]]:
    """From cells with their rowspan and colspan. A merged one is repeated, so that each row stands alone."""
    cells: dict[tuple[int, int], T] = {}
    for down, row in enumerate(rows):
        for value, *spans in row:
            across = next(column for column in count() if (down, column) not in cells)
            sizes = (min(max(int(span), 1), _MAX_SPAN) if span.isdecimal() else 1 for span in spans)
            for below, beside in product(*map(range, sizes)):
                cells[down + below, across + beside] = value
    width = 1 + max((column for _, column in cells), default=0)
    return [[cells.get((down, across), empty) for across in range(width)] for down in range(len(rows))]


def side_by_side(rows: Sequence[Row]) -> Iterator[list[list[str]]]:
    """Each table of the grid, with rows of one length."""
    width = max(map(len, rows), default=0)
    grid = [[*(cell.strip() for cell in row), *[""] * (width - len(row))] for row in rows]
    if edge := _second_table(grid):
        yield [row[:edge] for row in grid]
        yield from side_by_side([row[edge:] for row in grid])
        return
    # Two tables may stand under or over one that is as wide as both.
    bands = [[*band] for is_filled, band in groupby(grid, any) if is_filled]
    if len(bands) > 1 and any(
        _second_table(band) and not re.search(r"\d{2}", "".join(band[0])) for band in bands
    ):
        for band in bands:
            yield from side_by_side(band)
    else:
        yield grid


def _second_table(grid: Sequence[Row]) -> int | None:
    """The column at which it starts. An empty column alone may only be spacing."""
    columns = [[n for n, cell in enumerate(column) if cell] for column in zip(*grid, strict=True)]
    used = [position for position, filled in enumerate(columns) if len(filled) > 1]
    header = next((row for row in grid if sum(map(bool, row)) > 3), None)
    for before, edge in pairwise(used[1:-1]):
        if edge > before + 1:
            subjects = [grid[n][edge] for n in columns[edge][1:]]
            has_subjects = sum(not _is_a_value(cell) for cell in subjects) > len(subjects) / 2
            left, right = (
                {n for c in used if (c >= edge) == is_right for n in columns[c]} for is_right in (False, True)
            )
            if has_subjects or max(left) != max(right):
                return edge
        elif header and header[edge] and header[used[0] : edge] == header[edge : 2 * edge - used[0]]:
            return edge if len(set(header[used[0] : edge])) > 1 else None
    return None


def joined_header(rows: Sequence[Row]) -> tuple[list[str], int]:
    """The columns' names, and how many rows they take. Express over Price becomes Express Price."""
    names, depth = list(rows[0]), 1
    while depth < min(_HEADER_ROWS + 1, len(rows) - 1):
        upper, lower, below = rows[depth - 1], rows[depth], rows[depth + 1 : depth + _SAMPLE]
        if _is_a_lower_level(upper, lower, below[0]):
            for n in range(2, len(names)):
                names[n] = names[n] or (names[n - 1] if lower[n] and lower[n - 1] else "")
            names = [" ".join(dict.fromkeys(filter(None, pair))) for pair in zip(names, lower, strict=True)]
        elif _gives_units(lower, below):
            units = ["", *(unit.strip("()[] -–") for unit in lower[1:])]
            names = [
                f"{a} ({unit})" if a and unit else a or unit for a, unit in zip(names, units, strict=True)
            ]
        else:
            break
        depth += 1
    return names, depth


def _is_a_lower_level(upper: Row, lower: Row, below: Row) -> bool:
    spans = any(
        upper[n] and upper[n + 1] in ("", upper[n]) and lower[n] != lower[n + 1] and lower[n] and lower[n + 1]
        for n in range(1, len(upper) - 1)
    )
    if not spans or any(_MONEY.fullmatch(cell) or is_a_tick(cell) for cell in lower):
        return False
    if lower[0] in ("", upper[0]):
        return True
    return not upper[0] and (len(set(lower)) < len(lower) or not _holds_values(lower, below))


def _gives_units(row: Row, below: Sequence[Row]) -> bool:
    over_figures = [
        cell for n, cell in enumerate(row) if n and cell and any(_FIGURE.fullmatch(r[n]) for r in below)
    ]
    if any(map(_STARTS_WITH_A_FIGURE.match, row[1:])):
        return False
    if _NO_SUBJECT.fullmatch(row[0]):
        return any(row[1:]) and any(_STARTS_WITH_A_FIGURE.match(cell) for one in below for cell in one[1:])
    return len(over_figures) > 1 and all(map(_UNIT.fullmatch, over_figures))


def opens_with_a_header(rows: Sequence[Row]) -> bool:
    """Some tables have none, and their first values must not be taken for one."""
    first, *below = rows[:_SAMPLE]
    if labelled_values(first) or _holds_values(first, below[0] if below else []):
        return False
    if len(first) != 2 or all(_is_a_value(row[1]) for row in below):
        return True
    is_a_record = sum(bool(_FIELD_LABEL.fullmatch(row[0])) for row in below) >= len(below) / 2
    # A record's header is such as Feature and Detail, and its first row such as Carrier and Blue Van.
    is_a_name = " " in first[1] and first[1].istitle()
    return not (is_a_record and (is_a_name or _FIELD_LABEL.fullmatch(first[0])))


def labelled_values(row: Row) -> list[str]:
    """Of a row such as "Carrier:" and "Blue Van", or two such pairs. Otherwise none."""
    cells = [cell for cell in row if cell]
    labels, values = cells[::2], cells[1::2]
    if len(labels) != len(values) or any(value.endswith(":") for value in values):
        return []
    is_labelled = all(label.endswith(":") for label in labels)
    return [f"{label} {value}" for label, value in zip(labels, values, strict=True)] if is_labelled else []


def _holds_values(cells: Row, below: Row) -> bool:
    if any(map(is_a_tick, cells)):
        return True
    if len(cells) == 2:
        return bool(cells[0] and (_is_a_value(cells[1]) or re.search(r"@|://|www\.|\d\d:\d\d", cells[1])))
    are_sizes = all(map(_FIGURE.fullmatch, cells[1:]))
    return not are_sizes and any(
        kind.fullmatch(cell) and kind.fullmatch(under)
        for cell, under in zip(cells[1:], below[1:], strict=False)
        for kind in (_MONEY, _FIGURE)
    )


def _is_a_value(cell: str) -> bool:
    return bool(_FIGURE.match(cell.lstrip("€£$+ ")) or _MONEY.fullmatch(cell))
