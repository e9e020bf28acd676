"""Maps a place that a customer names to what the documents call it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from app.knowledge.document import Sentence
from app.language.geography import Mention, Place, find_places, mainland_of
from app.language.words import WORD
from app.locales import cue

_ELSEWHERE = re.compile(rf"\b{cue('elsewhere')}", re.I)
_FROM = re.compile(rf"\b{cue('from_a_place')}(?: \w{{1,3}})? $")
_AND = re.compile(rf"\b(?:{cue('and')}|the)\b", re.I)


@dataclass(frozen=True)
class Location:
    mention: Mention
    place: Place
    # The documents' name for the nearest region that holds it, if they have one.
    zone: str | None


class Zones:
    def __init__(self, texts: Sequence[str]) -> None:
        mentions = [mention for text in texts for mention in find_places(text, only_capitalised=True)]
        self._counts = Counter(place.name for mention in mentions for place in mention.places)
        self._spellings = {place.name: m.text for m in reversed(mentions) for place in m.places}
        self._places_in, self._regions_named_by = cache(_places_in), cache(_regions_named_by)

    def locate(self, message: str) -> Iterator[Location]:
        mentions = list(find_places(message))
        for mention, following in zip(mentions, [*mentions[1:], None], strict=False):
            if not (candidates := _qualified(mention, following, message)):
                continue
            # Of two places with one name, the one in the part of the world that the documents speak of.
            place = max(candidates, key=lambda one: sum(self._counts[name] for name in one.chain))
            is_named = place.name in self._spellings and place.is_region
            zone = (
                None if is_named else next(filter(None, map(self._spellings.get, self._holders(place))), None)
            )
            yield Location(mention, place, zone)

    def names_in(self, message: str) -> list[str]:
        """Each place that it names, as the documents' zone where they have one."""
        return [location.zone or location.place.name for location in self.locate(message)]

    def respell(self, message: str) -> str:
        """Write each place as the documents do, so that the models need know no geography."""
        written = message.lower()
        for location in reversed(list(self.locate(message))):
            mention, known = location.mention, self._spellings.get(location.place.name)
            zone = location.zone if location.zone and location.zone.lower() not in written else None
            if name := ", ".join(filter(None, (known, zone))):
                message = mention.replaced(message, name)
        return message

    def with_place_of(self, follow_up: str, question: str) -> str:
        """The earlier question, asked about the place in "and to Malta?" alone."""
        new, old = next(self.locate(follow_up)).mention, [one.mention for one in self.locate(question)]
        alike = [mention for mention in old if _is_origin(mention, question) == _is_origin(new, follow_up)]
        for mention in reversed(alike or old):
            question = mention.replaced(question, new.text)
        return question

    def rows_for(self, places: Sequence[Place], table: Sequence[Sentence]) -> list[Sentence]:
        """Without the rows that are about somewhere else."""
        if not places:
            return list(table)
        subjects = {row: self._places_in(row.cells[0][1]) for row in table}
        about = {row: subjects[row] or self._places_in(row.text) for row in table}
        listed = {one.name for subject in subjects.values() for one in subject}
        kept: set[Sentence] = set()
        for place in places:
            # With a row for the country and one for its islands, an islander gets only the second.
            reach = [place.name, *self._holders(place)]
            nearest = [name for name in reach if name in listed][:1]
            own = {
                row
                for row in table
                for one in about[row]
                if one.name in (nearest if subjects[row] else reach) or place.name in one.within
            }
            # "Rest of the world" is for those who have no row.
            has_a_row = any(subjects[row] for row in own)
            others = {row for row in table if not (about[row] or has_a_row)}
            # A zone whose name is not known here, such as "Lowlands", is seldom an island's.
            is_remote = listed and (place.offshore_of or place.apart_from)
            kept |= own | {row for row in others if not is_remote or _ELSEWHERE.search(row.cells[0][1])}
        return [row for row in table if row in kept]

    def is_about_elsewhere(self, heading: str, places: Sequence[Place]) -> bool:
        """Whether the heading is only the names of regions, and none of the places is in one or holds one."""
        if not (regions := self._regions_named_by(heading)):
            return False
        return not any(
            region.name in place.chain or place.name in region.within
            for region in regions
            for place in places
        )

    def _holders(self, place: Place) -> list[str]:
        """Documents that speak of a country's mainland do not mean its islands by the country's name."""
        for position, name in enumerate(place.within):
            if name in place.apart_from or (
                name in place.offshore_of and mainland_of(name) in self._spellings
            ):
                return list(place.within[:position])
        return list(place.within)


def _qualified(mention: Mention, following: Mention | None, message: str) -> Sequence[Place]:
    """In "Newport, Isle of Wight" the second name says which Newport is meant, or stands in for it."""
    if not following or message[mention.start + len(mention.text) : following.start].strip(" ,("):
        return mention.places
    regions = {place.name for place in following.places if place.is_region}
    return [
        place
        for place in mention.places
        if place.is_region or not regions or regions.intersection(place.within)
    ]


def _is_origin(mention: Mention, text: str) -> bool:
    return bool(_FROM.search(text[: mention.start]))


def _regions_named_by(heading: str) -> list[Place]:
    """None if it says more, as "Outside the UK" or "Sent from Spain" does."""
    mentions, rest = [*find_places(heading, only_capitalised=True)], heading
    for mention in reversed(mentions):
        rest = mention.replaced(rest, "")
    places = [place for mention in mentions for place in mention.places]
    is_a_list = not WORD.search(_AND.sub("", rest))
    return places if is_a_list and all(place.is_region for place in places) else []


def _places_in(text: str) -> list[Place]:
    return [place for mention in find_places(text, only_capitalised=True) for place in mention.places]
