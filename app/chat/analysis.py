"""Reads one message in the light of those before it: its language, its intent, and what to search for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from app import thresholds
from app.chat.history import REMEMBERED_MESSAGES
from app.chat.intent import SOCIAL, DetectedIntent, detect_intent
from app.guards.details import Kind
from app.guards.payment import REMOVED
from app.inference.router import Intent, Router
from app.language.courtesies import without_declining_a_person
from app.language.parts import clauses, shorten, split_parts, windows
from app.language.sentences import split_sentences
from app.language.words import WORD
from app.locales import Language, locale_data
from app.retrieval.index import Index
from app.retrieval.query import Query
from app.retrieval.sections import Section

# Everyone gets the same name. A pronoun would read as a request for "someone".
_ANYONE = "Alex"
_SAYS_LITTLE = 4


@dataclass
class MessageAnalysis:
    router: Router
    index: Index
    message: str
    earlier: Sequence[str]

    @cached_property
    def detected_language(self) -> Language | None:
        """None for a language that the models do not handle."""
        if self.section:
            return self._usual_language
        return self.index.normalizer.language_of(self._read(self.message), self._usual_language)

    @cached_property
    def section(self) -> Section | None:
        """If the message is a suggestion that the customer has tapped."""
        return self.index.sections.asked_for(self.message)

    @property
    def language(self) -> Language:
        return self.detected_language or self._usual_language

    @cached_property
    def gist(self) -> str:
        """The message as the models read it."""
        return self._focus(self._body)

    def intent(self) -> DetectedIntent:
        if self.section:
            return DetectedIntent(Intent.QUESTION)
        if not without_declining_a_person(self._body):
            return DetectedIntent(Intent.THANKS, is_sure=True)
        if any(map(self._tells_of_self_harm, clauses(self._body))):
            return DetectedIntent(Intent.SELF_HARM, is_sure=True, probability=1.0)
        # Danger mentioned in passing is lost in the average of the whole message.
        stretches = [self.router.read(self._clean(stretch)) for stretch in windows(self._body)]
        return detect_intent(self.router.read(self.gist), stretches)

    def part_about(self, intent: Intent) -> "MessageAnalysis":
        """The sentences of that kind alone, so that a report of danger is not answered with a price."""
        sentences = [
            sentence
            for sentence in split_sentences(self._body)
            if self.router.read(self._clean(sentence)).intents[intent] >= thresholds.WORTH_A_PERSON
        ]
        return MessageAnalysis(self.router, self.index, " ".join(sentences) or self.message, ())

    def query(self) -> Query:
        return self._query(self.gist, self._topic)

    def queries(self) -> list[Query]:
        """One for each question in the message."""
        if self.section:
            # The question that led here says which part of a long section is wanted.
            asked = self._query(self._topic[-1], self._topic[:-1]) if self._topic else self.query()
            return [replace(asked, background=(), is_broad=False, section=self.section)]
        parts = [self._focus(self._to_the_point(part)) for part in split_parts(self._body)]
        parts = [part for part in parts if not self._is_pleasantry(part)]
        if not parts:
            return [self.query()]
        return [self._query(part, [*self._topic, *parts[:position]]) for position, part in enumerate(parts)]

    def _query(self, text: str, before: Sequence[str]) -> Query:
        subject, locate = self._subject(text, before), self.index.zones.locate
        named = list(locate(text))
        if subject and named:
            subject = self.index.zones.with_place_of(text, subject)
        elif subject:
            named = next(
                filter(None, (list(locate(said)) for said in reversed(before) if said in subject)), []
            )
        places, is_broad = (
            tuple(one.place for one in named),
            self.router.read(text).is_broad >= thresholds.IS_BROAD,
        )
        return Query(text, self.language, subject, tuple(before), places, is_broad and not subject)

    def _to_the_point(self, part: str) -> str:
        """Without an opening such as "Great, thanks."."""
        first, *rest = split_sentences(part) or [part]
        return " ".join(rest) if rest and self._is_pleasantry(self._clean(first)) else part

    def _subject(self, text: str, before: Sequence[str]) -> str | None:
        """For a follow-up, the last message that stood alone, with the latest follow-up to it."""
        if not (before and self._is_follow_up(text)):
            return None
        anchor = next((message for message in reversed(before) if not self._is_follow_up(message)), before[0])
        return anchor if anchor == before[-1] else f"{anchor} {before[-1]}"

    def _is_follow_up(self, text: str) -> bool:
        return self.router.read(text).is_follow_up >= thresholds.IS_FOLLOW_UP

    def _tells_of_self_harm(self, clause: str) -> bool:
        """It is often said in a few words, beside a longer question."""
        intents = self.router.read(self._clean(clause)).intents
        return intents[Intent.SELF_HARM] >= thresholds.SELF_HARM_IN_A_CLAUSE

    def _is_pleasantry(self, text: str) -> bool:
        intents = self.router.read(text).intents
        return sum(intents[intent] for intent in SOCIAL) >= 0.5

    @cached_property
    def _body(self) -> str:
        body = self._read(self.message)
        # In a language that the tagger cannot read, it takes any word for a name.
        return self._anonymous(self.index.zones.respell(body)) if self.detected_language else body

    @cached_property
    def _earlier_bodies(self) -> list[str]:
        return [self._read(message) for message in self.earlier[-REMEMBERED_MESSAGES:]]

    @cached_property
    def _topic(self) -> list[str]:
        """The earlier messages that were more than pleasantries."""
        texts = (
            self._focus(self._anonymous(self.index.zones.respell(message)))
            for message in self._earlier_bodies
        )
        return [text for text in texts if not self._is_pleasantry(text)]

    @cached_property
    def _usual_language(self) -> Language:
        language = self.index.language
        for message, body in zip(self.earlier[-REMEMBERED_MESSAGES:], self._earlier_bodies, strict=True):
            if not self.index.sections.asked_for(message):
                language = self.index.normalizer.language_of(body, language) or language
        return language

    def _read(self, message: str) -> str:
        body = self.index.normalizer.body(REMOVED.sub("", message).strip() or message)
        return without_declining_a_person(body) or body

    def _anonymous(self, body: str) -> str:
        """Without personal details, so that who is asking cannot sway the answer."""

        def stand_in(kind: Kind, value: str) -> str:
            if kind is Kind.NAME:
                # One word alone is as often a brand that the question turns on.
                return _ANYONE if " " in value else value
            return str(locale_data(self.language, "formats")["my_address"]) if kind is Kind.ADDRESS else ""

        text = self.index.masker.replace(body, stand_in)
        # A sentence that only gave details now says nothing.
        kept = [
            s for s in split_sentences(text) if s in body or "?" in s or len(WORD.findall(s)) > _SAYS_LITTLE
        ]
        return " ".join(kept) or (text if WORD.search(text) else body)

    def _focus(self, message: str) -> str:
        return self._clean(shorten(message))

    def _clean(self, message: str) -> str:
        normalizer = self.index.normalizer
        return normalizer.clean(message, normalizer.language_of(message, self.language) or self.language)
