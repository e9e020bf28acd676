"""Finds what staff have taught about a message: an answer, an escalation rule, or a pinned section."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from app import thresholds
from app.guards.masking import PLACEHOLDER
from app.inference.embedder import Vectors
from app.inference.judge_input import against_examples, in_conversation
from app.inference.models import Models
from app.knowledge.written_answer import without_addresses
from app.retrieval.codes import contradicts, find_codes
from app.retrieval.index import Index
from app.retrieval.query import Query
from app.retrieval.sections import Section
from app.storage.message_rules import MessageRule

_READ_AT_MOST, _LISTED_AT_MOST, _RIVALS, _VECTORS_KEPT = 3, 8, 40, 20_000
_CERTAIN = 100.0


@dataclass(frozen=True, eq=False)
class Guidance:
    # As the models read them.
    examples: tuple[str, ...]
    # The answer's, or the one that is pinned. An escalation has none.
    section: Section | None
    rule: MessageRule | None = None
    exceptions: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        if self.rule:
            return f"{'pinned section' if self.section else 'escalation rule'} “{self.rule.label}”"
        assert self.section
        return self.section.passages[0].document.name


@dataclass(frozen=True)
class Match:
    guidance: Guidance
    query: Query
    # Log-odds, roughly.
    score: float
    # What it gives, if it is not an escalation.
    answer: str | None

    @property
    def is_certain(self) -> bool:
        return self.score >= _CERTAIN


@dataclass(frozen=True)
class _Entry:
    """One example of an answer or a pin, or all of an escalation's."""

    guidance: Guidance
    examples: tuple[str, ...]
    answer: str | None

    @property
    def label(self) -> str:
        return self.guidance.rule.label if self.guidance.rule else ""

    @property
    def text(self) -> str:
        return (
            f"{self.examples[0]}: {self.answer}"
            if self.answer
            else f"{self.label}: {' '.join(self.examples)}"
        )


@dataclass(frozen=True)
class _Table:
    rules: Sequence[MessageRule]
    entries: list[_Entry]
    vectors: Vectors


