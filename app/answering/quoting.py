"""Answers in the documents' own words: chooses the few sentences that answer, and cites them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app import thresholds
from app.answering.answerer import Answer, Question
from app.domain.reply import Citation, Reply
from app.knowledge.document import Passage, Sentence, parents, readable
from app.language.wording import Wording, language_name
from app.locales import cue
from app.retrieval.hit import Hit

MAX_WORDS = 100
_MAX_PASSAGES = 3
POINTS_BACK = re.compile(rf"{cue('points_back')}\b", re.I)


@dataclass(frozen=True)
class QuotingAnswerer:
    wording: Wording

    async def answer(self, question: Question) -> Reply | None:
        if not question.evidence.answers:
            return None
        answer = quote(choose_excerpts(question.evidence.answers))
        if (language := question.language) != question.index.language:
            name = language_name(question.index.language, language)
            lead = self.wording.say("quote_in_other_language", language, document_language=name)
            answer = replace(answer, text=f"{lead}\n\n{answer.text}")
        return question.answered(answer)


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        # Under a question, a bare "No." answers that question, which may be the customer's turned round.
        section = self.passage.section
        replies_to_heading = section.endswith("?") and self.sentences[0] is self.passage.sentences[0]
        needs_heading = replies_to_heading and re.match(
            rf"{cue('answers_its_heading')}\b", self.sentences[0].text, re.I
        )
        text = readable(self.sentences)
        return f"{section} {text}" if needs_heading else text

    def cite(self, number: int) -> Citation:
        document = self.passage.document
        return Citation(
            number=number,
            document=document.name,
            title=document.title,
            section=self.passage.section,
            quote=self.passage.quote(self.sentences),
            url=document.url,
            effective_date=document.effective_date,
            page=self.passage.page(self.sentences),
            version=document.version,
        )


def choose_excerpts(parts: Sequence[Sequence[Hit]]) -> list[Excerpt]:
    """The best passage for each part of the question, then others that also answer, while there is room."""
    excerpts: dict[Passage, Excerpt] = {}
    for best, *_ in parts:
        excerpt = _excerpt(best, MAX_WORDS // len(parts))
        if earlier := excerpts.get(best.passage):
            both = {*earlier.sentences, *excerpt.sentences}
            excerpt = replace(excerpt, sentences=tuple(s for s in best.passage.sentences if s in both))
        excerpts[best.passage] = excerpt
    for best, *others in parts:
        for hit in others:
            is_beside = hit.passage.document is best.passage.document
            share = thresholds.ALSO_ANSWERS if is_beside else thresholds.ALSO_ANSWERS_ELSEWHERE
            if hit.confidence < share * best.confidence or len(excerpts) >= _MAX_PASSAGES:
                continue
            excerpt = _excerpt(hit, MAX_WORDS)
            is_new = all(excerpt.text not in other.text for other in excerpts.values())
            if is_new and sum(_words(e.text) for e in (*excerpts.values(), excerpt)) <= MAX_WORDS:
                excerpts.setdefault(hit.passage, excerpt)
    return list(excerpts.values())


def quote(excerpts: Sequence[Excerpt]) -> Answer:
    numbered = list(enumerate(excerpts, 1))
    text = "\n\n".join(f"{excerpt.text} [{number}]" for number, excerpt in numbered)
    citations = tuple(excerpt.cite(number) for number, excerpt in numbered)
    return Answer(text, citations, tuple(excerpt.passage for excerpt in excerpts))


def _excerpt(hit: Hit, room: int) -> Excerpt:
    sentences, worth = hit.passage.sentences, hit.sentence_scores
    kept: set[int] = set()
    for position in sorted(range(len(sentences)), key=lambda n: -worth[n]):
        wider = kept | _with_what_it_needs(sentences, position)
        fits = sum(_words(sentences[n].text) for n in wider) <= room
        has_substance = any(not sentences[n].is_lead_in for n in kept)
        if not has_substance or (worth[position] >= thresholds.WORTH_QUOTING and fits):
            kept = wider
    return Excerpt(hit.passage, tuple(sentences[n] for n in sorted(kept)))


def _with_what_it_needs(sentences: Sequence[Sentence], position: int) -> set[int]:
    """A list item needs what it stands under, and "This limit..." needs the sentence before."""
    sentence = sentences[position]
    needed = {position, *parents(sentences, position)}
    leans_back = position and not sentence.marker and not sentence.is_lead_in
    if leans_back and (_announces(sentences[position - 1]) or POINTS_BACK.match(sentence.text)):
        needed |= _with_what_it_needs(sentences, position - 1)
    if _announces(sentence) and not sentence.is_lead_in and position + 1 < len(sentences):
        needed.add(position + 1)
    # The rest of a list item is often the exception to its first sentence.
    if sentence.marker and any(
        s.depth == sentence.depth and not s.marker for s in sentences[position + 1 :][:1]
    ):
        needed.add(position + 1)
    return needed


def _announces(sentence: Sentence) -> bool:
    return sentence.text.endswith((":", "?"))


def _words(text: str) -> int:
    return len(re.findall(r"\w+", text))
