"""Answers in the documents' own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from app.answering.answerer import Answer, Question
from app.answering.excerpts import Excerpt, choose_excerpts, paragraphs
from app.answering.units import words_in
from app.domain.reply import Reply
from app.language.geography import find_places
from app.language.wording import Wording, language_name
from app.locales import Language
from app.retrieval.zones import Location


@dataclass(frozen=True)
class QuotingAnswerer:
    wording: Wording
    leads = False

    async def answer(self, question: Question) -> Reply | None:
        if not (findings := question.evidence.answers):
            return None
        locations, note = [*question.index.zones.locate(question.text)], [*self._language_note(question)]
        places = {self._mapping(one, question.language): one.zone for one in locations if one.zone}
        answer = quote(choose_excerpts(findings, question.index, words_in(" ".join([*places, *note]))))
        quoted = answer.text.lower()
        lead = " ".join([*(line for line, zone in places.items() if zone.lower() in quoted), *note])
        reply = question.answered(replace(answer, text=f"{lead}\n\n{answer.text}".lstrip()))
        # Of two places, the one that the reply speaks of must not pass for both.
        named = {place.name for mention in find_places(answer.text) for place in mention.places}
        is_covered = {any(named.intersection(one.place.chain)) for one in locations}
        return replace(reply, is_partial=reply.is_partial or len(is_covered) > 1)

    def _mapping(self, location: Location, language: Language) -> str:
        """The customer can then see why a zone was chosen, and correct it."""
        return self.wording.say("place_is_in", language, place=location.place.name, zone=location.zone)

    def _language_note(self, question: Question) -> Iterator[str]:
        if (written_in := question.evidence.answers[0].best.passage.language) != question.language:
            name = language_name(written_in, question.language)
            yield self.wording.say("quote_in_other_language", question.language, document_language=name)


def quote(excerpts: Sequence[Excerpt]) -> Answer:
    citations = tuple(excerpt.cite(number) for number, excerpt in enumerate(excerpts, 1))
    sources = tuple(excerpt.as_passage() for excerpt in excerpts)
    return Answer("\n\n".join(paragraphs(excerpts)), citations, sources)
