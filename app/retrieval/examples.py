"""Example questions, which lead a search to the passage that staff had in mind."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wordfreq import zipf_frequency

from app import thresholds
from app.inference.embedder import Embedder, Vectors
from app.knowledge.document import Passage
from app.locales import cue_words
from app.retrieval.index import Index

# In a longer document, which passage answers an example is a guess, so the judge has the last word.
_SHORT_DOCUMENT = 2
_NEGATIONS = cue_words("negation")


def with_example_headings(passages: Sequence[Passage], likeness: Vectors) -> list[Passage]:
    """Copies with a question for their heading. `likeness` has a row for each question."""
    document = passages[0].document
    is_short = len(passages) <= _SHORT_DOCUMENT and len({passage.section for passage in passages}) == 1
    return [
        replace(passage, context=question, example=question, is_staff_answer=is_short)
        for question, row in zip(document.questions, likeness, strict=True)
        for passage in (passages if is_short else [passages[int(row.argmax())]])
    ]


def asks_the_same(question: str, passage: Passage, index: Index, embedder: Embedder) -> bool:
    """Whether the question means what the passage's example does, and brings in nothing of its own."""
    if not (passage.example and passage.is_staff_answer):
        return False
    example = index.normalizer.clean(index.normalizer.body(passage.example), index.language)
    known = set(index.lexical.terms(" ".join([passage.text, *passage.document.questions])))
    new_words = [
        word for word in re.findall(r"\w+", question) if not known.issuperset(index.lexical.terms(word))
    ]
    if any(
        w.isdigit() or w in _NEGATIONS or zipf_frequency(w, index.language) < thresholds.TELLING
        for w in new_words
    ):
        return False
    return (
        float(embedder.embed_message(question) @ embedder.embed_message(example))
        >= thresholds.SAME_AS_THE_EXAMPLE
    )
