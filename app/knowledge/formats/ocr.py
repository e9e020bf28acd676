"""Reads text from a picture, where the `ocr` extra is installed."""

from functools import cache
from importlib.util import find_spec
from statistics import mean, median
from typing import Any

import numpy as np

from app.knowledge.formats.pdf_layout import Line
from app.knowledge.formats.pdf_rendering import Picture

# A line that is less sure than this may have a wrong figure in it.
_SURE, _UPRIGHT = 0.85, 0.9
_HEADING_WORDS = 6
# Out of 255; and in pixels.
_INK, _MARGIN = 40, 150

# Its text, how sure that is, and its box in pixels.
_Found = tuple[str, float, tuple[float, ...]]


def is_installed() -> bool:
    return bool(find_spec("rapidocr") and find_spec("onnxruntime"))


def read_picture(picture: Picture, scale: float, body_size: float) -> tuple[list[Line], int]:
    """Its lines, in points, and how many more could not be made out."""
    found = _lines(picture)
    if _uprightness(found) < _UPRIGHT:
        found = max([found, *(_lines(np.rot90(picture, turns)) for turns in (1, 2, 3))], key=_uprightness)
    usual = median(map(_type_size, found)) if found else 0
    lines = []
    for line, below in zip(found, [*found[1:], None], strict=False):
        text, score, (left, top, right, bottom) = line
        # Weight cannot be told, and a box's height says little. So a short line over a sentence is a heading.
        is_short = len(text.split()) <= _HEADING_WORDS and text[0].isupper() and text[-1].isalpha()
        is_a_heading = (
            is_short
            and below is not None
            and below[2][1] > top + 0.7 * (bottom - top)
            and below[0][0].isupper()
        )
        is_a_heading &= _type_size(line) > usual
        middle, reach = (top + bottom) / 2 / scale, body_size / 2
        if score >= _SURE:
            lines.append(
                Line(
                    text, left / scale, right / scale, middle - reach, middle + reach, body_size, is_a_heading
                )
            )
    return lines, len(found) - len(lines)


def _type_size(line: _Found) -> float:
    text, _, (left, top, right, bottom) = line
    return (right - left) / len(text) * (bottom - top)


def _lines(picture: Picture) -> list[_Found]:
    # The detector overlooks a lone line on a blank page.
    grey = picture.mean(2)
    rows, columns = np.nonzero(np.abs(grey - np.median(grey[::4, ::4])) > _INK)
    if not rows.size:
        return []
    top, left = max(0, rows.min() - _MARGIN), max(0, columns.min() - _MARGIN)
    inked = picture[top : rows.max() + _MARGIN, left : columns.max() + _MARGIN]
    result = _engine()(np.ascontiguousarray(inked), use_cls=False)
    if not getattr(result, "txts", None):
        return []
    return [
        (text.strip(), score, (*map(float, box.min(0)), *map(float, box.max(0))))
        for text, score, box in zip(
            result.txts, result.scores, result.boxes + np.array([left, top]), strict=True
        )
        if text.strip()
    ]


def _uprightness(lines: list[_Found]) -> float:
    scores = [score * (box[2] - box[0] > box[3] - box[1]) for text, score, box in lines if len(text) > 3]
    return mean(scores) if scores else 0


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    threads = {"EngineConfig.onnxruntime.intra_op_num_threads": 2}
    return RapidOCR(params={"Global.log_level": "critical", "Global.text_score": 0.1, **threads})
