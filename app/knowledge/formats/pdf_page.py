"""One PDF page as a person sees it, turned so that its text is upright."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from pdfplumber.page import Page

from app.knowledge.formats.outline import Outline
from app.knowledge.formats.pdf_extras import with_extras
from app.knowledge.formats.pdf_layout import Char, Grid, Line, holds, lay_out, runs_of
from app.knowledge.formats.pdf_rendering import Rendering
from app.knowledge.ticks import in_symbol_font

_SLANT_DEGREES, _WATERMARK_POINTS, _LEGIBLE_POINTS = 6, 22, 2
_LABEL_WORDS = 6


def read_page(page: Any, rendering: Rendering, outline: Outline) -> tuple[list[Line | Grid], float]:
    """Its runs and ruled tables, and its height."""
    place, views = f"page {page.page_number}", {0: _turned(page, 0)}
    chars = views[0].chars
    unseen = rendering.unseen(chars) | {
        n for n, c in enumerate(chars) if max(c["width"], c["height"]) < _LEGIBLE_POINTS
    }
    if any(chars[n]["text"].strip() for n in unseen):
        outline.warnings.append(f"{place} has text that cannot be seen, which was left out")
    by_angle: dict[int | None, list[int]] = {}
    for position in (n for n in range(len(chars)) if n not in unseen):
        by_angle.setdefault(_angle(chars[position]), []).append(position)
    _note_slanting([chars[n] for n in by_angle.pop(None, [])], place, outline)
    sizes = Counter({angle or 0: len(positions) for angle, positions in by_angle.items()})
    main = max(sizes, key=sizes.__getitem__, default=0)
    views |= {angle: _turned(page, angle) for angle in sizes if angle}
    readings = {angle: _meant(views[angle], by_angle.get(angle, [])) for angle in {main, *sizes}}
    for angle in (angle for angle in sizes if angle != main):
        if _are_column_names(readings[angle]):
            readings[main] = _with_column_names(views[main].chars, readings[main], readings[angle])
            readings[angle] = []
    readings[main] = with_extras(views[main], readings[main], page.page_obj.annots, outline)
    parts: list[Line | Grid] = []
    for angle in sorted(readings, key=lambda angle: angle != page.rotation):
        outline.visible += [(place, run.text) for run in runs_of(readings[angle])]
        parts += lay_out(views[angle], readings[angle]) if readings[angle] else []
    if _has_pictures_in_cells(views[main], parts):
        outline.warnings.append(f"{place} has pictures in a table, which were left out")
    return parts, float(views[main].height)


def _turned(page: Any, angle: int) -> Any:
    source = copy(page.page_obj)
    source.attrs, source.rotate = {**source.attrs, "Rotate": angle}, angle
    return Page(page.pdf, source, page.page_number)


def _angle(char: Char) -> int | None:
    """By how much the page must be turned to read it. None if it slants."""
    degrees = math.degrees(math.atan2(char["matrix"][1], char["matrix"][0]))
    nearest = round(degrees / 90) * 90
    return nearest % 360 if abs(degrees - nearest) < _SLANT_DEGREES else None


def _note_slanting(chars: Sequence[Char], place: str, outline: Outline) -> None:
    """In large letters it is a watermark."""
    if text := "".join(char["text"] for char in chars).strip():
        outline.margins.append(text)
        if max(char["height"] for char in chars) < _WATERMARK_POINTS:
            outline.visible.append((place, text))


def _meant(view: Any, positions: Sequence[int]) -> list[Char]:
    """Text with a line through it is an old price."""
    strokes = [line for line in (*view.lines, *view.rects) if line["height"] < 1.5 < line["width"]]
    return [
        {
            **c,
            "text": " " if _is_struck(c, strokes) else in_symbol_font(c["text"], c["fontname"]),
            "position": n,
        }
        for n in positions
        for c in [view.chars[n]]
    ]


def _is_struck(char: Char, strokes: Sequence[Char]) -> bool:
    middle, reach = char["top"] + 0.52 * char["height"], 0.16 * char["height"]
    across = (char["x0"] + char["x1"]) / 2
    return any(abs(line["top"] - middle) < reach and line["x0"] < across < line["x1"] for line in strokes)


def _are_column_names(chars: Sequence[Char]) -> bool:
    """Read along their own direction, these are a list of short labels, one under another."""
    runs = list(runs_of(chars))
    are_short = all(len(run.text.split()) <= _LABEL_WORDS for run in runs)
    return len(runs) > 1 and are_short and max(run.left for run in runs) < min(run.right for run in runs)


def _with_column_names(
    in_main: Sequence[Char], upright: Sequence[Char], turned: Sequence[Char]
) -> list[Char]:
    """Each becomes one upright character, as wide as it stands."""
    sideways = [in_main[char["position"]] | {"position": char["position"]} for char in turned]
    bottom = max(char["bottom"] for char in sideways)
    names = [
        {
            **run[0],
            "text": "".join(c["text"] for c in run) + " ",
            "size": size,
            "top": bottom - size,
            "bottom": bottom,
        }
        for run in _columns(sideways)
        for size in [run[0]["width"]]
    ]
    return sorted([*upright, *names], key=lambda char: char["position"])


def _columns(chars: Sequence[Char]) -> Iterator[list[Char]]:
    run: list[Char] = []
    for char in chars:
        if run and abs(char["x0"] - run[0]["x0"]) > 1:
            yield run
            run = []
        run.append(char)
    yield run


def _has_pictures_in_cells(view: Any, parts: Sequence[Line | Grid]) -> bool:
    grids = [part for part in parts if isinstance(part, Grid) and part.box and not all(map(all, part.rows))]
    return any(
        grid.box and holds(grid.box, shape) and shape["width"] < 40
        for grid in grids
        for shape in (*view.images, *(c for c in view.curves if c["fill"]))
    )
