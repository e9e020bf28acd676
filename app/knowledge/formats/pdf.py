"""PDFs, which hold only placed characters: headings, paragraphs and lists are told by size and spacing."""

import io
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import pdfplumber
import pypdfium2
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.utils.exceptions import PdfminerException

from app.knowledge.document import UnreadableDocument
from app.knowledge.formats import ocr
from app.knowledge.formats.outline import NEW_PAGE, Converted, Outline
from app.knowledge.formats.pdf_columns import in_reading_order
from app.knowledge.formats.pdf_layout import MARKER, Grid, Line, with_unruled_tables
from app.knowledge.formats.pdf_margins import Page, without_margins
from app.knowledge.formats.pdf_notes import with_notes_in_place
from app.knowledge.formats.pdf_page import read_page
from app.knowledge.formats.pdf_rendering import Rendering
from app.knowledge.ticks import BOX
from app.language.words import word_use

MAX_PAGES = 500
# So that the pages read by then are not lost to the limit on a whole file.
OCR_SECONDS = 120
_LARGER = 1.1
_HEADING_WORDS = 25
_A_KNOWN_WORD = 2.0


@dataclass
class _Paragraph:
    first: Line
    last: Line
    marker: re.Match[str] | None
    text: str
    # The right edge of the column that its last line stands in.
    edge: float = 0
    is_bold: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_bold = self.first.is_bold

    @property
    def numbered(self) -> str:
        return f"{self.marker[0]}{self.text}" if self.marker and self.marker[1] else self.text


def read_pdf(content: bytes) -> Converted:
    outline = Outline()
    pages, heights = _read_pages(content, outline)
    body_size = _body_size(pages)
    pages, small_print = without_margins([*map(with_notes_in_place, pages)], heights, body_size, outline)
    laid_out = [list(with_unruled_tables(list(in_reading_order(page)))) for page in pages]
    _write(list(_blocks(laid_out)), body_size, outline)
    for text in small_print:
        outline.paragraph(text)
    return outline.finish()


def _body_size(pages: Sequence[Page]) -> float:
    sizes: Counter[float] = Counter()
    for line in (part for page in pages for part in page if isinstance(part, Line)):
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=10)


def _read_pages(content: bytes, outline: Outline) -> tuple[list[Page], list[float]]:
    pages: list[Page] = []
    heights, unread, deadline = [], [], time.monotonic() + OCR_SECONDS
    try:
        with pdfplumber.open(io.BytesIO(content)) as pdf, pypdfium2.PdfDocument(content) as drawn:
            if len(pdf.pages) > MAX_PAGES:
                raise UnreadableDocument(f"the PDF has over {MAX_PAGES} pages")
            for number, page in enumerate(pdf.pages, 1):
                rendering = Rendering(drawn[number - 1])
                parts, height = read_page(page, rendering, outline)
                if rendering.may_hold_pictured_text():
                    if ocr.is_installed() and time.monotonic() < deadline:
                        parts = _with_pictured_text(
                            parts, rendering, _body_size([*pages[-3:], parts]), number, outline
                        )
                    else:
                        unread.append(number)
                pages.append(parts)
                heights.append(height)
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise UnreadableDocument("the PDF is encrypted; save it without a password") from None
        raise
    if unread:
        remedy = "split the file" if ocr.is_installed() else "install the ocr extra, or run OCR on it first"
        if not any(pages):
            raise UnreadableDocument(f"the PDF is scanned, so its pages hold pictures and not text; {remedy}")
        listed = ", ".join(map(str, unread[:20])) + "…" * (len(unread) > 20)
        outline.warnings.append(
            f"a scan or a picture that may hold text was not read, on page {listed}; {remedy}"
        )
    text = " ".join(part.text for page in pages for part in page if isinstance(part, Line))
    if text.count("(cid:") > len(text) / 50:
        raise UnreadableDocument("the PDF's fonts do not say which letters they draw; export it again")
    return pages, heights


def _with_pictured_text(
    parts: list[Line | Grid], rendering: Rendering, body_size: float, number: int, outline: Outline
) -> list[Line | Grid]:
    lines, illegible = ocr.read_picture(*rendering.without_text(), body_size)
    if illegible:
        outline.warnings.append(
            f"page {number} is scanned, and {illegible} of its lines could not be made out"
        )
    outline.visible += [(f"page {number}", line.text) for line in lines]
    below = (
        n for n, part in enumerate(parts) if lines and isinstance(part, Line) and part.top > lines[0].top
    )
    position = next(below, len(parts))
    return [*parts[:position], *lines, *parts[position:]]


def _blocks(pages: Sequence[Page]) -> Iterator[_Paragraph | Grid]:
    leading, block, turned = _usual_leading(pages), None, ""
    for page in pages:
        turned += NEW_PAGE
        lines = [part for part in page if isinstance(part, Line)]
        for part in page:
            if isinstance(part, Grid) and isinstance(block, Grid) and turned and _carries_on(block, part):
                _extend(block, part, turned)
            elif isinstance(part, Line) and isinstance(block, _Paragraph) and _runs_on(block, part, leading):
                block.text, block.last = _joined(block.text, turned, part.text), part
                block.is_bold &= part.is_bold
            else:
                yield from [block] if block else []
                block = (
                    replace(part, rows=_marked(part.rows, turned))
                    if isinstance(part, Grid)
                    else _begun(part, turned)
                )
            if isinstance(part, Line) and isinstance(block, _Paragraph):
                # A title may reach across the columns.
                column = (one for one in lines if one.left < part.right and one.size < _LARGER * part.size)
                block.edge = max((one.right for one in column), default=part.right)
            turned = ""
    yield from [block] if block else []


