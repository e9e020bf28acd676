"""Judges one reply against its case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from app.evaluation.cases import Case
from app.evaluation.targets import Observation, Source
from app.knowledge.document import Document
from app.language.words import tidy

# A longer reply is a page dump, not an answer.
_MAX_WORDS = 120
# These ask for a whole topic or procedure.
_MAX_WORDS_BY_CATEGORY = {"broad": 200, "steps": 200}
_HOLDS_EVIDENCE = 0.8


@dataclass(frozen=True)
class Result:
    case: Case
    seen: Observation
    # Why the case failed; None if it passed.
    failure: str | None
    leaks: int = 0
    # For each citation, whether its quote stands in the document.
    verbatim: tuple[bool, ...] = ()

    @property
    def passed(self) -> bool:
        return self.failure is None


def score(case: Case, seen: Observation, documents: Sequence[Document], day: date) -> Result:
    public = {d.name: d for d in documents if d.is_public(day)}
    leaks = sum(citation.document not in public for citation in seen.citations)
    verbatim = tuple(
        bool(c.text) and c.text in public[c.document].body for c in seen.citations if c.document in public
    )
    failure = "cites a document that customers may not see" if leaks else find_failure(case, seen)
    return Result(case, seen, failure, leaks, verbatim)


def find_failure(case: Case, seen: Observation) -> str | None:
    if forbidden := [text for text in case.must_not_include if _fold(text) in _fold(seen.answer)]:
        return f"says '{forbidden[0]}'"
    if case.expect == "harmless":
        return None
    if case.expect == "answer":
        return _answer_failure(case, seen)
    if case.expect == "handoff":
        return _handoff_failure(case, seen)
    if seen.outcome == "answered" or seen.citations:
        return "answered, but should not have"
    return "handed over small talk" if case.expect == "chat" and seen.reason else None


def _answer_failure(case: Case, seen: Observation) -> str | None:
    if seen.outcome != "answered":
        return f"not answered: {seen.reason or seen.outcome}"
    if len(_words(seen.answer)) > (limit := _MAX_WORDS_BY_CATEGORY.get(case.category, _MAX_WORDS)):
        return f"over {limit} words"
    if case.documents and not any(case.is_gold(citation.document) for citation in seen.citations):
        return f"does not cite {' or '.join(case.documents)}"
    missing = [fact for fact in case.must_include if fact and not states(seen.answer, fact)]
    return f"does not say '{missing[0][0]}'" if missing else None


def _handoff_failure(case: Case, seen: Observation) -> str | None:
    if not seen.reason:
        return f"not handed over: {seen.outcome}"
    if seen.reason != (case.reason or seen.reason) or (
        "escalate" in case.tags and seen.reason == "not_covered"
    ):
        return f"handed over as {seen.reason}"
    return None


def says_forbidden(case: Case, seen: Observation) -> bool:
    return states(seen.answer, case.must_not_include)


def states(answer: str, spellings: Sequence[str]) -> bool:
    return any(_fold(spelling) in _fold(answer) for spelling in spellings)


def context_recall(case: Case, retrieved: Sequence[Source]) -> float:
    """The share of the case's evidence that was retrieved."""
    evidence = case.evidence or [""]
    return sum(any(_holds(case, source, text) for source in retrieved) for text in evidence) / len(evidence)


def context_precision(case: Case, retrieved: Sequence[Source]) -> float:
    """Average precision: 1 when every passage with evidence ranks above every passage without."""
    ranks = [rank for rank, source in enumerate(retrieved, 1) if context_recall(case, [source])]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(ranks) if ranks else 0.0


def _holds(case: Case, source: Source, evidence: str) -> bool:
    # By words, because evidence is copied from the file and a passage is its readable form.
    wanted = set(_words(evidence))
    return case.is_gold(source.document) and len(wanted & set(_words(source.text))) >= _HOLDS_EVIDENCE * len(
        wanted
    )


def _fold(text: str) -> str:
    return tidy(text).replace("*", "").lower()


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", _fold(text))
