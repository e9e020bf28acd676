"""Draws a PDF page with and without its text. A letter that changes nothing in the picture cannot be seen."""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from app.knowledge.formats.pdf_layout import Char

Picture = NDArray[np.uint8]
# Left, bottom, right and top, in points.
Box = tuple[float, float, float, float]

_SCALE, _OCR_SCALE, _MAX_PIXELS = 1.5, 2.5, 2400
# Out of 255.
_LEAST_CONTRAST, _INK = 14, 60
_LAYERS = 4
# As shares: of a page that a picture must cover to be worth reading, and of a picture that is paper.
_LARGE_PICTURE, _SCAN, _MOSTLY_PAPER = 0.08, 0.5, 0.7
_OUTLINED_LETTERS = 60


@dataclass(frozen=True)
class _Glyph:
    code: int
    box: Box
    origin: tuple[float, float]
    # The text object that draws it.
    owner: int


class Rendering:
    def __init__(self, page: Any) -> None:
        self._page, self.rotation = page, page.get_rotation()
        page.set_rotation(0)
        self._bounds: Box = page.get_bbox()
        self._scale = min(_SCALE, _MAX_PIXELS / max(page.get_size()))
        objects = list(page.get_objects(max_depth=15))
        self._texts = {_address(one.raw): one.raw for one in objects if one.type == pdfium.FPDF_PAGEOBJ_TEXT}
        self._paths = sum(one.type == pdfium.FPDF_PAGEOBJ_PATH for one in objects)
        self._images = [
            box
            for one in objects
            if one.type == pdfium.FPDF_PAGEOBJ_IMAGE and self._share(box := _on_page(one)) > _LARGE_PICTURE
        ]
        self._glyphs = list(_glyphs(page.get_textpage()))
        self._background = self._drawn(set())

    def unseen(self, chars: Sequence[Char]) -> set[int]:
        """The positions of the characters that are white on white, covered, clipped or off the page."""
        seen = self._seen()
        if all(seen):
            return set()
        left, bottom, *_ = self._page.get_mediabox()
        origins = np.array([glyph.origin for glyph in self._glyphs]) - (left, bottom)
        codes = np.array([glyph.code for glyph in self._glyphs])
        hidden: set[int] = set()
        met: set[int] = set()
        whole = _contrast(self._drawn(set(self._texts)), self._background)
        for position, char in enumerate(chars):
            # Two libraries have read the page, and their characters meet only in their places.
            distances = np.abs(origins - char["matrix"][4:]).sum(1) + (codes != ord(char["text"][:1] or " "))
            nearest = int(distances.argmin())
            # pdfium lists a letter once where it is typed over itself, as it is in a corrected line.
            is_retyped = nearest in met and distances[nearest] < 1
            if not seen[nearest] and not (is_retyped and self._is_inked(self._glyphs[nearest], whole, [])):
                hidden.add(position)
            met |= {nearest} if distances[nearest] < 1 else set()
        return hidden

    def may_hold_pictured_text(self) -> bool:
        """A scan, or letters that were turned into outlines. A photograph is not mostly paper."""
        if len(self._glyphs) < _OUTLINED_LETTERS / 3 and self._paths > _OUTLINED_LETTERS:
            return True
        for box in self._images:
            grey = self._crop(self._background, box).mean(2)[::2, ::2]
            written_over = sum(_holds(box, glyph.origin) for glyph in self._glyphs)
            if grey.size and written_over < 100 and not (written_over and self._is_searchable_scan(box)):
                contrast = np.abs(grey - np.median(grey))
                if (contrast < _INK / 2).mean() > _MOSTLY_PAPER and (contrast > _INK).any():
                    return True
        return False

    def without_text(self) -> tuple[Picture, float]:
        """As it is displayed, for OCR; and its pixels to a point."""
        scale = min(_OCR_SCALE, _MAX_PIXELS / max(self._page.get_size()))
        return self._drawn(set(), scale, self.rotation), scale

    def _seen(self) -> list[bool]:
        contrasts: dict[int, Picture] = {}
        for layer in self._layers():
            contrasts |= dict.fromkeys(layer, _contrast(self._drawn(layer), self._background))
        scans = [box for box in self._images if self._share(box) > _SCAN]
        seen = []
        # By the word, since a pale full stop leaves little trace.
        for (owner, is_space), group in groupby(self._glyphs, lambda g: (g.owner, chr(g.code).isspace())):
            word = list(group)
            inked = [is_space or self._is_inked(glyph, contrasts[owner], scans) for glyph in word]
            seen += [2 * sum(inked) >= len(inked)] * len(word)
        return seen

    def _is_inked(self, glyph: _Glyph, contrast: Picture, scans: Sequence[Box]) -> bool:
        if self._crop(contrast, glyph.box).max(initial=0) > _LEAST_CONTRAST:
            return True
        # A searchable scan has its words in invisible text, over or under their picture.
        under = self._crop(self._background, glyph.box)
        is_on_a_scan = any(_holds(box, glyph.origin) for box in scans)
        return bool(is_on_a_scan and under.size and np.ptp(under.mean(2)) > _INK)

    def _is_searchable_scan(self, box: Box) -> bool:
        modes = (pdfium.FPDFTextObj_GetTextRenderMode(text) for text in self._texts.values())
        return self._share(box) > _SCAN and pdfium.FPDF_TEXTRENDERMODE_INVISIBLE in modes

    def _layers(self) -> list[set[int]]:
        """Text that is printed over other text is drawn apart from it, or it would vouch for it."""
        boxes: dict[int, list[Box]] = {}
        for glyph in self._glyphs:
            boxes.setdefault(glyph.owner, []).append(glyph.box)
        if not boxes:
            return []
        extents = np.array([[*np.min(own, 0)[:2], *np.max(own, 0)[2:]] for own in boxes.values()])
        layers = np.zeros(len(boxes), int)
        for n, extent in enumerate(extents):
            shared = np.minimum(extents[:n, 2:], extent[2:]) - np.maximum(extents[:n, :2], extent[:2])
            taken = set(layers[:n][(shared > 1.5).all(1)])
            layers[n] = next((layer for layer in range(_LAYERS) if layer not in taken), 0)
        return [{o for o, n in zip(boxes, layers, strict=True) if n == layer} for layer in set(layers)]

    def _drawn(self, texts: set[int], scale: float | None = None, rotation: int = 0) -> Picture:
        for address, text in self._texts.items():
            pdfium.FPDFPageObj_SetIsActive(text, address in texts)
        return np.array(self._page.render(scale or self._scale, rotation).to_numpy()[..., :3])

    def _crop(self, picture: Picture, box: Box) -> Picture:
        left, top = (box[0] - self._bounds[0]) * self._scale, (self._bounds[3] - box[3]) * self._scale
        right, bottom = (box[2] - self._bounds[0]) * self._scale, (self._bounds[3] - box[1]) * self._scale
        return picture[max(0, int(top)) : max(0, int(bottom) + 1), max(0, int(left)) : max(0, int(right) + 1)]

    def _share(self, box: Box) -> float:
        width, height = self._page.get_size()
        return float((box[2] - box[0]) * (box[3] - box[1]) / (width * height))


def _contrast(one: Picture, other: Picture) -> Picture:
    return np.maximum(one, other) - np.minimum(one, other)


def _glyphs(text: Any) -> Iterator[_Glyph]:
    x, y = ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        if owner := _address(pdfium.FPDFText_GetTextObject(text, index)):
            pdfium.FPDFText_GetCharOrigin(text, index, x, y)
            code = min(pdfium.FPDFText_GetUnicode(text, index), 0x10FFFF)
            yield _Glyph(code, text.get_charbox(index), (x.value, y.value), owner)


def _on_page(image: Any) -> Box:
    box: Box = image.get_bounds()
    while image := image.container:
        box = image.get_matrix().on_rect(*box)
    return box


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _holds(box: Box, point: tuple[float, float]) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]