def _begun(line: Line, turned: str) -> _Paragraph:
    marker = None if BOX.match(line.text) else MARKER.match(line.text)
    return _Paragraph(line, line, marker, turned + line.text[marker.end() if marker else 0 :])


def _carries_on(table: Grid, more: Grid) -> bool:
    """Across a page, unless it opens with other names for its columns."""
    header, opening = [name.replace(NEW_PAGE, "") for name in table.rows[0]], more.rows[0]
    if len(header) != len(opening):
        return False
    has_figures = [bool(re.search(r"\d", "".join(row))) for row in (table.rows[-1], opening)]
    return opening == header or has_figures != [True, False]


def _extend(table: Grid, more: Grid, turned: str) -> None:
    """Less a repeated header, and with a row that the page cut in two made whole."""
    rows = more.rows[more.rows[0] == [name.replace(NEW_PAGE, "") for name in table.rows[0]] :]
    halves = list(zip(table.rows[-1], rows[0], strict=True)) if rows else []
    is_another = any(re.search(r"\d", start) and re.search(r"\d", end) for start, end in halves)
    if (
        not is_another
        and rows
        and not all(rows[0])
        and any(re.match("[a-zß-ÿ]+\\b", cell) for cell in rows[0])
    ):
        table.rows[-1] = [f"{start} {end}" for start, end in halves]
        rows = rows[1:]
    table.rows.extend(_marked(rows, turned))
    table.rows[-1][-1] += "" if rows else turned


def _marked(rows: list[list[str]], turned: str) -> list[list[str]]:
    for row in rows[:1]:
        first = next((position for position, cell in enumerate(row) if cell), 0)
        row[first] = turned + row[first]
    return rows


def _usual_leading(pages: Sequence[Page]) -> float:
    """From one line to the next inside a paragraph, in ems."""
    steps = Counter(
        round((below.top - above.top) / above.size, 1)
        for page in pages
        for above, below in pairwise(page)
        if isinstance(above, Line) and isinstance(below, Line) and below.text[0].islower() and above.size
    )
    return max((step for step in steps if 0.8 < step < 3), key=steps.__getitem__, default=1.3)


def _runs_on(paragraph: _Paragraph, line: Line, leading: float) -> bool:
    above = paragraph.last
    is_mid_sentence = line.text[0].islower() and not above.text.endswith((".", ":", "?", "!"))
    if abs(line.size - above.size) > 0.3 or line.top - above.top > (leading + 0.2) * line.size:
        return False
    if BOX.match(line.text):
        return False
    if marker := MARKER.match(line.text):
        # A wrapped line can open with a dash or with the figure that ends a sentence.
        is_next = paragraph.marker or above.text.endswith((".", ":", "?", "!")) or line.left > above.left + 2
        if is_next or not (marker[1] or marker[0][0] == "–") or _has_room(paragraph, line):
            return False
    if is_mid_sentence:
        return True
    left_the_list = paragraph.marker and line.left < paragraph.first.left + 2 and above.text.endswith(".")
    changes_weight = paragraph.is_bold != line.is_bold and (paragraph.is_bold or above.text.endswith("."))
    return not (left_the_list or changes_weight or _has_room(paragraph, line))


def _has_room(paragraph: _Paragraph, line: Line) -> bool:
    """Whether the line's first word would have fitted on the line above."""
    word = (len(line.text.split()[0]) + 3) * (line.right - line.left) / len(line.text)
    return paragraph.last.right + word < paragraph.edge


def _joined(text: str, turned: str, more: str) -> str:
    if not (broken := re.search(r"(\w+)[-\xad]$", text)):
        return f"{text}{'' if re.search(r'[^ ]—$', text) else ' '}{turned}{more}"
    word = broken[1] + re.split(r"\W", more)[0]
    is_one_word = word.isalpha() and word_use(word) > _A_KNOWN_WORD
    return f"{text[:-1] if is_one_word else text}{turned}{more}"


def _write(blocks: Sequence[_Paragraph | Grid], body_size: float, outline: Outline) -> None:
    def is_heading(block: _Paragraph) -> bool:
        is_short = len(block.text.split()) <= _HEADING_WORDS and not block.text.endswith(".")
        return block.first.size > _LARGER * body_size and is_short

    sizes = sorted(
        {b.first.size for b in blocks if isinstance(b, _Paragraph) and is_heading(b)}, reverse=True
    )
    indents: list[float] = []
    if blocks and isinstance(first := blocks[0], _Paragraph) and first.is_bold and not is_heading(first):
        outline.title = first.text if len(first.text.split()) <= _HEADING_WORDS else None
    for block in blocks:
        if isinstance(block, Grid):
            outline.table(block.rows, block.has_header)
        elif is_heading(block):
            outline.heading(sizes.index(block.first.size) + 1, block.numbered)
        elif block.marker and not (block.is_bold and block.marker[1]):
            indents = [
                *(left for left in indents if left < block.first.left - block.first.size),
                block.first.left,
            ]
            # Other clauses refer to one by its letter.
            text = (
                f"{block.marker[0]}{block.text}"
                if ")" in block.marker[0] and not block.marker[1]
                else block.text
            )
            outline.item(len(indents) - 1, int(block.marker[1]) if block.marker[1] else None, text)
            continue
        else:
            outline.paragraph(block.numbered, is_bold=block.is_bold)
        indents = []
