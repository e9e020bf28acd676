"""The passages under each heading, and the message with which a customer asks for them."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby

from app.domain.reply import Suggestion
from app.knowledge.document import Passage, Sentence
from app.language.words import tidy

_LONGEST_HEADING = 90


@dataclass(frozen=True, eq=False)
class Section:
    passages: tuple[Passage, ...]
    suggestion: Suggestion

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """In order, less the lead-ins that were repeated at the top of a passage."""
        kept: list[Sentence] = []
        for sentence in (sentence for passage in self.passages for sentence in passage.sentences):
            if sentence.span or not (kept and kept[-1].block == sentence.block):
                kept.append(sentence)
        return tuple(kept)

    @cached_property
    def blocks(self) -> dict[int, list[Sentence]]:
        """Its paragraphs, lists and tables, by their numbers."""
        return {number: [*block] for number, block in groupby(self.sentences, lambda one: one.block)}


class Sections:
    def __init__(self, passages: Sequence[Passage]) -> None:
        grouped: dict[tuple[str, int], list[Passage]] = {}
        for passage in (passage for passage in passages if not passage.example):
            grouped.setdefault(passage.section_key, []).append(passage)
        self._by_message: dict[str, Section] = {}
        self._by_key = {key: self._add(members) for key, members in grouped.items()}

    def of(self, passage: Passage) -> Section:
        return self._by_key[passage.section_key]

    def asked_for(self, message: str) -> Section | None:
        return self._by_message.get(tidy(message))

    def named(self, document: str, heading: str) -> Section | None:
        return self._by_name.get((document, heading))

    def all(self) -> list[Section]:
        return [*self._by_key.values()]

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Section]:
        return {(one.passages[0].document.name, one.passages[0].section): one for one in reversed(self.all())}

    def _add(self, passages: Sequence[Passage]) -> Section:
        headings = dict.fromkeys([passages[0].document.title, passages[0].section])
        label = " › ".join(
            tidy(textwrap.shorten(one, _LONGEST_HEADING, placeholder="...")) for one in headings
        )
        # In quotation marks, so that a customer who types a page's title gets an answer and not its opening.
        messages = (f"“{label}”" if n == 1 else f"“{label}” ({n})" for n in count(1))
        message = next(message for message in messages if message not in self._by_message)
        self._by_message[message] = Section(tuple(passages), Suggestion(label=label, message=message))
        return self._by_message[message]
