"""Chooses what to quote: whole units that answer, and as much around them as the question calls for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from app import thresholds
from app.answering.answerer import Finding
from app.answering.units import rest_of_section, unit_of, words_in
from app.domain.reply import Citation, Link
from app.knowledge.document import Passage, Sentence
from app.knowledge.layout import laid_out
from app.locales import cue
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.sections import Section

# Only a unit that cannot be cut, such as a long procedure, makes a reply longer than these.
MAX_WORDS, MAX_WORDS_IF_BROAD = 112, 170
# An answer shorter than this gets the sentences around it, which often hold its conditions.
_SHORT_WORDS = 65
# Where a further paragraph does not fit, about this much of it may: its best sentence, with what that needs.
_CORE_WORDS = 25
_MAX_SECTIONS, _QUESTIONS_IN_ONE_REPLY = 3, 2
_ASKS_HOW = re.compile(rf"\b{cue('asks_how')}\b")
_ANSWERS_ITS_HEADING = re.compile(rf"{cue('answers_its_heading')}\b", re.I)


@dataclass(frozen=True)
class Excerpt:
    """Sentences of one section. The passage is the one that was found there."""

    passage: Passage
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        # Under a question, a bare "No." answers that question, which may be the customer's turned round.
        section, first = self.passage.section, self.sentences[0]
        needs_heading = (
            section.endswith("?")
            and first in self.passage.sentences[:1]
            and _ANSWERS_ITS_HEADING.match(first.text)
        )
        return f"{section} {laid_out(self.sentences)}" if needs_heading else laid_out(self.sentences)

    def as_passage(self) -> Passage:
        return replace(self.passage, sentences=self.sentences)

    def cite(self, number: int) -> Citation:
        document = self.passage.document
        links = (Link.resolved(*link, document.url) for sentence in self.sentences for link in sentence.links)
        return Citation(
            number=number,
            document=document.name,
            title=document.title,
            section=self.passage.section,
            quote=self.passage.quote(self.sentences),
            text=laid_out(self.sentences),
            links=tuple(dict.fromkeys(filter(None, links))),
            url=self.passage.url(self.sentences),
            effective_date=document.effective_date,
            page=self.passage.page(self.sentences),
            version=document.version,
        )


@dataclass
class _Selection:
    index: Index
    chosen: dict[Section, tuple[Passage, set[Sentence]]] = field(default_factory=dict)

    def excerpts(self) -> list[Excerpt]:
        return [
            Excerpt(passage, tuple(sentence for sentence in section.sentences if sentence in kept))
            for section, (passage, kept) in self.chosen.items()
        ]

    def add(self, passage: Passage, unit: Iterable[Sentence], room: float = float("inf")) -> bool:
        """All of the unit, if the reply then fits the room; otherwise none."""
        section = self.index.sections.of(passage)
        found, kept = self.chosen.get(section, (passage, set()))
        wider = _Selection(self.index, self.chosen | {section: (found, kept | {*unit})})
        if fits := sum(map(words_in, paragraphs(wider.excerpts()))) <= room:
            self.chosen = wider.chosen
        return fits

    def says(self, unit: Iterable[Sentence]) -> bool:
        said = {sentence.text for _, kept in self.chosen.values() for sentence in kept}
        return all(sentence.text in said for sentence in unit)


def choose_excerpts(findings: Sequence[Finding], index: Index, spent_words: int = 0) -> list[Excerpt]:
    """The best unit for each question of the message, then others that also answer, while there is room."""
    usual = MAX_WORDS - spent_words
    most = MAX_WORDS_IF_BROAD - spent_words if all(finding.query.is_broad for finding in findings) else usual
    selection = _Selection(index)
    # A message of many questions gets a longer reply, since a rule cut short would lose its conditions.
    share = most // len(findings) if len(findings) <= _QUESTIONS_IN_ONE_REPLY else _SHORT_WORDS
    for finding in findings:
        selection.add(finding.best.passage, unit_of(finding.best, finding, index, share))
    for finding in findings:
        for hit in _also_answering(finding):
            is_beside = hit.passage.document is finding.best.passage.document
            room = most if is_beside else usual
            unit = unit_of(hit, finding, index, room)
            is_new = index.sections.of(hit.passage) not in selection.chosen
            if selection.says(unit) or (is_new and len(selection.chosen) >= _MAX_SECTIONS):
                continue
            # A list is given whole or not at all.
            if not selection.add(hit.passage, unit, room) and hit.passage.kind != "list":
                selection.add(hit.passage, unit_of(hit, finding, index, _CORE_WORDS), room)
    for finding in findings:
        # A procedure that is written as prose runs over several paragraphs.
        wants_more = finding.query.is_broad or finding.query.section or _ASKS_HOW.search(finding.query.text)
        for unit in rest_of_section(finding, index):
            if not selection.add(finding.best.passage, unit, usual if wants_more else _SHORT_WORDS):
                break
    return selection.excerpts()


def paragraphs(excerpts: Sequence[Excerpt], first_number: int = 1) -> list[str]:
    """Headings say what a bare table is about, and which product or plan each of several excerpts is for."""
    titles = [excerpt.passage.document.title for excerpt in excerpts]
    written = []
    for number, (excerpt, title) in enumerate(zip(excerpts, titles, strict=True), first_number):
        section = excerpt.passage.section
        headings = [title] if len(set(titles)) > 1 else []
        if (len(excerpts) > 1 or excerpt.sentences[0].cells) and not excerpt.text.startswith(section):
            headings.append(section)
        heading = " › ".join(dict.fromkeys(headings))
        colon = "" if heading.endswith(("?", ":", ".")) else ":"
        written.append(f"{heading}{colon}\n" * bool(heading) + f"{excerpt.text} [{number}]")
    return written


def _also_answering(finding: Finding) -> Iterator[Hit]:
    best = finding.best
    for hit in finding.hits[1:]:
        is_beside = hit.passage.document is best.passage.document
        needed = thresholds.ALSO_ANSWERS if is_beside else thresholds.ALSO_ANSWERS_ELSEWHERE
        # The same page in another language adds nothing.
        if (
            hit.opens_the_page or hit.answers(needed * best.confidence)
        ) and hit.passage.language == best.passage.language:
            yield hit
