"""Warns staff when what they publish gives other figures than a document that is in force with it.

This is the quick look that every change gets. `check` reads the whole folder, with the verifier.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime

import numpy as np

from app import thresholds
from app.answering.statements import Statement, are_about_other_products, statements_in
from app.knowledge.document import Document
from app.language.words import telling_stems
from app.locales import Language, cue_words
from app.retrieval.dense import DenseIndex
from app.retrieval.indexing import IndexedDocument
from app.retrieval.manager import IndexManager
from app.retrieval.snapshot import IndexSnapshot
from app.storage.notices import TellStaff
from app.storage.store import Store

# The currency says as much.
_OF_A_PRICE = set(cue_words("price_stems"))
_NEIGHBOURS, _PASSAGES_READ, _DOCUMENTS_NAMED, _MANY_CHANGES = 5, 500, 3, 16


def warnings_for(snapshot: IndexSnapshot, name: str, today: date) -> list[str]:
    versions = snapshot.schedules.get(name, [])
    return list(dict.fromkeys(warning for one in versions for warning in conflicts(snapshot, one, today)))


def conflicts(snapshot: IndexSnapshot, new: IndexedDocument, today: date) -> list[str]:
    """A warning for each document that disagrees with this one, with the first place where it does."""
    rivals = [one for one in snapshot.versions.values() if _meet(snapshot, new.document, one.document, today)]
    found: dict[str, str] = {}
    for own, other in _neighbours(new, rivals) if rivals else ():
        name = other.passage.document.name
        if name not in found and _disagree(own, other, snapshot.language):
            found[name] = (
                f"{new.document.name} and {name} share days in force, so a reply could quote both: "
                f"“{own.text}” and “{other.text}”. If one replaces the other, delete the old one "
                "or give it a last day"
            )
            if len(found) == _DOCUMENTS_NAMED:
                break
    return list(found.values())


def _meet(snapshot: IndexSnapshot, one: Document, other: Document, today: date) -> bool:
    if one.name == other.name or not (one.is_for_customers and other.is_for_customers):
        return False
    return max(today, one.first_day, other.first_day) <= min(map(snapshot.last_day, (one, other)))


def _neighbours(new: IndexedDocument, rivals: list[IndexedDocument]) -> Iterator[tuple[Statement, Statement]]:
    passages = [passage for rival in rivals for passage in rival.passages]
    vectors = np.concatenate([rival.vectors for rival in rivals])
    index = DenseIndex(vectors)
    for passage, vector in zip(new.passages[:_PASSAGES_READ], new.vectors, strict=False):
        if own := list(statements_in(passage, new.language)):
            nearest = index.nearest(vector, _NEIGHBOURS)
            near = [passages[n] for n in nearest if vectors[n] @ vector >= thresholds.PASSAGES_ALIKE]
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
    return more >= thresholds.NEARLY_ALL_WORDS and (has_one_subject or less >= thresholds.MOST_WORDS)


def _stems(text: str, language: Language) -> set[str]:
    return telling_stems(text, language) - _OF_A_PRICE


@dataclass
class ConflictChecker:
    """Gives staff a notice too, since a change in the folder has nobody to show a warning to."""

    store: Store
    indexes: IndexManager
    tell_staff: TellStaff
    since: datetime
    _snapshot_number: int | None = field(default=None, init=False)

    def look(self) -> None:
        if (snapshot := self.indexes.snapshot).number == self._snapshot_number:
            return
        with self.store.reading() as records:
            if records.document_changes.number() != snapshot.number:
                return
            entries = records.documents.entries().values()
        changed = [entry for entry in entries if entry.changed_at > self.since]
        # A whole new folder or site is for `check`.
        for entry in changed if len(changed) < min(len(entries), _MANY_CHANGES) else ():
            for version in snapshot.schedules.get(entry.name, []):
                for warning in conflicts(snapshot, version, self.indexes.today())[:1]:
                    self.tell_staff(f"conflict {version.document.version}", f"{warning}.")
        self._snapshot_number, self.since = (
            snapshot.number,
            max([self.since, *(e.changed_at for e in changed)]),
        )
