"""Joins paragraphs, since real pages often put several subjects in one, with no heading to name them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from app.knowledge.document import Passage, Sentence
from training.corpus import Business, Message

_SHARE_OF_PAGES = 0.25
_MOST_WORDS = 85


def with_long_passages(business: Business, rng: random.Random) -> Business:
    # The passage that each has become a part of, and the number of its first sentence there.
    moved = {passage: (passage, 0) for passage in business.passages}
    for _, page in groupby(business.passages, lambda passage: passage.document.name):
        for run in _runs([*page]) if rng.random() < _SHARE_OF_PAGES else ():
            moved |= _joined(run) if len(run) > 1 else {}

    def relabelled(message: Message) -> Message:
        answers = tuple(dict.fromkeys(moved[passage][0] for passage in message.answers))
        quoted = frozenset(moved[message.answers[0]][1] + number for number in message.quoted)
        near_miss = message.near_miss and moved[message.near_miss][0]
        return replace(message, answers=answers, quoted=quoted, near_miss=near_miss)

    passages = [*dict.fromkeys(passage for passage, _ in moved.values())]
    return replace(business, passages=passages, messages=[*map(relabelled, business.messages)])


def _runs(page: Sequence[Passage]) -> Iterator[list[Passage]]:
    run: list[Passage] = []
    for passage in (passage for passage in page if passage.kind == "paragraph"):
        if sum(len(one.text.split()) for one in (*run, passage)) > _MOST_WORDS:
            yield run
            run = []
        run.append(passage)
    yield run


def _joined(run: Sequence[Passage]) -> dict[Passage, tuple[Passage, int]]:
    sentences: list[Sentence] = []
    starts = {}
    for passage in run:
        if passage.section.endswith("?"):  # Its answer would make no sense without it.
            sentences.append(Sentence(passage.section, None))
        starts[passage] = len(sentences)
        sentences += passage.sentences
    title = run[0].document.title
    whole = replace(run[0], section=title, context=title, sentences=tuple(sentences))
    return {passage: (whole, start) for passage, start in starts.items()}
