"""Finds documents that repeat each other, and sentences that give different figures for the same thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations

from app import thresholds
from app.answering.quantities import Quantity, stated_quantities
from app.answering.statements import Statement, are_about_other_products, statements_in
from app.inference.embedder import Embedder
from app.inference.entailment import Entailment
from app.knowledge.document import Document, Passage
from app.language.words import for_model
from app.locales import Language, cue
from app.retrieval.dense import DenseIndex

_SHARED_PASSAGES = 0.8
_SHARED_BY_MANY = 20
_SHARED_PHRASES = 0.4
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|ember|ober)?"
_VERSION = re.compile(
    r"(?<!\d)(?:\d\d?[-. ]){0,2}(?:19|20)\d\d(?:[-./ ]?\d\d?){0,2}(?!\d)|\(\d\)"
    rf"|\b(?:(?:v|version|rev) ?\d+(?:\.\d+)*|{_MONTH}|{cue('older', 'files')}|{cue('newer', 'files')})\b"
)
_NEIGHBOURS = 6
_STEM = re.compile(r"\b\w{5}")
_NUMBER = re.compile(
    r"(?<![\w-])(?:[€£$]\d+(?:[.,]\d+)*|\d+(?:[.,:]\d+)*(?: ?[%€]|[ -]?(?:working )?[^\W\d]+\b)?)"
)


def duplicates(passages: Sequence[Passage]) -> list[tuple[str, str]]:
    """Pairs of documents of which one is nearly all in the other, whatever their formats."""
    holders: dict[str, set[str]] = defaultdict(set)
    for passage in passages:
        holders[for_model(passage.text)].add(passage.document.name)
    sizes = Counter(name for names in holders.values() for name in names)
    rare = (sorted(names) for names in holders.values() if len(names) < _SHARED_BY_MANY)
    shared = Counter(pair for names in rare for pair in combinations(names, 2))
    return [(a, b) for (a, b), n in sorted(shared.items()) if n >= _SHARED_PASSAGES * min(sizes[a], sizes[b])]


def older_versions(passages: Sequence[Passage]) -> list[tuple[str, str]]:
    """Each with the latest that is much like it, and has its name or title but for a date or version."""
    phrases: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for passage in passages:
        words = re.sub(r"\d+", "0", for_model(passage.text)).split()
        phrases[passage.document.name].update(zip(words, words[1:], words[2:], strict=False))
    documents = {passage.document.name: passage.document for passage in passages}
    families: dict[str, list[Document]] = defaultdict(list)
    for document in documents.values():
        for label in {_undated(document.name.rpartition(".")[0]), _undated(document.title)}:
            families[label].append(document)

    def are_alike(one: Document, other: Document) -> bool:
        own, others = phrases[one.name], phrases[other.name]
        return (
            one.body != other.body and len(own & others) >= _SHARED_PHRASES * min(len(own), len(others)) > 0
        )

    pairs: dict[str, str] = {}
    for family in families.values():
        *earlier, latest = sorted(family, key=_age)
        pairs |= {
            one.name: latest.name for one in earlier if _age(one) != _age(latest) and are_alike(one, latest)
        }
    return sorted(pairs.items())


def _undated(name: str) -> str:
    return " ".join(
        word for word in re.findall(r"[^\W_]+", _VERSION.sub(" ", _spaced(name))) if word != "index"
    )


def _spaced(name: str) -> str:
    return name.lower().replace("_", " ")


def _age(document: Document) -> tuple[bool, date, bool, list[int]]:
    """The oldest sorts first. Among dated names, the one with no date is taken to be in use."""
    marks = [m[0] for m in _VERSION.finditer(_spaced(f"{document.name.rpartition('.')[0]} {document.title}"))]
    numbers = sorted(map(int, re.findall(r"\d{1,8}", " ".join(marks))), key=lambda number: number < 1900)
    is_called_new = any(re.fullmatch(cue("newer", "files"), mark) for mark in marks)
    is_called_old = any(re.fullmatch(cue("older", "files"), mark) for mark in marks)
    return not is_called_old, document.first_day, not marks or is_called_new, numbers + [1] * is_called_new


def disagreements(
    passages: Sequence[Passage], language: Language, embedder: Embedder, entailment: Entailment
) -> Iterator[tuple[Statement, Statement]]:
    statements = [statement for passage in passages for statement in statements_in(passage, language)]
    if not statements:
        return
    vectors = embedder.embed(
        [_NUMBER.sub(lambda m: re.sub(r"[\d.,:]+", "N", m[0]), s.text) for s in statements]
    )
    index = DenseIndex(vectors)
    pairs = {
        (min(one, other), max(one, other))
        for one, vector in enumerate(vectors)
        for other in index.nearest(vector, _NEIGHBOURS)
        if vector @ vectors[other] >= thresholds.STATEMENTS_ALIKE
    }
    for first, second in ((statements[a], statements[b]) for a, b in sorted(pairs)):
        if _are_comparable(first, second) and _differ_only_in_a_figure(first, second, language, entailment):
            yield first, second


def _are_comparable(first: Statement, second: Statement) -> bool:
    one, other = first.passage, second.passage
    if one is other or (one.document is other.document and one.kind == other.kind == "row"):
        return False
    if _is_set_apart(first, second) or _is_set_apart(second, first):
        return False
    return not are_about_other_products(first, second)


def _is_set_apart(item: Statement, other: Statement) -> bool:
    """A bullet that is no sentence holds only on its heading's terms, which the model does not weigh."""
    if item.passage.kind != "list" or item.text.endswith("."):
        return False
    subject = set(_STEM.findall(item.passage.context.lower()))
    return subject.isdisjoint(_STEM.findall(other.in_context(other.text).lower()))


def _differ_only_in_a_figure(
    first: Statement, second: Statement, language: Language, entailment: Entailment
) -> bool:
    """As they stand, one denies the other. With the same figure put in both, they say the same."""
    for source, claim in ((first, second), (second, first)):
        for mended in _with_figure_from(source, claim, language):
            follows = entailment.infer(source.in_context(source.text), mended).entailment
            if (
                follows < thresholds.FOLLOWS
                or entailment.infer(claim.in_context(claim.text), source.text).contradiction
                < thresholds.DENIED
            ):
                continue
            # A fragment may lean on its heading for a condition that sets it apart.
            is_plain = follows >= thresholds.PLAINLY_FOLLOWS and claim.text.endswith(".")
            if (
                is_plain
                or entailment.infer(claim.in_context(mended), source.text).entailment
                >= thresholds.FOLLOWS_BACK
            ):
                return True
    return False


def _with_figure_from(source: Statement, claim: Statement, language: Language) -> Iterator[str]:
    for own, ours in _unmatched(claim, source, language):
        for theirs, figure in _unmatched(source, claim, language):
            if figure.unit == ours.unit:
                yield claim.text[: own.start()] + theirs[0] + claim.text[own.end() :]


def _unmatched(
    statement: Statement, other: Statement, language: Language
) -> Iterator[tuple[re.Match[str], Quantity]]:
    for match in _NUMBER.finditer(statement.text):
        figures = stated_quantities(statement.text[match.start() :], language)
        if figures and figures[0].unit and not any(map(figures[0].agrees_with, other.figures)):
            yield match, figures[0]
