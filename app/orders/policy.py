"""Ties the rules on orders to the sentences of the documents in force."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from weakref import WeakKeyDictionary, WeakSet

from app.answering.excerpts import Excerpt
from app.domain.values import digest
from app.knowledge.document import parents
from app.language.words import for_model, tidy
from app.orders.rules import Rule
from app.retrieval.index import Index
from app.storage.notices import TellStaff


@dataclass(frozen=True)
class OrderPolicy:
    rules: Sequence[Rule]
    tell_staff: TellStaff
    # Takes back the notices whose keys start so, but for one.
    withdraw: Callable[[str, str], None] = lambda *_: None
    _found: WeakKeyDictionary[Index, dict[Rule, Excerpt]] = field(default_factory=WeakKeyDictionary)
    _reported: WeakSet[Index] = field(default_factory=WeakSet)

    def sources(self, index: Index) -> dict[Rule, Excerpt]:
        """For each rule that still stands, its sentence with any lead-in."""
        if index not in self._found:
            self._found[index] = {rule: found for rule in self.rules if (found := _source(rule, index))}
        return self._found[index]

    def report_unsupported(self, index: Index) -> None:
        """Once for each change to the documents that the rules name."""
        if index in self._reported:
            return
        key = ""
        if unsupported := [rule.name for rule in self.rules if rule not in self.sources(index)]:
            named = {_stem(rule.document) for rule in self.rules}
            versions = sorted({p.document.version for p in index.passages if _stem(p.document.name) in named})
            self.tell_staff(
                key := f"rules {digest(repr((unsupported, versions)))}",
                f"These return rules no longer decide, because their sentences are not in force: "
                f"{'; '.join(unsupported)}. Staff must judge such requests until the rules are updated.",
            )
        self.withdraw("rules ", key)
        self._reported.clear()
        self._reported.add(index)


def _source(rule: Rule, index: Index) -> Excerpt | None:
    stem, wanted = _stem(rule.document), for_model(tidy(rule.sentence))
    documents = {
        name for name in {passage.document.name for passage in index.passages} if _stem(name) == stem
    }
    for passage in (passage for passage in index.passages if passage.document.name in documents):
        for position, sentence in enumerate(passage.sentences):
            if sentence.span and for_model(tidy(sentence.text)) == wanted:
                quoted = [*parents(passage.sentences, position), position]
                return Excerpt(passage, tuple(passage.sentences[n] for n in quoted))
    return None


def _stem(name: str) -> str:
    """A policy is the same policy when it is saved in another format."""
    return str(PurePosixPath(name).with_suffix("")).casefold() if name.strip("./") else ""
