"""One PDF page's characters as lines and table rows, in the order in which they were written."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from app.knowledge.formats.outline import MERGED_ROW, SUPERSCRIPTS

MARKER = re.compile(r"(?:[•◦▪▫■□●○‣⁃·*–\-\uf000-\uf8ff]|o(?=\s*$)|\(?(\d{1,2})[.)]|\(?[a-z]\))(?:\s+|$)")

# Gaps between characters, in ems.
_WORD_GAP, _CELL_GAP, _CELL_GAP_AFTER_A_SPACE = 0.17, 0.22, 1.0
_CELL_LINES = 12
_FIGURE = re.compile(r"[€£$]? ?\d[\d., ]*[€£$%]?")
_CLAUSE_NUMBER = re.compile(r"\d\d?(\.\d\d?)+\.?")

Char = dict[str, Any]


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    is_bold: bool

    def joined(self, other: "Line") -> "Line":
        return replace(
            other if len(other.text) > len(self.text) else self,
            text=self.text + ("" if re.search(r"\w-$", self.text) else " ") + other.text,
            left=min(self.left, other.left),
            right=max(self.right, other.right),
            top=min(self.top, other.top),
            bottom=max(self.bottom, other.bottom),
        )

    def is_level_with(self, other: "Line") -> bool:
        return min(self.bottom, other.bottom) - max(self.top, other.top) > 0.3 * min(self.size, other.size)


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    # None unless the weight of its type says so.
    has_header: bool | None = None
    # Of a table with ruled cells.
    box: Sequence[float] | None = None


def lay_out(page: Any, chars: Sequence[Char]) -> list[Line | Grid]:
    """Runs of text, and tables with ruled cells."""
    tables = [table for table in page.find_tables() if len(table.rows) > 1 and len(table.columns) > 1]
    has_spaces = _has_spaces(chars)
    dots = [
        c for c in (*page.curves, *page.rects) if 1 < c["width"] < 7 and abs(c["width"] - c["height"]) < 1
    ]
    parts: list[Line | Grid] = []
    unread = list(tables)
    for table, group in groupby(chars, lambda c: next((t for t in tables if holds(t.bbox, c)), None)):
        if table is None:
            parts += [_with_drawn_bullet(run, dots) for run in _runs(list(group), has_spaces)]
        elif table in unread:
            unread.remove(table)
            parts.append(_ruled(table, chars, has_spaces))
    return parts


def with_unruled_tables(runs: Sequence[Line | Grid]) -> Iterator[Line | Grid]:
    """Runs that stand side by side are a table's cells if the next row does the same; else one line."""
    for are_runs, group in groupby(runs, lambda part: isinstance(part, Line)):
        parts = list(group)
        if not are_runs:
            yield from parts
            continue
        rows = _side_by_side(_with_markers([part for part in parts if isinstance(part, Line)]))
        while rows:
            height = _table_height(rows)
            if height > 1:
                yield _unruled([[_whole(cell) for cell in row] for row in rows[:height]])
            elif all(len(cell) == 1 for cell in rows[0]):
                yield _whole([cell[0] for cell in rows[0]])
            else:
                yield from (line for cell in rows[0] for line in cell)
            rows = rows[max(height, 1) :]


def runs_of(chars: Sequence[Char]) -> Iterator[Line]:
    return _runs(chars, _has_spaces(chars))


def _has_spaces(chars: Sequence[Char]) -> bool:
    return any(char["text"] == " " for char in chars)


