"""The numbers that Word puts before paragraphs. A file holds only the rules for counting them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from app.knowledge.formats.docx_styles import Element, W, WordStyles, value_of
from app.knowledge.ticks import BOX, in_symbol_font, is_a_tick

_ROMAN = [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]


def labels(document: Element, numbering: Element, styles: WordStyles) -> Iterator[tuple[Element, str]]:
    """Each numbered paragraph, with such as "3." or "2.1"; and each whose bullet is a box, tick or cross."""
    definitions = {one.get(f"{W}abstractNumId"): one for one in numbering.iter(f"{W}abstractNum")}
    lists = {one.get(f"{W}numId"): one for one in numbering.iter(f"{W}num")}
    # Lists that share a definition count on from one another, unless one is told to start again.
    counts: dict[str | None, dict[int, int]] = defaultdict(dict)
    begun: set[tuple[str | None, int]] = set()
    for paragraph in document.iter(f"{W}p"):
        name = styles.of_paragraph(paragraph, "pPr/numPr/numId")
        if name not in lists or (shared := value_of(lists[name], "abstractNumId")) not in definitions:
            continue
        depth = int(styles.of_paragraph(paragraph, "pPr/numPr/ilvl") or 0)
        holders = (definitions[shared], lists[name])
        levels = {int(level.get(f"{W}ilvl", 0)): level for one in holders for level in one.iter(f"{W}lvl")}
        if (level := levels.get(depth)) is None:
            continue
        restart = value_of(lists[name].find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        start = int(restart or value_of(level, "start") or 1)
        goes_on = depth in counts[shared] and not (restart and (name, depth) not in begun)
        outer = {n: number for n, number in counts[shared].items() if n < depth}
        counts[shared] = outer | {depth: counts[shared][depth] + 1 if goes_on else start}
        begun.add((name, depth))
        if label := _label(level, levels, counts[shared]):
            yield paragraph, label


def _label(level: Element, levels: dict[int, Element], counts: dict[int, int]) -> str:
    pattern = value_of(level, "lvlText") or ""
    if value_of(level, "numFmt") == "bullet":
        fonts = level.find(f"{W}rPr/{W}rFonts")
        sign = in_symbol_font(pattern, "" if fonts is None else fonts.get(f"{W}ascii", ""))
        return sign if BOX.fullmatch(sign) or is_a_tick(sign) else ""

    def number(match: re.Match[str]) -> str:
        outer = levels.get(depth := int(match[1]) - 1)
        return _written(
            counts.get(depth, int(value_of(outer, "start") or 1)), value_of(outer, "numFmt") or ""
        )

    return re.sub(r"%(\d)", number, pattern).strip()


def _written(number: int, style: str) -> str:
    text = "" if style == "none" else str(number)
    if style.endswith("Letter") and number < 1000:
        text = chr(ord("a") + (number - 1) % 26) * (1 + (number - 1) // 26)
    elif style.endswith("Roman") and number < 400:
        text = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if style.startswith("upper") else text
