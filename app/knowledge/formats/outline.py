"""Collects headings, paragraphs, lists and tables as Markdown whose inline text is to be read literally."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.knowledge.losses import VisibleText
from app.knowledge.tables import joined_header, labelled_values, opens_with_a_header, side_by_side
from app.knowledge.ticks import BOX

# Unicode reserves these for such uses. A reader puts the first where a new page begins, even inside a
# sentence, and the second after the text of a cell that is merged across its whole table.
NEW_PAGE, MERGED_ROW = "\ufdd0", "\ufdd1"
# Unassigned characters, each of which stands for one link or anchor until the body is finished.
_FIRST_MARK, _LAST_MARK = 0x40000, 0xDFFFD
_MARK = re.compile(f"([{NEW_PAGE}{MERGED_ROW}{chr(_FIRST_MARK)}-{chr(_LAST_MARK)}])")

_LABEL_LEVEL, _LABEL_WORDS, _ROWS_AHEAD = 6, 10, 12
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_RAISED = "[⁰¹²³⁴-⁹]"
_ONLY_MARKUP = re.compile(r"[\s#|-]*(\d+\. )?")


@dataclass(frozen=True)
class Converted:
    body: str
    title: str | None = None
    url: str | None = None
    # These three are as in Document.
    pages: tuple[int, ...] = ()
    links: tuple[tuple[int, str, str], ...] = ()
    anchors: tuple[tuple[int, str], ...] = ()
    # All that a person sees in the file, taken before its structure is read.
    visible: Sequence[VisibleText] = ()
    # What of that is left out by design.
    boilerplate: Sequence[str] = ()
    # Headers, footers and watermarks, where a marking would stand.
    margins: Sequence[str] = ()
    warnings: Sequence[str] = ()


@dataclass
class Outline:
    title: str | None = None
    url: str | None = None
    visible: list[VisibleText] = field(default_factory=list)
    boilerplate: list[str] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _blocks: list[str] = field(default_factory=list)
    # By its mark, a link's text and address, or None and an anchor.
    _marks: dict[str, tuple[str | None, str]] = field(default_factory=dict)
    _anchors: dict[int, str] = field(default_factory=dict)
    _label: str | None = None
    _label_has_ended: bool = False
    _in_list: bool = False

    def linked(self, text: str, url: str, label: str | None = None) -> str:
        """The text with a mark for the link, after its first letter so that it starts and ends as before."""
        mark = self._mark(one_line(unmarked(label or text)) or url, url)
        return re.sub(r"\S", lambda first: first[0] + mark, text, count=1)

    def heading(self, level: int, text: str, anchor: str = "") -> None:
        if text := one_line(text):
            self._flush_label(as_heading=False)
            # One with no anchor of its own is found under its parent's.
            outer = {n: name for n, name in self._anchors.items() if n < level}
            self._anchors = outer | {level: anchor or next(reversed(outer.values()), "")}
            self._label_has_ended = False
            self._add(f"{'#' * min(level, _LABEL_LEVEL)} {text}{self._mark(None, self._anchors[level])}")

    def paragraph(self, text: str, *, is_bold: bool = False) -> None:
        """A short line in bold is a heading if something stands under it."""
        lines = [re.sub(r"^(?=#+ )", r"\\", line) for line in map(one_line, text.split("\n")) if line]
        text = "\n".join(lines)
        is_short = len(text.split()) <= _LABEL_WORDS and not text.endswith((".", "!"))
        if lines and all(BOX.match(unmarked(line)) for line in lines):
            for line in lines:
                self.item(0, None, line)
        elif is_bold and len(lines) == 1 and (is_short or text.endswith("?")):
            self._flush_label(as_heading=False)
            self._label = text
        elif text:
            self._add(text)

    def end_label(self) -> None:
        """What follows a tab or an accordion does not stand under its label."""
        self._flush_label(as_heading=False)
        self._label_has_ended = True

    def item(self, depth: int, number: int | None, text: str) -> None:
        if text := one_line(text):
            line = f"{'    ' * depth}{'-' if number is None else f'{number}.'} {text}"
            if self._in_list and not (self._label or self._label_has_ended):
                self._blocks[-1] += f"\n{line}"
            else:
                self._add(line.lstrip())
            self._in_list = True

    def table(self, rows: Sequence[Sequence[str]], has_header: bool | None = None) -> None:
        """Unless the file says whether it has a header, the cells do."""
        for grid in side_by_side(rows):
            self._table(_without_empty_lines(grid), has_header)

    def finish(self) -> Converted:
        self._flush_label(as_heading=False)
        first, *rest = _MARK.split("\n\n".join(self._blocks) + "\n")
        body, pages, links, anchors = first, [], [], []
        for mark, piece in zip(rest[::2], rest[1::2], strict=True):
            if mark == NEW_PAGE:
                line_start = body.rfind("\n") + 1
                pages.append(line_start if _ONLY_MARKUP.fullmatch(body, line_start) else len(body))
            elif mark in self._marks:
                label, target = self._marks[mark]
                if label is None:
                    anchors.append((len(body), target))
                else:
                    links.append((len(body) - 1, label, target))
            body += piece
        return Converted(
            body,
            one_line(unmarked(self.title or "")) or None,
            self.url,
            tuple(pages),
            tuple(links),
            tuple(anchors) if any(name for _, name in anchors) else (),
            [(place, one_line(unmarked(text))) for place, text in self.visible],
            [*map(unmarked, self.boilerplate)],
            [*map(unmarked, self.margins)],
            self.warnings,
        )

    def _table(self, grid: list[list[str]], has_header: bool | None) -> None:
        header: list[str] | None = None
        lines: list[str] = []
        position, has_rows = 0, False
        while position < len(grid):
            cells, depth = grid[position], 1
            ahead = [[*map(unmarked, row)] for row in grid[position : position + _ROWS_AHEAD]]
            if header is None and has_header is not False:
                names, depth = joined_header(ahead)
            if depth == 1 and _is_a_caption(cells, ahead, header is not None):
                self._add("\n".join(lines))
                self.paragraph(next(filter(None, cells)), is_bold=len(cells) > 1)
                lines = []
            elif header is None and (
                depth > 1 or (opens_with_a_header(ahead) if has_header is None else has_header)
            ):
                # A page may begin here, though its mark must not be repeated with the header.
                turned = NEW_PAGE * "".join(map("".join, grid[position : position + depth])).count(NEW_PAGE)
                header = [turned + names[0].rstrip(":"), *(name.rstrip(":") for name in names[1:])]
            else:
                header, has_rows = header or [""] * len(cells), True
                lines = lines or [_row(header), _row(["---"] * len(header))]
                header = [*map(unmarked, header)]
                pairs = [] if any(header) else labelled_values(cells)
                lines += [_row([pair]) for pair in pairs] or [_row(cells)]
            position += depth
        if header and not has_rows:
            self.paragraph("; ".join(filter(None, header)))
        self._add("\n".join(lines))

    def _mark(self, label: str | None, target: str) -> str:
        if (code := _FIRST_MARK + len(self._marks)) > _LAST_MARK:
            return ""
        self._marks[chr(code)] = label, target
        return chr(code)

    def _add(self, block: str) -> None:
        if block:
            if self._label_has_ended and not self._label:
                self._blocks.append("#" * _LABEL_LEVEL)
            self._flush_label(as_heading=True)
            self._blocks.append(block)
            self._in_list = self._label_has_ended = False

    def _flush_label(self, as_heading: bool) -> None:
        if self._label:
            self._blocks.append(
                f"{'#' * _LABEL_LEVEL} {self._label.rstrip(':')}" if as_heading else self._label
            )
            self._label, self._in_list = None, False


def unmarked(text: str) -> str:
    return _MARK.sub("", text)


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
    text = re.sub(r"(?<=\() +| +(?=\))", "", text)
    return " ".join(re.sub("[\0-\x08\x0e-\x1b\xad\u200b\ufeff\ud800-\udfff]", "", text).split())


def _without_empty_lines(grid: Sequence[Sequence[str]]) -> list[list[str]]:
    used = [n for n, column in enumerate(zip(*grid, strict=True)) if any(column)]
    return [cells for row in grid if any(cells := [one_line(row[column]) for column in used])]


def _is_a_caption(cells: Sequence[str], ahead: Sequence[Sequence[str]], follows_a_header: bool) -> bool:
    """Or a note, or the name of a section."""
    plain = ahead[0]
    if len(cells) == 1 or any(MERGED_ROW in cell for cell in cells):
        return True
    if len(cells) > 2 and len(ahead) > 1 and plain[0] and not any(plain[1:]):
        return True
    filled = set(plain) - {""}
    is_alone = len(filled) == 1 and (not all(plain) or not re.search(r"\d", plain[0]))
    return is_alone and not follows_a_header and not (len(cells) == 2 and not plain[0])


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