def holds(box: Sequence[float], char: Char) -> bool:
    across, down = (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
    return bool(box[0] <= across < box[2] and box[1] <= down < box[3])


def _runs(chars: Sequence[Char], has_spaces: bool) -> Iterator[Line]:
    run: list[Char] = []
    for char in chars:
        if run:
            before, size = run[-1], max(run[-1]["size"], 1)
            gap = (char["x0"] - before["x1"]) / size
            offset = max(abs(char[side] - before[side]) for side in ("x0", "bottom")) / size
            if char["text"] == before["text"] and offset < 0.1 and gap < -0.15:
                continue  # Printed twice, to look bold.
            is_spaced = not has_spaces or " " in (before["text"], char["text"])
            limit = _CELL_GAP_AFTER_A_SPACE if is_spaced else _CELL_GAP
            if abs(char["bottom"] - before["bottom"]) > 0.6 * size or not -1 < gap < limit:
                yield from _line(run)
                run = []
            elif gap > _WORD_GAP:
                run.append({**char, "text": " "})
            if (
                run
                and char["size"] < 0.9 * run[0]["size"]
                and char["bottom"] < run[0]["bottom"] - 0.15 * size
            ):
                char = {**char, "text": char["text"].translate(SUPERSCRIPTS)}
        run.append(char)
    yield from _line(run)


def _line(chars: Sequence[Char]) -> Iterator[Line]:
    if inked := [char for char in chars if char["text"].strip()]:
        size = Counter(round(char["size"], 1) for char in inked).most_common(1)[0][0]
        is_bold = all(
            re.search("bold|black|heavy", c["fontname"], re.I) for c in inked if c["text"].isalnum()
        )
        text = " ".join("".join(char["text"] for char in chars).replace("(cid:127)", "•").split())
        top, bottom = min(char["top"] for char in inked), max(char["bottom"] for char in inked)
        yield Line(text, inked[0]["x0"], inked[-1]["x1"], top, bottom, size, is_bold)


def _with_drawn_bullet(line: Line, dots: Sequence[Char]) -> Line:
    for dot in dots:
        if (
            0 < line.left - dot["x1"] < 1.5 * line.size
            and line.top < dot["top"] < dot["bottom"] < line.bottom
        ):
            return replace(line, text=f"• {line.text}", left=dot["x0"])
    return line


def _ruled(table: Any, chars: Sequence[Char], has_spaces: bool) -> Grid:
    """A merged cell is repeated wherever it reaches."""
    inside = [char for char in chars if holds(table.bbox, char)]
    runs = {box: list(_runs([c for c in inside if holds(box, c)], has_spaces)) for box in table.cells}
    lefts, tops = (sorted({box[side] for box in runs}) for side in (0, 1))
    rows = [
        [next((b for b in runs if b[0] <= x < b[2] and b[1] <= y < b[3]), None) for x in lefts] for y in tops
    ]
    texts, cells = [], []
    for boxes in rows:
        own = [_in_column(runs[box] if box else [], lefts, n) for n, box in enumerate(boxes)]
        for row in _unruled_rows(own):
            cells.append([_whole(lines) for lines in row if lines])
            texts.append([_whole(lines).text if lines else "" for lines in row])
            if len(set(boxes)) == 1 and row[0] and row[0] == row[-1]:
                texts[-1] = [texts[-1][0] + MERGED_ROW, *[""] * (len(row) - 1)]
    return Grid(texts, _has_header(cells), table.bbox)


def _in_column(lines: list[Line], lefts: Sequence[float], column: int) -> list[Line]:
    """One box may hold the names of several columns, with no rules between them."""
    beside = [a for a in lines if any(a is not b and a.is_level_with(b) for b in lines)]
    columns = {line: bisect(lefts, line.left + 1) - 1 for line in beside}
    if len(set(columns.values())) < 2 or any(bisect(lefts, a.right - 1) - 1 != n for a, n in columns.items()):
        return lines
    return sorted((line for line in lines if columns.get(line, column) == column), key=lambda a: a.top)


def _unruled_rows(cells: list[list[Line]]) -> list[list[list[Line]]]:
    """A table may have a rule only under every few rows. A cell that wraps holds words, and not figures."""
    subjects = cells[0]
    are_rows = len(subjects) > 1 and any(
        len(lines) == len(subjects)
        and all(
            _FIGURE.fullmatch(line.text) and line.is_level_with(s)
            for line, s in zip(lines, subjects, strict=True)
        )
        for lines in cells[1:]
    )
    if not are_rows:
        return [cells]
    return [
        [[line for line in lines if line.is_level_with(subject)] for lines in cells] for subject in subjects
    ]


def _has_header(rows: Sequence[Sequence[Line]]) -> bool | None:
    """Not if labels in bold run down the side, beside plain values."""
    weights = {tuple(cell.is_bold for cell in row) for row in rows if len(set(row)) > 1}
    return False if weights == {(True, False)} else None


def _whole(lines: Sequence[Line]) -> Line:
    return lines[0] if len(lines) == 1 else _whole(lines[:-1]).joined(lines[-1])


def _with_markers(runs: Sequence[Line]) -> list[Line]:
    lines: list[Line] = []
    for previous, run in zip([None, *runs], runs, strict=False):
        opens_line = len(lines) < 2 or not lines[-2].is_level_with(run)
        is_clause = previous and _CLAUSE_NUMBER.fullmatch(previous.text) and len(run.text.split()) > 4
        if (
            previous
            and (is_clause or MARKER.fullmatch(lines[-1].text))
            and previous.is_level_with(run)
            and opens_line
        ):
            lines[-1] = replace(run, text=f"{previous.text} {run.text}", left=previous.left)
        else:
            lines.append(run)
    return lines


def _side_by_side(lines: Sequence[Line]) -> list[list[list[Line]]]:
    """Rows of cells of lines. A writer finishes one cell, however it wraps, before it starts the next."""
    rows: list[list[list[Line]]] = []
    for line in lines:
        row = rows[-1] if rows else []
        last = row[-1][-1] if row else None
        if (
            last
            and line.left >= last.right - 1
            and -_CELL_LINES * line.size < line.top - last.bottom < _reach(row)
        ):
            while (
                len(row) == 1 and len(rows) > 1 and len(rows[-2]) == 1 and _wraps(rows[-2][0][-1], row[0][0])
            ):
                if rows[-2][0][-1].right > line.left:
                    break
                row[0][:0] = rows.pop(-2)[0]
            row.append([line])
        elif last and len(row) > 1 and _wraps(last, line) and line.left > row[-2][0].right:
            row[-1].append(line)
        else:
            rows.append([[line]])
    return rows


def _reach(row: Sequence[Sequence[Line]]) -> float:
    """How far below the latest line another cell of the row may start."""
    return max(cell[-1].bottom for cell in row) - row[-1][-1].bottom - 1


def _wraps(above: Line, below: Line) -> bool:
    overlaps = above.left < below.right and below.left < above.right
    is_alike = (above.size, above.is_bold) == (below.size, below.is_bold)
    return overlaps and is_alike and -1 < below.top - above.bottom < 0.45 * above.size


def _table_height(rows: Sequence[Sequence[Sequence[Line]]]) -> int:
    if len(rows[0]) < 2:
        return 0
    height = 1
    for above, row in pairwise(rows):
        gap = min(cell[0].top for cell in row) - max(cell[-1].bottom for cell in above)
        is_sparse_row = row[0][0].left > rows[0][0][0].right and height > 1
        resumes = len(rows[0]) > 2 and any(
            len(below) == len(rows[0]) for below in rows[height + 1 : height + 2]
        )
        is_section = (
            resumes and row[0][0].size <= rows[0][0][0].size and row[0][0].right < rows[0][-1][0].left
        )
        if (
            not (len(row) > 1 or is_sparse_row or (is_section and _has_figures(rows[height + 1])))
            or not -3 < gap < 3 * row[0][0].size
        ):
            break
        height += 1
    return height


def _has_figures(row: Sequence[Sequence[Line]]) -> bool:
    return any(re.search(r"\d", line.text) for cell in row for line in cell)


def _unruled(rows: Sequence[Sequence[Line]]) -> Grid:
    width = max(map(len, rows))
    full = [row for row in rows if len(row) == width]
    columns = [(min(c.left for c in cells), max(c.right for c in cells)) for cells in zip(*full, strict=True)]
    grid = [[""] * width for _ in rows]
    for texts, row in zip(grid, rows, strict=True):
        for position, cell in enumerate(row):
            overlaps = [min(cell.right, right) - max(cell.left, left) for left, right in columns]
            column = position if len(row) == width else overlaps.index(max(overlaps))
            texts[column] = f"{texts[column]} {cell.text}".strip()
    return Grid(grid, _has_header(rows))
