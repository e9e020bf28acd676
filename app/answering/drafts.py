"""A model's checked sentences as one reply: what it lacks as a whole, and how it is cited."""

from collections.abc import Sequence
from itertools import groupby

from app.answering.answerer import Answer, Finding
from app.answering.excerpts import Excerpt
from app.answering.literals import figures_missing
from app.answering.quotes import merged
from app.answering.units import is_an_exception, words_in
from app.answering.verifier import LIST_MARKER, CheckedSentence
from app.domain.trace import DroppedSentence, TracedDraft

_MAX_WORDS, _MAX_QUESTION_WORDS = 260, 45
_QUESTION_MARKS = ("?", "؟", ";")


def fault_of_answer(sentences: Sequence[CheckedSentence]) -> str | None:
    if not sentences:
        return "it has no sentence"
    return "it is too long" if sum(words_in(sentence.text) for sentence in sentences) > _MAX_WORDS else None


def fault_of_question(text: str) -> str | None:
    is_one_question = text.endswith(_QUESTION_MARKS) and words_in(text) <= _MAX_QUESTION_WORDS
    return None if is_one_question else "it is not one short question"


def left_out(
    sentences: Sequence[CheckedSentence], findings: Sequence[Finding], sources: Sequence[Excerpt]
) -> str | None:
    """True sentences from a weak model can still be a worse answer than the quote would be."""
    written = " ".join(sentence.text for sentence in sentences)
    quoted = {one for sentence in sentences for quote in sentence.quotes for one in quote.sentences}
    best = [finding.best.best_sentence for finding in findings]
    needed = (
        one
        for source in sources
        for one in source.sentences
        if one in best
        or one.marker
        or is_an_exception(one)
        or (len(sources) > 1 and one is source.sentences[0])
    )
    lost = next((one for one in needed if one not in quoted or figures_missing(one.text, written)), None)
    return f"it leaves out “{lost.text}”" if lost else None


def traced(sentences: Sequence[CheckedSentence], fault: str | None) -> TracedDraft:
    failed = [
        DroppedSentence(text=one.text, fate="unsupported", cause=one.cause) for one in sentences if one.cause
    ]
    return TracedDraft(
        text=_joined([sentence.text for sentence in sentences]),
        supported=len(sentences) - len(failed),
        dropped=failed,
        rejection=fault or ("a sentence failed" if failed else None),
    )


def cite(sentences: Sequence[CheckedSentence]) -> Answer:
    """A source for each section, numbered in the order of use, and marked after each run that rests on it."""
    excerpts = merged([quote for sentence in sentences for quote in sentence.quotes])
    numbers = {excerpt.passage: number for number, excerpt in enumerate(excerpts, 1)}

    def markers(sentence: CheckedSentence) -> str:
        return "".join(f"[{n}]" for n in sorted({numbers[quote.source.passage] for quote in sentence.quotes}))

    texts = []
    for marks, run in groupby(sentences, markers):
        *others, last = (sentence.text for sentence in run)
        texts += [*others, f"{last} {marks}".rstrip()]
    citations = tuple(excerpt.cite(number) for number, excerpt in enumerate(excerpts, 1))
    return Answer(_joined(texts), citations, tuple(excerpt.as_passage() for excerpt in excerpts))


def _joined(sentences: Sequence[str]) -> str:
    """Prose runs on, a list stands right under it, and a blank line ends the list."""
    runs = groupby(sentences, lambda sentence: bool(LIST_MARKER.match(sentence)))
    return "".join("\n".join(["", *run, "\n"]) if is_list else " ".join(run) for is_list, run in runs).strip()
