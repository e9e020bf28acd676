"""Chooses the few sentences that answer, and sets them out with numbered citations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from app.knowledge.document import Passage, Sentence, parents, readable
from app.retrieval.hit import Hit

MAX_WORDS = 100
_MAX_PASSAGES = 3
# A further passage is quoted only when it is nearly as sure to answer as the best. One from another page
# is more often beside the point.
_ALSO_ANSWERS, _ALSO_ANSWERS_ELSEWHERE = 0.75, 0.8
# Low, because leaving out an exception misleads, while one sentence too many only lengthens.
_WORTH_QUOTING = 0.15
POINTS_BACK = re.compile(
    r"(this|that|these|those|it|they|such|otherwise|however|but|then|after that|if not|if so"
    r"|est[aoe]s?|es[aoe]s?|sin embargo|pero|si no|en ese caso)\b",
    re.I,
)


@dataclass(frozen=True)
class Citation:
    number: int
    document: str
    title: str
    section: str
    quote: str
    url: str | None
    effective_date: date | None
    page: int | None = None
    version: str | None = None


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
            r"(yes|no|s[ií]|not|only)\b", self.sentences[0].text, re.I
        )
        text = readable(self.sentences)
        return f"{section} {text}" if needs_heading else text

    def cite(self, number: int) -> Citation:
        document, quote = self.passage.document, self.passage.quote(self.sentences)
        return Citation(
            number,
            document.name,
            document.title,
            self.passage.section,
            quote,
            document.url,
            document.effective_date,
            self.passage.page(self.sentences),
            document.version,
        )


@dataclass(frozen=True)
class Answer:
    text: str
    citations: tuple[Citation, ...]
    # What each citation stands for, in the same order.
    passages: tuple[Passage, ...]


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
            share = (
                _ALSO_ANSWERS if hit.passage.document is best.passage.document else _ALSO_ANSWERS_ELSEWHERE
            )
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
    return Answer(
        text,
        tuple(excerpt.cite(number) for number, excerpt in numbered),
        tuple(excerpt.passage for excerpt in excerpts),
    )


def _excerpt(hit: Hit, room: int) -> Excerpt:
    sentences, worth = hit.passage.sentences, hit.sentence_scores
    kept: set[int] = set()
    for position in sorted(range(len(sentences)), key=lambda n: -worth[n]):
        wider = kept | _with_what_it_needs(sentences, position)
        fits = sum(_words(sentences[n].text) for n in wider) <= room
        has_substance = any(not sentences[n].is_lead_in for n in kept)
        if not has_substance or (worth[position] >= _WORTH_QUOTING and fits):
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
