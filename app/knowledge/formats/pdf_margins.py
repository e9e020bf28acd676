"""Finds a PDF's running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence

from app.knowledge.formats.outline import Outline
from app.knowledge.formats.pdf_layout import Grid, Line
from app.knowledge.formats.small_print import is_a_statement
from app.locales import cue

# As shares of the page's height.
_MARGIN, _OUTER_MARGIN = 0.13, 0.065
_PAGE, _OF = cue("page", "files"), cue("of", "files")
_PAGE_NUMBER = re.compile(
    rf"\W*(?:(?:{_PAGE}|{cue('page_abbreviated', 'files')}) ?)?\d{{1,3}}(?: ?(?:/|{_OF}) ?\d{{1,3}})?\W*",
    re.I,
)
_NAMES_ITS_PAGE = re.compile(rf"\b{_PAGE} \d+(?: {_OF} \d+)?$", re.I)

Page = Sequence[Line | Grid]


def without_margins(
    pages: Sequence[Page], heights: Sequence[float], body_size: float, outline: Outline
) -> tuple[list[Page], list[str]]:
    """Also the small print that was repeated on the pages, once."""
    bands = [_bands(page, height) for page, height in zip(pages, heights, strict=True)]
    keys = ({key for band in page for key in _keys(band, n, body_size)} for n, page in enumerate(bands))
    seen = Counter(key for on_page in keys for key in on_page)
    needed = max(2, len(pages) // 3)
    kept: list[Page] = []
    small_print: list[str] = []
    for number, (page, height) in enumerate(zip(pages, heights, strict=True)):
        boilerplate: set[Line] = set()
        goes_on = False
        for band in bands[number]:
            text = "  ".join(line.text for line in band)
            repeats = any(seen[key] >= needed for key in _keys(band, number, body_size))
            if (repeats and not _heads_a_table(band, page)) or _is_plainly_boilerplate(
                band, page, height, body_size
            ):
                boilerplate.update(band)
                outline.margins.append(text)
                outline.boilerplate.append(text)
                said = max((_NAMES_ITS_PAGE.sub("", line.text).strip(" |·–-") for line in band), key=len)
                if goes_on and said[:1].islower():
                    small_print[-1] += f" {said}"
                elif goes_on := is_a_statement(said):
                    small_print.append(said)
            elif len(band) < 3 and _from_edge(band[0], height) < _OUTER_MARGIN:
                outline.margins.append(text)
        kept.append([part for part in page if isinstance(part, Grid) or part not in boilerplate])
    return kept, list(dict.fromkeys(small_print))


def _bands(page: Page, height: float) -> list[list[Line]]:
    """The runs near the top or the bottom, gathered by the line that they stand on."""
    bands: list[list[Line]] = []
    for line in page:
        if isinstance(line, Line) and _from_edge(line, height) < _MARGIN:
            band = next((band for band in bands if band[0].is_level_with(line)), None)
            if band:
                band.append(line)
            else:
                bands.append([line])
    return bands


def _heads_a_table(band: Sequence[Line], page: Page) -> bool:
    """A long table repeats its header in the same place on every page."""
    below = [p for p in page if isinstance(p, Line) and 0 < p.top - band[0].bottom < 1.5 * band[0].size]
    return len(below) >= len(band) > 1


def _from_edge(line: Line, height: float) -> float:
    return min(line.bottom, height - line.top) / height


def _keys(band: Sequence[Line], page_number: int, body_size: float) -> set[tuple[int, str]]:
    """Equal for two bands that stand in one place, and differ at most in a number that counts the pages."""
    text, place = " ".join(line.text for line in band), round(band[0].top / 4)
    counting = (
        f"{text[: number.start()]}#{int(number[0]) - page_number}{text[number.end() :]}"
        for number in re.finditer(r"\d{1,4}", text)
        if band[0].size
        <= (1 if band[0].is_bold else 1.3) * body_size  # In large type, "Zone 2" is a heading.
    )
    return {(place, variant) for variant in (text, *counting)}


def _is_plainly_boilerplate(band: Sequence[Line], page: Page, height: float, body_size: float) -> bool:
    """For a page with no other to compare it with."""
    first = band[0]
    others = [line for line in page if isinstance(line, Line) and line not in band]
    if any(abs(line.top - first.top) < 1.6 * first.size for line in others):
        return False
    is_numbered = _NAMES_ITS_PAGE.search(band[-1].text) or (
        len(band) == 1 and _PAGE_NUMBER.fullmatch(first.text)
    )
    is_small_print = first.size < body_size and not any(is_a_statement(line.text, 5) for line in band)
    return bool(is_numbered) or (is_small_print and _from_edge(first, height) < _OUTER_MARGIN)