@dataclass
class GuidanceFinder:
    models: Models
    _tables: WeakKeyDictionary[Index, _Table] = field(default_factory=WeakKeyDictionary)

    def __post_init__(self) -> None:
        self._vector = lru_cache(_VECTORS_KEPT)(lambda text: self.models.embedder.embed([text])[0])

    def prepare(self, index: Index, rules: Sequence[MessageRule]) -> bool:
        """Whether there is anything to match."""
        if index not in self._tables or self._tables[index].rules != rules:
            entries = [entry for one in _all_guidance(index, rules) for entry in self._entries(one, index)]
            self._tables[index] = _Table(
                rules, entries, np.array([self._vector(one.text) for one in entries])
            )
        return bool(self._tables[index].entries and self.models.matcher)

    def is_prepared(self, index: Index, rules: Sequence[MessageRule]) -> bool:
        return index in self._tables and self._tables[index].rules == rules

    def exactly(self, index: Index, rules: Sequence[MessageRule], query: Query) -> list[Match]:
        entries = self._tables[index].entries if self.prepare(index, rules) else []
        return [
            Match(one.guidance, query, _CERTAIN, one.answer) for one in entries if query.text in one.examples
        ][:1]

    def matches(self, index: Index, rules: Sequence[MessageRule], query: Query) -> list[Match]:
        """Best first. The last few are unread, and listed only for a language model to choose from."""
        if not self.prepare(index, rules):
            return []
        table, text = self._tables[index], in_conversation(query.subject, query.text)
        if exact := self.exactly(index, rules, query):
            return exact
        vector = self.models.embedder.embed_message(text)
        similarity, nearest = table.vectors @ vector, dict[Guidance, int]()
        for row in np.argsort(-similarity, kind="stable"):
            entry = table.entries[row]
            if len(nearest) == _LISTED_AT_MOST:
                break
            is_for_another = entry.answer and contradicts(query.codes, find_codes(entry.text))
            if not (is_for_another or self._is_excepted(entry.guidance, vector)):
                nearest.setdefault(entry.guidance, row)
        found = [
            self._match(table.entries[row], similarity[row], index, query)
            if rank < _READ_AT_MOST and similarity[row] >= thresholds.GUIDANCE_IN_REACH
            else Match(guidance, query, -_CERTAIN, table.entries[row].answer)
            for rank, (guidance, row) in enumerate(nearest.items())
        ]
        return sorted(found, key=lambda match: -match.score)

    def _is_excepted(self, guidance: Guidance, vector: Vectors) -> bool:
        def nearness(texts: Sequence[str]) -> float:
            return max(float(self._vector(one) @ vector) for one in texts)

        return bool(guidance.exceptions) and nearness(guidance.exceptions) > nearness(guidance.examples)

    def _match(self, entry: _Entry, similarity: float, index: Index, query: Query) -> Match:
        text = in_conversation(query.subject, query.text)
        vector = self.models.embedder.embed_message(text)
        examples = sorted(entry.examples, key=lambda example: -float(self._vector(example) @ vector))
        (judgement,) = self.models.matcher.judge(
            [against_examples(text, examples, entry.answer, entry.label)]
        )
        signals = judgement.logit, similarity, self._rival(text, entry.guidance, index)
        score = float(np.dot(signals, thresholds.GUIDANCE_WEIGHTS)) + thresholds.GUIDANCE_BIAS
        score -= thresholds.RULE_OF_ONE_EXAMPLE * (not entry.answer and len(examples) == 1)
        return Match(entry.guidance, query, score, entry.answer)

    def _rival(self, text: str, guidance: Guidance, index: Index) -> float:
        """A message that is nearer to some page is likelier another question."""
        vector, own = self.models.search_embedder.embed_message(text), guidance.section
        rows = [
            row
            for row in (index.dense.nearest(vector, _RIVALS) if index.passages else ())
            if not index.passages[row].document.is_written_answer
            and index.sections.of(index.passages[row]) is not own
        ]
        nearest = float(index.dense.similarity(vector, rows[:1])[0]) if rows else 0.0
        return max(nearest, thresholds.GUIDANCE_IN_REACH)

    def _entries(self, guidance: Guidance, index: Index) -> Iterator[_Entry]:
        if not guidance.section:
            yield _Entry(guidance, guidance.examples, None)
            return
        passages = guidance.section.passages
        for example in guidance.examples:
            if guidance.rule:
                vector = self.models.search_embedder.embed_message(example)
                nearest = index.dense.similarity(vector, [index.rows[one] for one in passages]).argmax()
                yield _Entry(guidance, (example,), passages[nearest].text)
            else:
                yield _Entry(guidance, (example,), without_addresses(" ".join(one.text for one in passages)))


def _all_guidance(index: Index, rules: Sequence[MessageRule]) -> Iterator[Guidance]:
    def read(examples: Sequence[str]) -> tuple[str, ...]:
        return tuple(as_example(one, index) for one in examples)

    # An escalation comes first where they share an example, and then the latest.
    for rule in sorted(rules, key=lambda rule: (not rule.document, rule.changed_at), reverse=True):
        section = index.sections.named(rule.document, rule.label) if rule.document else None
        if section or not rule.document:
            yield Guidance(read(rule.examples), section, rule, read(rule.exceptions))
    answers = {section.passages[0].document.name: section for section in reversed(index.sections.all())}
    for section in answers.values():
        if (document := section.passages[0].document).is_written_answer:
            yield Guidance(read(document.questions), section)


def as_example(text: str, index: Index) -> str:
    """As a message is read."""
    normalizer = index.normalizer
    body = index.zones.respell(normalizer.body(PLACEHOLDER.sub("", text)))
    return normalizer.clean(body, normalizer.language_of(body, index.language) or index.language)
