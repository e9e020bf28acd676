"""Works out what a message asks, in the light of the conversation before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.assistant.routing import SOCIAL, Route, choose_route
from app.inference.router import Router
from app.language.detection import Language
from app.language.parts import shorten, split_parts, windows
from app.retrieval.index import Index
from app.retrieval.retriever import Query

REMEMBERED_MESSAGES = 4
_IS_FOLLOW_UP = 0.5


@dataclass
class Understanding:
    router: Router
    index: Index
    message: str
    earlier: Sequence[str]

    @cached_property
    def detected_language(self) -> Language | None:
        """None for a language that the models do not handle."""
        return self.index.reader.language_of(self._body, self._usual_language)

    @property
    def language(self) -> Language:
        return self.detected_language or self._usual_language

    def route(self) -> Route:
        # Danger mentioned in passing is lost in the average of the whole message.
        stretches = [self.router.read(self._clean(stretch)) for stretch in windows(self._body)]
        return choose_route(self.router.read(self._focus(self._body)), stretches)

    def query(self) -> Query:
        return self._query(self._focus(self._body), self._topic)

    def queries(self) -> list[Query]:
        """One for each question in the message."""
        parts = [self._focus(part) for part in split_parts(self._body)]
        parts = [part for part in parts if not self._is_pleasantry(part)]
        if not parts:
            return [self.query()]
        return [self._query(part, [*self._topic, *parts[:position]]) for position, part in enumerate(parts)]

    def _query(self, text: str, before: Sequence[str]) -> Query:
        return Query(text, self.language, self._subject(text, before), tuple(before))

    def _subject(self, text: str, before: Sequence[str]) -> str | None:
        """For a follow-up, the last message that stood alone, with the latest follow-up to it."""
        if not (before and self._is_follow_up(text)):
            return None
        anchor = next((message for message in reversed(before) if not self._is_follow_up(message)), before[0])
        return anchor if anchor == before[-1] else f"{anchor} {before[-1]}"

    def _is_follow_up(self, text: str) -> bool:
        return self.router.read(text).is_follow_up >= _IS_FOLLOW_UP

    def _is_pleasantry(self, text: str) -> bool:
        intents = self.router.read(text).intents
        return sum(intents[intent] for intent in SOCIAL) >= 0.5

    @cached_property
    def _body(self) -> str:
        return self.index.reader.body(self.message)

    @cached_property
    def _earlier_bodies(self) -> list[str]:
        return [self.index.reader.body(message) for message in self.earlier[-REMEMBERED_MESSAGES:]]

    @cached_property
    def _topic(self) -> list[str]:
        """The earlier messages that were more than pleasantries."""
        texts = (self._focus(message) for message in self._earlier_bodies)
        return [text for text in texts if not self._is_pleasantry(text)]

    @cached_property
    def _usual_language(self) -> Language:
        language = self.index.language
        for message in self._earlier_bodies:
            language = self.index.reader.language_of(message, language) or language
        return language

    def _focus(self, message: str) -> str:
        return self._clean(shorten(message))

    def _clean(self, message: str) -> str:
        reader = self.index.reader
        return reader.clean(message, reader.language_of(message, self.language) or self.language)
