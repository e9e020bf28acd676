"""Finds the places in a text, and knows which regions hold them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml
from wordfreq import zipf_frequency

from app.language.words import without_accents, word_use
from app.locales import ENGLISH

_WORD = re.compile(r"[^\W_]+")
_LONGEST_NAME = 6
_ABBREVIATION = 3
# On the Zipf scale, where one point is ten times as frequent.
_LEAD_ABROAD = 0.5


@dataclass(frozen=True)
class Place:
    name: str
    # False for a town or a single island.
    is_region: bool
    # The regions that hold it, nearest first, a country's mainland among them.
    within: tuple[str, ...]
    # Those of them whose mainland it is not on, and those whose terms seldom hold for it.
    offshore_of: tuple[str, ...]
    apart_from: tuple[str, ...]

    @property
    def chain(self) -> tuple[str, ...]:
        return self.name, *self.within


@dataclass(frozen=True)
class Mention:
    text: str
    start: int
    # More than one where a name is shared, as Córdoba is.
    places: tuple[Place, ...]

    def replaced(self, text: str, name: str) -> str:
        return text[: self.start] + name + text[self.start + len(self.text) :]


def mainland_of(country: str) -> str:
    return f"mainland {country}"


def find_places(text: str, only_capitalised: bool = False) -> Iterator[Mention]:
    """The longest name wins, so "mainland Spain" is no mention of Spain."""
    names, words, position = _gazetteer(), list(_WORD.finditer(text)), 0
    keys = [word if word.isascii() else without_accents(word) for word in (w[0].lower() for w in words)]
    while position < len(words):
        longest = min(_LONGEST_NAME, len(words) - position) if keys[position] in _first_words() else 0
        size = next((n for n in range(longest, 0, -1) if tuple(keys[position : position + n]) in names), 0)
        written = text[words[position].start() : words[position + size - 1].end()] if size else ""
        is_a_word = size == 1 and written.islower() and (only_capitalised or _is_everyday(written))
        if written and not is_a_word:
            yield Mention(written, words[position].start(), names[tuple(keys[position : position + size])])
        position += size or 1


def _is_everyday(word: str) -> bool:
    """As "usa" is in Spanish, and "eu" in Portuguese."""
    return len(word) <= _ABBREVIATION and word_use(word) > zipf_frequency(word, ENGLISH) + _LEAD_ABROAD


@cache
def _first_words() -> frozenset[str]:
    return frozenset(name[0] for name in _gazetteer())


@cache
def _gazetteer() -> dict[tuple[str, ...], tuple[Place, ...]]:
    regions = yaml.load(Path(__file__).with_name("places.yaml").read_text("utf-8"), yaml.BaseLoader)

    def listed(region: str, field: str) -> list[str]:
        return [name.strip() for name in regions[region].get(field, "").split(",") if name.strip()]

    def place(name: str, region: str) -> Place:
        within: list[str] = []
        offshore_of: list[str] = []
        apart_from: list[str] = []
        waiting = [(region, False, False)]
        for holder, is_offshore, is_apart in waiting:
            if listed(holder, "mainland") and holder != name and not (is_offshore or is_apart):
                within.append(mainland_of(holder))
            within.append(holder)
            offshore_of += [holder] * is_offshore
            apart_from += [holder] * is_apart
            marks = is_offshore or "offshore" in regions[holder], is_apart or "apart" in regions[holder]
            waiting += [(wider, *marks) for wider in listed(holder, "in")]
        others = tuple(holder for holder in dict.fromkeys(within) if holder != name)
        return Place(
            name, name in (region, mainland_of(region)), others, tuple(offshore_of), tuple(apart_from)
        )

    names: dict[tuple[str, ...], dict[Place, None]] = {}
    for region in regions:
        spellings = [(name, place(region, region)) for name in (region, *listed(region, "also"))]
        spellings += [(name, place(mainland_of(region), region)) for name in listed(region, "mainland")]
        spellings += [(name, place(name, region)) for name in listed(region, "places")]
        for name, one in spellings:
            names.setdefault(tuple(_WORD.findall(without_accents(name.lower()))), {})[one] = None
    return {name: tuple(places) for name, places in names.items()}
