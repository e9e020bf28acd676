"""Answers that staff write to customers' questions. The questions are published too, so they are masked."""

import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.domain.values import new_id
from app.errors import Conflict, Invalid, NotFound
from app.guards.details import Kind
from app.guards.masking import PLACEHOLDER, Placeholders
from app.guards.payment import REMOVED, without_payment_details
from app.inference.executor import InferenceExecutor
from app.knowledge.document import ANSWERS_FOLDER, CUSTOMERS, Document
from app.knowledge.front_matter import from_values
from app.knowledge.sources.editor import DocumentEditor
from app.knowledge.versions import load_version
from app.language.parts import is_question
from app.language.sentences import split_sentences
from app.language.words import WORD, for_model, without_accents
from app.locales import cue
from app.retrieval.index import Index
from app.retrieval.manager import IndexManager
from app.storage.documents import DocumentEntry
from app.storage.store import Records

_SLUG_WORDS, _TITLE_CHARACTERS = 8, 80
# A sentence with a personal detail and no more words than this only gives the detail.
_SAYS_LITTLE = 6
_SIGNATURE = re.compile(rf"^{cue('farewell')}\b", re.I)


@dataclass(frozen=True)
class WrittenAnswers:
    editor: DocumentEditor
    indexes: IndexManager
    executor: InferenceExecutor

    def all(self) -> list[Document]:
        self.indexes.refresh()
        documents = (one.document for _, one in sorted(self.indexes.snapshot.indexed.items()))
        return [document for document in documents if document.is_written_answer]

    def publish(
        self,
        questions: Sequence[str],
        answer: str,
        author: str,
        not_personal: Collection[str] = (),
        replacing: str | None = None,
    ) -> DocumentEntry:
        """A document of its own, so that it is listed, edited and restored like any other."""
        answer, index = without_payment_details(answer).strip(), self.indexes.current()
        placeholders = Placeholders(spared=not_personal)
        questions = self._masked(questions, answer, placeholders, index)
        if repeated := placeholders.repeated_in(answer):
            raise Invalid(
                f"The answer repeats “{repeated}” from a question, and every customer would see it. Take it "
                "out or, if it is a brand or the shop's own, list it as not personal."
            )
        title = self._title(questions, answer, index)
        others = {document.name: document for document in self.all()}
        if replacing and not others.pop(replacing, None):
            raise NotFound("No answer has this name.")
        asked = {for_model(question) for question in questions}
        for other in others.values():
            if same := next((one for one in other.questions if for_model(one) in asked), None):
                raise Conflict(f"{other.name} already answers “{same}”. Change that answer instead.")
        name = replacing or _name_for(title)
        if not replacing and self.editor.entry(name).version:
            name = name.replace(".txt", f"-{new_id()[:6]}.txt")
        audience = {} if replacing else {"audience": CUSTOMERS}
        settings = from_values({"title": title, "questions": questions, **audience})
        return self.editor.upload(name, answer.encode(), settings, author)

    def masked(self, questions: Sequence[str]) -> list[str]:
        return self._masked(questions, "", Placeholders(), self.indexes.current())

    def mask_stored(self) -> None:
        """A migration that needs the models: once for a database, masks those published unmasked."""
        with self.editor.store.reading() as records:
            if records.answers_masked.number():
                return
        snapshot = self.indexes.snapshot
        # The answers' own questions must not count as what the shop has published.
        served = snapshot.in_force(self.indexes.today())
        pages = [d for d in served if d.is_for_customers and not d.name.startswith(ANSWERS_FOLDER)]
        with self.editor.store.writing() as records:
            if records.answers_masked.bump() > 1:
                return
            is_an_answer = re.compile(rf"{ANSWERS_FOLDER}[a-z0-9-]+\.txt").fullmatch
            names = [*filter(is_an_answer, records.documents.entries())]
            for name in names:
                self._mask_document(records, name, snapshot.index_of(pages))
        self.indexes.refresh()

    def _mask_document(self, records: Records, name: str, index: Index) -> None:
        kept = [v.id for v in records.documents.history(name) if v.event not in ("deleted", "withdrawn")]
        versions = [load_version(records, version) for version in kept]
        changes = {old: new for document in versions for old, new in self._changes(document, index).items()}
        if not changes:
            return
        if (renamed := _name_for(changes.get(versions[-1].title, versions[-1].title))) != name:
            is_taken = renamed in records.documents.entries()
            changes[name] = renamed.replace(".txt", f"-{new_id()[:6]}.txt") if is_taken else renamed
        # New ids, because replicas and caches take a version for unchanging.
        changes |= {version: new_id() for version in kept}
        pattern = re.compile("|".join(map(re.escape, sorted(changes, key=len, reverse=True))))
        records.document_changes.bump()
        records.erasures.bump()
        records.redactor.in_document(name, lambda text: pattern.sub(lambda match: changes[match[0]], text))

    def _changes(self, document: Document, index: Index) -> dict[str, str]:
        placeholders, questions = Placeholders(), list(dict.fromkeys([document.title, *document.questions]))
        masked = self._masked(questions, document.body, placeholders, index)
        # Staff have read these, so one word that only the tagger takes for a name is likelier a brand.
        is_personal = any(" " in v or Kind.NAME not in key for key, v in placeholders.originals.items())
        return {old: new for old, new in zip(questions, masked, strict=True) if old != new and is_personal}

    def _title(self, questions: Sequence[str], answer: str, index: Index) -> str:
        """Customers see it, and masking can miss, so it is a question only if that is in plain words."""
        masker = index.masker.knowing(answer)
        plain = (question for question in questions if masker.is_plain(question))
        return next(plain, textwrap.shorten(split_sentences(answer)[0], _TITLE_CHARACTERS, placeholder="…"))

    def _masked(
        self, questions: Sequence[str], answer: str, placeholders: Placeholders, index: Index
    ) -> list[str]:
        """A one-word brand that the answer names is not taken for a person."""
        masker = index.masker.knowing(answer)
        # The greeting goes, but only after it has shown which words are a name.
        texts = [*questions, *map(index.normalizer.body, questions)]
        masked = self.executor.run_in_background(lambda: placeholders.mask(texts, masker))
        return [_without_asides(question) for question in masked[len(questions) :]]


def _without_asides(masked: str) -> str:
    def is_aside(sentence: str) -> bool:
        rest = _SIGNATURE.sub("", REMOVED.sub("", PLACEHOLDER.sub("", sentence)))
        return rest != sentence and not is_question(sentence) and len(WORD.findall(rest)) <= _SAYS_LITTLE

    sentences = (one for part in re.split(r"(?<=\?) ", masked) for one in split_sentences(part))
    return " ".join(sentence for sentence in sentences if not is_aside(sentence)) or masked


def _name_for(question: str) -> str:
    words = re.findall("[a-z0-9]+", without_accents(PLACEHOLDER.sub("", question)).lower())
    return f"{ANSWERS_FOLDER}{'-'.join(words[:_SLUG_WORDS])[:80] or 'answer'}.txt"
