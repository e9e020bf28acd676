"""Replaces personal details in customers' words, before any model reads them."""

import re
from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache

from app.guards.details import Detail, Kind, find_details
from app.guards.names import Tagger, find_names, is_announced
from app.guards.payment import without_payment_details
from app.language.detection import detect_language
from app.language.words import tidy, word_use
from app.locales import ENGLISH, Language, cue

PLACEHOLDER = re.compile(rf"\[(?:{'|'.join(Kind)})_\d+\]")

_GIVES_AN_EXAMPLE_ORDER = re.compile(cue("order_number"), re.I)
# On the Zipf scale.
_EVERYDAY = 3.2


class Masker:
    """Leaves what the shop's own documents publish, such as its phone number and its products' names."""

    def __init__(self, tagger: Tagger, published: Sequence[str], language: Language = ENGLISH) -> None:
        self._tagger, self._language = tagger, language
        self._published = [(text, _squashed(text)) for text in published]
        self._shop_words = {word for text in published for word in _words(text)}
        self._also_known = frozenset[str]()
        self.details = lru_cache(512)(self._details)

    def knowing(self, text: str) -> "Masker":
        """One that takes each of these words, when it stands alone, for the shop's own and for no name."""
        wider = copy(self)
        wider._also_known = frozenset(_words(text))
        wider.details = lru_cache(512)(wider._details)
        return wider

    def is_plain(self, text: str) -> bool:
        """Whether every word is one that the shop uses, or an everyday word that is not written as a name."""
        language = self._language_of(text)
        for match in re.finditer(r"[@\[]?\w+(?:-\w+)*", text):
            word = match[0].lower()
            is_capitalised = match.start() > 1 and len(word) > 1 and match[0] != word and not text.isupper()
            is_everyday = (
                word.isalpha()
                and word_use(word, language) >= _EVERYDAY
                and not self._tagger.is_proper_noun(word)
            )
            if (
                word not in self._shop_words
                and word not in self._also_known
                and (is_capitalised or not is_everyday)
            ):
                return False
        return True

    def is_published_code(self, code: str) -> bool:
        """Such as a product's, which can have the shape of an order's number."""
        return self._is_published(Detail(Kind.ORDER, 0, len(code)), code)

    def replace(self, text: str, stand_in: Callable[[Kind, str], str]) -> str:
        pieces, position = [], 0
        for detail in self.details(text):
            pieces += [text[position : detail.start], stand_in(detail.kind, text[detail.start : detail.end])]
            position = detail.end
        return "".join(pieces) + text[position:]

    def _details(self, text: str) -> list[Detail]:
        """In the order of the text, and never overlapping."""
        kept: list[Detail] = []
        for detail in (
            *find_details(text),
            *find_names(text, self._tagger, self._shop_words, self._language_of(text)),
        ):
            kept += _outside(detail, kept, text)
        private = (detail for detail in kept if not self._is_published(detail, text))
        return sorted(private, key=lambda detail: detail.start)

    def _language_of(self, text: str) -> Language:
        """A word of one language is a name in another, so only the text's own counts."""
        return detect_language(text, self._language) or self._language

    def _is_published(self, detail: Detail, text: str) -> bool:
        if detail.kind is Kind.NAME:
            return text[detail.start : detail.end].lower() in self._also_known and not is_announced(
                text, detail.start
            )
        if detail.kind is Kind.IDENTITY:
            return False
        value = _squashed(text[detail.start : detail.end])
        spaced = r"[^\w@]{0,2}".join(map(re.escape, value))
        whole = rf"(?<![\w.]){spaced}(?!\w)"
        holders = [p for p, squashed in self._published if value in squashed and re.search(whole, p, re.I)]
        return any(detail.kind is not Kind.ORDER or not _GIVES_AN_EXAMPLE_ORDER.search(p) for p in holders)


@dataclass
class Placeholders:
    """Numbered stand-ins for one conversation. The same detail always gets the same one."""

    originals: dict[str, str] = field(default_factory=dict)
    # Staff have said that these are not personal.
    spared: Collection[str] = ()

    def __call__(self, kind: Kind, value: str) -> str:
        if _squashed(value) in map(_squashed, self.spared):
            return value
        of_kind = {key: known for key, known in self.originals.items() if key.startswith(f"[{kind}_")}
        same = (key for key, known in of_kind.items() if _squashed(known) == _squashed(value))
        key = next(same, f"[{kind}_{len(of_kind) + 1}]")
        self.originals.setdefault(key, value)
        return key

    def mask(self, texts: Sequence[str], masker: Masker) -> list[str]:
        """A name found in one message is hidden in all, even where nothing marks it as one."""
        masked = [masker.replace(tidy(without_payment_details(text)), self) for text in texts]
        for key, value in self.originals.items():
            if key.startswith(f"[{Kind.NAME}_"):
                parts = "|".join(re.escape(part) for part in re.findall(r"\w{3,}", value) if part.istitle())
                masked = [re.sub(rf"\b(?:{parts})\b", key, text) if parts else text for text in masked]
        return masked

    def repeated_in(self, text: str) -> str | None:
        """The first detail that the text holds, however it is spaced; or any part of a name."""
        for key, value in self.originals.items():
            is_name = key.startswith(f"[{Kind.NAME}_")
            parts = {part for part in _words(value) if len(part) > 2}
            if parts.intersection(_words(text)) if is_name else _squashed(value) in _squashed(text):
                return value
        return None

    def restore(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda match: self.originals.get(match[0], match[0]), text)


def _outside(detail: Detail, kept: Sequence[Detail], text: str) -> list[Detail]:
    """The detail, less what surer ones cover. A name keeps only the words that stand before them."""
    overlapping = [other for other in kept if other.start < detail.end and detail.start < other.end]
    if not overlapping:
        return [detail]
    before = text[detail.start : max(detail.start, min(other.start for other in overlapping))].rstrip()
    after = text[max(other.end for other in overlapping) : detail.end].lstrip()
    rest = [Detail(detail.kind, detail.start, detail.start + len(before))] if before else []
    if after and detail.kind is not Kind.NAME:
        rest.append(Detail(detail.kind, detail.end - len(after), detail.end))
    return [part for part in rest if re.search(r"\w", text[part.start : part.end])]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:-\w+)*", text.lower())


def _squashed(text: str) -> str:
    return re.sub(r"[^\w@]", "", text.lower())
