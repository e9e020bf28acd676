"""Tick boxes, ticks and crosses, however they are drawn, and the words for them."""

import re
from collections.abc import Mapping

from app.locales import ENGLISH, Language, cue, locale_data

TICK, CROSS, TICKED_BOX, EMPTY_BOX = "✓", "✗", "☒", "☐"
_TICKED, _EMPTY = r"[☒☑🗹🗷⊠⌧]\ufe0f?|\[[xX✓✔]\]", r"[☐□❏❐❑❒◻⬜🞎🞏]\ufe0f?|\[ \]"
BOX = re.compile(f"({_TICKED}|{_EMPTY})")
_YES = re.compile(f"[✓✔✅🗸]\ufe0f?|{_TICKED}")
_NO = re.compile(f"[✗✘✕✖❌❎🗴🗶×]\ufe0f?|{_EMPTY}")
_YES_OR_NO = re.compile(rf"{cue('says_yes', 'files')}|{cue('says_no', 'files')}", re.I)
_ICON_NAMES = (
    (CROSS, r"cross|times|xmark|x|close|cancel|no|ban|minus|unavailable|excluded|not|false|unchecked"),
    (TICK, r"check|checkmark|tick|done|yes|available|included|ok|true|checked"),
)
# These fonts draw a symbol for a letter.
_SYMBOL_FONTS = {
    r"wingdings[ -]?2": dict(zip("POQRST£", (TICK, CROSS, *[TICKED_BOX] * 4, EMPTY_BOX), strict=True)),
    r"wingdings(?![ -]?3)": dict(
        zip("üûþýx¨oq", (TICK, CROSS, *[TICKED_BOX] * 3, *[EMPTY_BOX] * 3), strict=True)
    ),
    r"dingbats": dict(zip("345678oq", (TICK, TICK, *[CROSS] * 4, *[EMPTY_BOX] * 2), strict=True)),
    r"webdings|marlett": {"a": TICK, "r": CROSS},
}


def is_a_tick(cell: str) -> bool:
    """Or a cross, or a word for either. "No." heads a column of numbers."""
    return any(pattern.fullmatch(cell) for pattern in (_YES, _NO)) or (
        bool(_YES_OR_NO.fullmatch(cell)) and cell.lower() != "no"
    )


def in_symbol_font(text: str, font: str) -> str:
    for name, symbols in _SYMBOL_FONTS.items():
        if re.search(name, font, re.I):
            return "".join(
                symbols.get(chr(ord(c) - 0xF000) if "\uf000" < c < "\uf100" else c, c) for c in text
            )
    return text


def icon_named(name: str) -> str | None:
    """From a class, a file's name or an emoji's."""
    words = re.split(r"[^a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return next((sign for sign, names in _ICON_NAMES if any(re.fullmatch(names, w) for w in words)), None)


def icon_text(attributes: Mapping[str, str]) -> str:
    """What an element with no text of its own stands for."""
    label = next(filter(None, map(attributes.get, ("aria-label", "alt", "title"))), "").strip()
    files = (attributes.get(key, "").rpartition("/")[2] for key in ("src", "href", "xlink:href"))
    # Classes such as no-wrap and mx-2 are about layout.
    classes = (
        name
        for name in attributes.get("class", "").split()
        if not re.match(r"no-|not-|(?:\w+-)+x-\d|text-|bg-", name)
    )
    names = " ".join([*classes, attributes.get("data-icon", ""), *(f for f in files if len(f) < 60)])
    is_a_name = len(label.split()) == 1 or re.search("icon|mark", label, re.I)
    if label and (is_a_tick(label) or label.lower() == "no" or not is_a_name):
        return label
    return icon_named(label) or label or icon_named(names) or ""


def has_ticked_boxes(text: str) -> bool:
    """Boxes of which none is ticked are a checklist, and say nothing."""
    return bool(re.search(_TICKED, text))


def in_words(text: str, language: Language, are_choices: bool) -> str:
    """Neither the models nor a hurried customer would tell an empty box from a ticked one."""
    words = locale_data(ENGLISH, "files") | locale_data(language, "files")

    def word(sign: str) -> str:
        return str(words["says_yes" if _YES.fullmatch(sign) else "says_no"])

    if _YES.fullmatch(text) or _NO.fullmatch(text):
        return word(text)
    if sign := _NO.match(text) if not BOX.match(text) else None:
        return f"{word(sign[0])}: {text[sign.end() :].strip()}"
    lead, *rest = BOX.split(text)
    if not (rest and are_choices):
        return text
    boxes, labels = rest[::2], rest[1::2]
    if not labels[-1].strip(" ."):
        question, colon, first = lead.rstrip(" :").rpartition(":")
        lead, labels = question + colon, [first, *labels[:-1]]
    options = [(box, label.strip(" ,;")) for box, label in zip(boxes, labels, strict=True)]
    if all(_YES_OR_NO.fullmatch(label.rstrip(".")) for _, label in options):
        chosen = [label for box, label in options if _YES.fullmatch(box)] or ["–"]
    else:
        chosen = [f"{word(box)}: {label}" for box, label in options]
    return f"{lead.strip()} {'; '.join(chosen)}".strip()
