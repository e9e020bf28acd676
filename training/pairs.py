"""Turns a business's labelled messages into question and passage pairs for the judge."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.inference.embedder import Embedder
from app.inference.judge_input import Pair, in_conversation
from app.knowledge.document import Passage
from app.knowledge.markdown import CELL_SEPARATOR
from app.language.words import for_model
from app.retrieval.index import MessageNormalizer
from app.retrieval.lexical import LexicalIndex
from training.corpus import Business, Message

_ELLIPSES = (
    "and {}",
    "what about {}",
    "and for {}",
    "and the {}",
    "how about {}",
    "{}",
    "ok and {}",
    "now {}",
)
_TOPIC_CHANGE_SHARE = 0.05
_NEIGHBOURS = 12
# If every wrong passage were a close one, the judge would learn that an unrelated passage answers.
_FARTHER_SHARE = 0.3
# In a help centre of how-to articles, the rest of the article often answers too.
_HOW_TO_SHARE = 0.06


@dataclass(frozen=True)
class Example:
    pair: Pair
    answers: bool
    quoted: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Question:
    """A message with its own passage, and the other passages that retrieval would confuse with it."""

    own: Example
    confusable: tuple[Example, ...]
    in_english: bool


def make_questions(business: Business, embedder: Embedder, rng: random.Random) -> list[Question]:
    texts = [passage.text_in_context for passage in business.passages]
    normalizer = MessageNormalizer(texts, business.language)
    lexical = LexicalIndex(texts, business.language)
    written = [*business.messages, *_row_follow_ups(business, rng)]
    messages = [
        replace(m, text=normalizer.body(m.text), earlier=m.earlier and normalizer.body(m.earlier))
        for m in written
    ]
    languages = [
        normalizer.language_of(f"{m.earlier or ''} {m.text}", business.language) or business.language
        for m in messages
    ]
    answerable = [
        m
        for m, language in zip(messages, languages, strict=True)
        if m.label == "answers" and not m.earlier and language == business.language
    ]
    how_to = sum(m.label == "broad" for m in messages) > _HOW_TO_SHARE * len(messages)
    queries = [
        in_conversation(
            m.earlier and normalizer.clean(m.earlier, language), normalizer.clean(m.text, language)
        )
        for m, language in zip(messages, languages, strict=True)
    ]
    similarities = embedder.embed(queries) @ embedder.embed(texts).T
    questions = []
    for message, language, query, similarity in zip(messages, languages, queries, similarities, strict=True):
        bm25 = lexical.scores(query)
        ranked = [business.passages[i] for i in np.argsort(-similarity - 0.2 * bm25 / max(bm25.max(), 1))]
        others = [p for p in ranked if _is_another(p, message, how_to)][:_NEIGHBOURS]
        if len(others) > 2 and rng.random() < _FARTHER_SHARE:
            others.insert(rng.randrange(2), others.pop(rng.randrange(2, len(others))))
        if answerable and not message.earlier and rng.random() < _TOPIC_CHANGE_SHARE:
            earlier = rng.choice(answerable)
            if earlier.passage.document is not message.passage.document:
                query = in_conversation(normalizer.clean(earlier.text, business.language), query)
                others = [earlier.passage, *others[:1]]
        own = Example(_pair(query, message.passage), message.label != "near_miss", message.quoted)
        confusable = tuple(Example(_pair(query, passage), False) for passage in others[:3])
        questions.append(Question(own, confusable, language == business.language == "en"))
    return questions


def _is_another(passage: Passage, message: Message, how_to: bool) -> bool:
    if message.label == "broad" or (how_to and message.label == "answers" and passage.kind != "row"):
        return passage.document is not message.passage.document
    return passage is not message.passage


def _pair(question: str, passage: Passage) -> Pair:
    return Pair(question, passage.context, tuple(sentence.text for sentence in passage.sentences))


def _row_follow_ups(business: Business, rng: random.Random) -> Iterator[Message]:
    """A question about one row, then "and <another row>?", which that other row answers."""
    for message in business.messages:
        if message.label != "answers" or message.earlier or message.passage.kind != "row":
            continue
        siblings = _sibling_rows(message.passage, business.passages)
        if (
            business.language == "en"
            and siblings
            and _row_key(message.passage) in for_model(message.text)
            and rng.random() < 0.6
        ):
            row = rng.choice(siblings)
            yield replace(
                message, earlier=message.text, text=rng.choice(_ELLIPSES).format(_row_key(row)), passage=row
            )


def _sibling_rows(row: Passage, passages: Sequence[Passage]) -> list[Passage]:
    return [p for p in passages if p.kind == "row" and p is not row and p.context == row.context]


def _row_key(row: Passage) -> str:
    return for_model(row.text.split(CELL_SEPARATOR)[0].split(": ")[-1])
