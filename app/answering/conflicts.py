"""Warns staff when what they publish gives other figures than a document that is in force with it.

This is the quick look that every change gets. `check` reads the whole folder, with the verifier.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime

import numpy as np
from wordfreq import zipf_frequency

from app.answering.statements import Statement, are_about_other_products, statements_in
from app.knowledge.document import Document
from app.language.detection import Language
from app.language.words import WORD
from app.retrieval.dense import DenseIndex
from app.retrieval.edition import Edition
from app.retrieval.library import Library
from app.retrieval.preparation import Prepared
from app.storage.notices import TellStaff
from app.storage.store import Store

_ALIKE = 0.7
# The share of its telling words that one statement has in common with the other, and the other with it.
_NEARLY_ALL, _MOST = 0.75, 0.6
# On the Zipf scale. Commoner words than this carry grammar and not the subject.
_TELLING = 5.6
# The currency says as much.
_OF_A_PRICE = {"price", "cost", "fee", "preci", "cuest", "coste"}
_NEIGHBOURS, _PASSAGES_READ, _DOCUMENTS_NAMED = 5, 500, 3


def warnings_for(edition: Edition, name: str, today: date) -> list[str]:
    versions = edition.schedules.get(name, [])
    return list(dict.fromkeys(warning for one in versions for warning in conflicts(edition, one, today)))


def conflicts(edition: Edition, new: Prepared, today: date) -> list[str]:
    """A warning for each document that disagrees with this one, with the first place where it does."""
    rivals = [one for one in edition.versions.values() if _meet(edition, new.document, one.document, today)]
    found: dict[str, str] = {}
    for own, other in _neighbours(new, rivals) if rivals else ():
        name = other.passage.document.name
        if name not in found and _disagree(own, other, edition.language):
            found[name] = (
                f"{new.document.name} and {name} share days in force, so a reply could quote both: "
                f"“{own.text}” and “{other.text}”. If one replaces the other, delete the old one "
                "or give it a last day"
            )
            if len(found) == _DOCUMENTS_NAMED:
                break
    return list(found.values())


def _meet(edition: Edition, one: Document, other: Document, today: date) -> bool:
    if one.name == other.name or not (one.is_for_customers and other.is_for_customers):
        return False
    return max(today, one.first_day, other.first_day) <= min(map(edition.last_day, (one, other)))


def _neighbours(new: Prepared, rivals: list[Prepared]) -> Iterator[tuple[Statement, Statement]]:
    *_, embedder = new.vectors
    passages = [passage for rival in rivals for passage in rival.passages]
    vectors = np.concatenate([rival.vectors[embedder] for rival in rivals])
    index = DenseIndex(vectors)
    for passage, vector in zip(new.passages[:_PASSAGES_READ], new.vectors[embedder], strict=False):
        if own := list(statements_in(passage, new.language)):
            near = [passages[n] for n in index.nearest(vector, _NEIGHBOURS) if vectors[n] @ vector >= _ALIKE]
            others = [statement for one in near for statement in statements_in(one, new.language)]
            yield from ((mine, theirs) for mine in own for theirs in others)


def _disagree(one: Statement, other: Statement, language: Language) -> bool:
    def lacks(statement: Statement, source: Statement) -> set[str | None]:
        return {f.unit for f in statement.figures if not any(map(f.agrees_with, source.figures))}

    def covered(statement: Statement, source: Statement) -> float:
        # A sentence seldom says the name of a row's first column, such as Country.
        said = statement.text.split(": ", 1)[-1] if statement.passage.kind == "row" else statement.text
        words, known = _stems(said, language), _stems(source.in_context(source.text), language)
        return len(words & known) / len(words) if words else 0

    if not lacks(one, other) & lacks(other, one) or are_about_other_products(one, other):
        return False
    less, more = sorted([covered(one, other), covered(other, one)])
    titles = sorted((_stems(s.passage.document.title, language) for s in (one, other)), key=len)
    has_one_subject = bool(titles[0]) and titles[0] <= titles[1]
    return more >= _NEARLY_ALL and (has_one_subject or less >= _MOST)


def _stems(text: str, language: Language) -> set[str]:
    words = WORD.findall(text.lower())
    return {word[:5].rstrip("s") for word in words if zipf_frequency(word, language) < _TELLING} - _OF_A_PRICE


@dataclass
class ConflictWatch:
    """Gives staff a notice too, since a change in the folder has nobody to show a warning to."""

    store: Store
    library: Library
    tell_staff: TellStaff
    since: datetime
    _edition: int | None = field(default=None, init=False)

    def look(self) -> None:
        if (edition := self.library.edition).number == self._edition:
            return
        with self.store.reading() as records:
            if records.document_changes.number() != edition.number:
                return
            entries = records.documents.entries().values()
        changed = [entry for entry in entries if entry.changed_at > self.since]
        # A whole new folder is for `check`.
        for entry in changed if len(changed) < len(entries) else ():
            for version in edition.schedules.get(entry.name, []):
                for warning in conflicts(edition, version, self.library.today())[:1]:
                    self.tell_staff(f"conflict {version.document.version}", f"{warning}.")
        self._edition, self.since = edition.number, max([self.since, *(e.changed_at for e in changed)])
