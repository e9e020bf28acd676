"""Question and passage pairs for the judge."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from app.inference.embedder import Embedder
from app.inference.judge_input import Pair, in_conversation
from app.knowledge.document import Passage
from app.language.sentences import split_sentences
from app.language.words import for_model
from app.retrieval.lexical import LexicalIndex
from training.corpus import Business
from training.questions import is_how_to, is_wrong, with_topic_changes

_NEIGHBOURS = 12
# If every wrong passage were a close one, the judge would learn that an unrelated passage answers.
_FARTHER_SHARE = 0.3
# The most pairs to take from each file of people's questions. HetPQA's wrong passages are mostly easy.
_FROM_PEOPLE = {"dstc9-dev.jsonl": 3000, "epqa-dev.jsonl": 5000, "hetpqa.jsonl": 1500}
_LONGEST_PASSAGE_WORDS = 70


@dataclass(frozen=True)
class Example:
    pair: Pair
    answers: bool
    quoted: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Question:
    """A message with its labelled passages, and the wrong ones that search ranks highest for it."""

    own: tuple[Example, ...]
    confusable: tuple[Example, ...] = ()
    is_everyday: bool = False


def make_questions(business: Business, embedder: Embedder, rng: random.Random) -> Iterator[Question]:
    texts = [passage.text_in_context for passage in business.passages]
    lexical, how_to = LexicalIndex(texts, business.language), is_how_to(business)
    # Each passage's questions together, with its near misses among them.
    place = {passage: number for number, passage in enumerate([*business.passages, None])}
    messages = sorted(
        with_topic_changes(business, rng),
        key=lambda message: place[next(iter(message.answers), message.near_miss)] + rng.random(),
    )
    queries = [in_conversation(message.earlier, message.text) for message in messages]
    similarities = embedder.embed(queries) @ embedder.embed(texts).T
    for message, query, similarity in zip(messages, queries, similarities, strict=True):
        bm25 = lexical.scores(query)
        ranked = [business.passages[i] for i in np.argsort(-similarity - 0.12 * bm25 / max(bm25.max(), 1))]
        others = [p for p in ranked if p is not message.near_miss and is_wrong(p, message, how_to)][
            :_NEIGHBOURS
        ]
        if len(others) > 2 and rng.random() < _FARTHER_SHARE:
            others.insert(rng.randrange(2), others.pop(rng.randrange(2, len(others))))
        own = [Example(_pair(query, passage), True, message.quoted) for passage in message.answers]
        own += [Example(_pair(query, message.near_miss), False)] if message.near_miss else []
        confusable = tuple(Example(_pair(query, passage), False) for passage in others)
        yield Question(tuple(own), confusable, message.is_everyday)


def people_questions(folder: Path, rng: random.Random) -> Iterator[Question]:
    for name, most in _FROM_PEOPLE.items():
        rows = [*map(json.loads, (folder / name).read_text("utf-8").splitlines())]
        rows = [row for row in rows if len(row["passage"].split()) <= _LONGEST_PASSAGE_WORDS]
        for row in rng.sample(rows, min(most, len(rows))):
            heading, _, text = row["passage"].rpartition("\n")
            context = f"FAQ > {heading}" if heading else "About the product"
            pair = Pair(for_model(row["question"]), context, tuple(split_sentences(text)))
            yield Question((Example(pair, bool(row["label"])),))


def _pair(question: str, passage: Passage) -> Pair:
    return Pair(question, passage.context, tuple(sentence.text for sentence in passage.sentences))
