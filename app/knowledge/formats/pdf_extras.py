"""What a PDF page shows besides its characters: links, form fields, and boxes and ticks that are drawn."""

from collections.abc import Iterator, Sequence
from typing import Any

from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from app.knowledge.formats.outline import Outline
from app.knowledge.formats.pdf_layout import Char, holds
from app.knowledge.ticks import BOX, CROSS, EMPTY_BOX, TICK, TICKED_BOX, is_a_tick

# The flags that keep an annotation off the screen; a field's for a password, and for a plain button.
_NOT_DISPLAYED, _PASSWORD, _PUSH_BUTTON = 0b100010, 1 << 13, 1 << 16
_SIGN_POINTS = (4, 18)
_MAX_SIGNS = 1000


def with_extras(page: Any, chars: list[Char], annotations: Any, outline: Outline) -> list[Char]:
    """Each value and sign stands among the characters where it stands on the page."""
    extras = []
    for place, data in _annotations(page, annotations):
        if url := _text((resolve1(data.get("A")) or {}).get("URI")):
            _link([char for char in chars if holds(_box(place), char)], url, outline)
        elif (value := _value(data)) and not _is_printed(value, place, chars):
            extras.append((place, value))
    fields = [place for place, _ in extras]
    signs = [
        (place, sign) for place, sign in _signs(page, chars) if not any(holds(_box(f), place) for f in fields)
    ]
    for place, text in [*extras, *signs[:_MAX_SIGNS]]:
        chars = [char for char in chars if not (BOX.match(text) and holds(_box(place), char))]
        _insert(chars, place, text)
    return chars


def _annotations(page: Any, annotations: Any) -> Iterator[tuple[Char, dict[str, Any]]]:
    shown = [
        data
        for data in map(resolve1, resolve1(annotations) or [])
        if isinstance(data, dict)
        and "Rect" in data
        and not int(resolve1(data.get("F")) or 0) & _NOT_DISPLAYED
    ]
    # The library places them on the page, but would follow every reference in them for ever.
    page.page_obj.annots = [{"Rect": data["Rect"]} for data in shown]
    return zip(page.annots, shown, strict=True)


def _value(data: dict[str, Any]) -> str:
    field = {**(resolve1(data.get("Parent")) or {}), **data}
    kind, flags = _text(field.get("FT") or field.get("Subtype")), int(resolve1(field.get("Ff")) or 0)
    if kind == "FreeText":
        return _text(field.get("Contents"))
    if kind == "Btn" and not flags & _PUSH_BUTTON:
        return EMPTY_BOX if _text(field.get("AS") or field.get("V")) in ("", "Off") else TICKED_BOX
    if kind not in ("Tx", "Ch") or flags & _PASSWORD:
        return ""
    # A list shows one word, and stores another.
    options = (pair for pair in map(resolve1, resolve1(field.get("Opt")) or []) if isinstance(pair, list))
    value = _text(field.get("V"))
    return next((_text(pair[-1]) for pair in options if _text(pair[0]) == value), value)


def _text(value: Any) -> str:
    value = resolve1(value)
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return " ".join(
        (decode_text(value) if isinstance(value, bytes) else str(getattr(value, "name", ""))).split()
    )


def _is_printed(value: str, place: Char, chars: Sequence[Char]) -> bool:
    return value.replace(" ", "") in "".join(c["text"] for c in chars if holds(_box(place), c)).replace(
        " ", ""
    )


def _link(chars: Sequence[Char], url: str, outline: Outline) -> None:
    if first := next((char for char in chars if char["text"].strip()), None):
        first["text"] = outline.linked(first["text"], url, "".join(char["text"] for char in chars))


def _signs(page: Any, chars: Sequence[Char]) -> Iterator[tuple[Char, str]]:
    def is_small(shape: Char) -> bool:
        return all(_SIGN_POINTS[0] / 2 <= shape[side] <= _SIGN_POINTS[1] for side in ("width", "height"))

    strokes = [shape for shape in (*page.lines, *page.curves) if is_small(shape)][:_MAX_SIGNS]
    squares = [
        r for r in page.rects if is_small(r) and r["width"] > 6 and abs(r["width"] - r["height"]) < 1.5
    ]
    boxes = [square for square in squares[:_MAX_SIGNS] if square["stroke"]]
    for box in boxes:
        written = "".join(char["text"] for char in chars if holds(_box(box), char)).strip()
        inside = [
            one for one in (*strokes, *squares) if one["width"] < box["width"] + 3 and holds(_box(box), one)
        ]
        if not written or written in "xX" or is_a_tick(written):
            is_ticked = written or any(one not in boxes for one in inside)
            yield box, TICKED_BOX if is_ticked else EMPTY_BOX
    loose = [one for one in strokes if not any(holds(_box(box), one) for box in boxes)]
    for stroke, following in zip(loose, [*loose[1:], None], strict=False):
        is_pair = following is not None and len(stroke["pts"]) == len(following["pts"]) == 2
        if (
            following
            and is_pair
            and all(abs(stroke[k] - following[k]) < 1 for k in ("x0", "x1", "top", "bottom"))
        ):
            yield stroke, CROSS
        elif _is_a_tick({*stroke["pts"], *(following["pts"] if following and is_pair else ())}):
            yield stroke, TICK


def _is_a_tick(points: set[tuple[float, float]]) -> bool:
    """Down a little, and then further up."""
    if len(points) != 3:
        return False
    (_, start), (_, low), (_, end) = sorted(points)
    return low > start > end + 1


def _insert(chars: list[Char], place: Char, text: str) -> None:
    level = [
        n
        for n, c in enumerate(chars)
        if c["text"].strip() and place["top"] - 3 < (c["top"] + c["bottom"]) / 2 < place["bottom"] + 3
    ]
    before = max(
        (n for n in level if chars[n]["x0"] < place["x0"]), key=lambda n: chars[n]["x1"], default=None
    )
    after = min(
        (n for n in level if chars[n]["x0"] >= place["x0"]), key=lambda n: chars[n]["x0"], default=None
    )
    model = next((chars[n] for n in (before, after) if n is not None), None)
    char = {
        **(model or {**place, "size": 10, "top": place["bottom"] - 10}),
        "fontname": "",
        "text": f" {text} ",
    }
    char |= {"x0": place["x0"], "x1": place["x1"]}
    reach = 2 * char["size"]
    # Inside a sentence it closes the gaps, which would otherwise read as the cells of a table.
    if after is not None and chars[after]["x0"] - char["x1"] < reach:
        char["x1"] = chars[after]["x0"]
    if before is not None and char["x0"] - chars[before]["x1"] < reach and chars[before]["text"] != ":":
        char["x0"] = chars[before]["x1"]
    if after is not None and (before is None or (BOX.match(text) and char["x1"] == chars[after]["x0"])):
        chars.insert(after, char)
    elif before is not None:
        chars.insert(before + 1, char)
    else:
        above = (n for n, c in enumerate(chars) if c["bottom"] <= place["top"] + 3)
        chars.insert(1 + max(above, key=lambda n: (round(chars[n]["bottom"]), n), default=-1), char)


def _box(place: Char) -> tuple[float, ...]:
    return place["x0"], place["top"], place["x1"], place["bottom"]
