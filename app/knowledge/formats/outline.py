"""Collects headings, paragraphs, lists and tables as Markdown whose inline text is to be read literally."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

# A reader puts this where a new page begins, even inside a sentence. Unicode reserves it for such uses.
NEW_PAGE = "\ufdd0"

_LABEL_LEVEL = 6
_LABEL_WORDS = 10
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_RAISED = "[⁰¹²³⁴-⁹]"
_MONEY = re.compile(r"[€£$] ?\d[\d.,]*|\d[\d.,]* ?[€£$]|free|gratis", re.I)
_FIGURE = re.compile(r"(?!(19|20)\d\d$)\d[\d.,]*")
_ONLY_MARKUP = re.compile(r"[\s#|-]*(\d+\. )?")


@dataclass(frozen=True)
class Converted:
    body: str
    title: str | None = None
    url: str | None = None
    # Where each page starts in the body.
    pages: tuple[int, ...] = ()


@dataclass
class Outline:
    title: str | None = None
    url: str | None = None
    _blocks: list[str] = field(default_factory=list)
    _label: str | None = None
    _in_list: bool = False

    def heading(self, level: int, text: str) -> None:
        if text := one_line(text):
            self._flush_label(as_heading=False)
            # One such as "Free delivery over €50", with nothing under it, is a statement.
            if self._blocks and (bare := re.fullmatch(rf"#{{{level},}} (.*\d.*)", self._blocks[-1])):
                self._blocks[-1] = bare[1]
            self._add(f"{'#' * min(level, _LABEL_LEVEL)} {text}")

    def paragraph(self, text: str, *, is_bold: bool = False) -> None:
        """A short line in bold is a heading if something stands under it."""
        lines = [re.sub(r"^(?=#+ )", r"\\", line) for line in map(one_line, text.split("\n")) if line]
        text = "\n".join(lines)
        is_short = len(text.split()) <= _LABEL_WORDS and not text.endswith((".", "!"))
        if is_bold and len(lines) == 1 and (is_short or text.endswith("?")):
            self._flush_label(as_heading=False)
            self._label = text
        elif text:
            self._add(text)

    def item(self, depth: int, number: int | None, text: str) -> None:
        if text := one_line(text):
            line = f"{'    ' * depth}{'-' if number is None else f'{number}.'} {text}"
            if self._in_list and not self._label:
                self._blocks[-1] += f"\n{line}"
            else:
                self._add(line.lstrip())
            self._in_list = True

    def table(self, rows: Sequence[Sequence[str]], may_have_header: bool = True) -> None:
        """The first row of several cells names the columns. A row of one cell is a caption or a note."""
        header: list[str] | None = None
        lines: list[str] = []
        grid = _with_one_header(_without_empty_lines(rows))
        for cells, below in zip(grid, [*grid[1:], []], strict=False):
            filled = {cell.replace(NEW_PAGE, "") for cell in cells} - {""}
            spans_the_table = len(filled) == 1 and (len(cells) == 1 or all(cells) or not header)
            opens_a_section = len(cells) > 2 and below and cells[0] and not any(cells[1:])
            if opens_a_section or (
                spans_the_table and not (header is None and len(cells) == 2 and not cells[0])
            ):
                self._add("\n".join(lines))
                self.paragraph(next(filter(None, cells)), is_bold=len(cells) > 1)
                lines = []
            elif header is None and may_have_header and not _holds_values(cells, below):
                header = cells
            else:
                header = header or [""] * len(cells)
                lines = lines or [_row(header), _row(["---"] * len(header))]
                header = [name.replace(NEW_PAGE, "") for name in header]
                lines.append(_row(cells))
        if header and not lines and not any(_row(header) in block for block in self._blocks[-3:]):
            self.paragraph("; ".join(filter(None, header)))
        self._add("\n".join(lines))

    def finish(self) -> Converted:
        self._flush_label(as_heading=False)
        body, pages = "", []
        for number, piece in enumerate(("\n\n".join(self._blocks) + "\n").split(NEW_PAGE)):
            line_start = body.rfind("\n") + 1
            if number:
                pages.append(line_start if _ONLY_MARKUP.fullmatch(body, line_start) else len(body))
            body += piece
        title = one_line((self.title or "").replace(NEW_PAGE, ""))
        return Converted(body, title or None, self.url, tuple(pages))

    def _add(self, block: str) -> None:
        if block:
            self._flush_label(as_heading=True)
            self._blocks.append(block)
            self._in_list = False

    def _flush_label(self, as_heading: bool) -> None:
        if self._label:
            self._blocks.append(
                f"{'#' * _LABEL_LEVEL} {self._label.rstrip(':')}" if as_heading else self._label
            )
            self._label, self._in_list = None, False


def one_line(text: str) -> str:
    """Without ligatures, soft hyphens or control characters."""
    text = re.sub("[\ufb00-\ufb06]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    # Raised after a price, two digits are its cents and one is a footnote's mark.
    text = re.sub(
        rf"(?<=\d)[.,]?({_RAISED}{{2}})(?!{_RAISED})",
        lambda m: "." + unicodedata.normalize("NFKC", m[1]),
        text,
    )
    text = re.sub(rf"(?<=\d)(?={_RAISED})", " ", text)
    return " ".join(re.sub("[\0-\x08\x0e-\x1b\xad\u200b\ufeff\ud800-\udfff]", "", text).split())


def _without_empty_lines(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    grid = [[*map(one_line, row), *[""] * (width - len(row))] for row in rows]
    used = [column for column in range(width) if any(row[column] for row in grid)]
    return [[row[column] for column in used] for row in grid if any(row)]


def _with_one_header(grid: list[list[str]]) -> list[list[str]]:
    """A header of two levels, such as Express over Price and Time, becomes one."""
    if len(grid) < 3 or len(set(grid[0])) < 2 or re.search(r"\d", "".join(grid[1])):
        return grid
    if not any(name and name == beside for name, beside in pairwise(grid[0])) or grid[1][0] not in (
        "",
        grid[0][0],
    ):
        return grid
    return [
        [" ".join(dict.fromkeys(filter(None, names))) for names in zip(*grid[:2], strict=True)],
        *grid[2:],
    ]


def _holds_values(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Some tables have no header, and their first values must not be taken for one."""
    if len(cells) == 2:
        return bool(cells[0] and (_FIGURE.match(cells[1].lstrip("€£$ ")) or _MONEY.fullmatch(cells[1])))
    are_sizes = all(map(_FIGURE.fullmatch, cells[1:]))
    return not are_sizes and any(
        kind.fullmatch(cell) and kind.fullmatch(under)
        for cell, under in zip(cells[1:], below[1:], strict=False)
        for kind in (_MONEY, _FIGURE)
    )


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
