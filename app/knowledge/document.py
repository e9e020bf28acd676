"""Documents and the passages cut from them."""

import secrets
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal
from urllib.parse import quote

from app.locales import ENGLISH, Language

CUSTOMERS = "customers"
ANSWERS_FOLDER = "answers/"

EXPIRING_DAYS = 30

PassageKind = Literal["paragraph", "list", "row"]
# In text, <this> is a placeholder and not a tag. In a converted file only the block structure is markup.
Syntax = Literal["markdown", "text", "converted"]
Status = Literal["in_force", "expiring", "scheduled", "expired", "staff"]


@dataclass(frozen=True)
class Document:
    name: str
    title: str
    body: str = field(repr=False)
    url: str | None = None
    effective_date: date | None = None
    expires: date | None = None
    audience: str = CUSTOMERS
    keywords: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    # Which of the fields above somebody set, so that a replacement can inherit them.
    stated: tuple[str, ...] = ()
    # Those of them that were set outside the file: in a settings file, or by staff.
    given: tuple[str, ...] = ()
    syntax: Syntax = "markdown"
    # Where each page of a PDF starts in the body.
    pages: tuple[int, ...] = field(default=(), repr=False)
    # Of a converted file: where each link stands in the body, its text and its address.
    links: tuple[tuple[int, str, str], ...] = field(default=(), repr=False)
    # Of Markdown: where each link to another file of the folder leads on the site.
    link_addresses: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    # Where each heading stands in the body, and its anchor on the web page.
    anchors: tuple[tuple[int, str], ...] = field(default=(), repr=False)
    # Such as "Internal", from its header or its top.
    marking: str | None = None
    # What was not read, and where.
    warnings: tuple[str, ...] = ()
    version: str = field(default_factory=lambda: secrets.token_hex(16), compare=False)

    @property
    def is_for_customers(self) -> bool:
        return self.audience == CUSTOMERS

    @property
    def is_written_answer(self) -> bool:
        return self.name.startswith(ANSWERS_FOLDER) and self.syntax == "text" and bool(self.questions)

    @property
    def first_day(self) -> date:
        return self.effective_date or date.min

    def links_within(self, span: tuple[int, int]) -> list[tuple[str, str]]:
        start, end = (bisect_left(self.links, (offset,)) for offset in span)
        return [(text, url) for _, text, url in self.links[start:end]]

    def is_in_force(self, day: date) -> bool:
        return self.first_day <= day <= (self.expires or date.max)

    def is_public(self, day: date) -> bool:
        return self.is_for_customers and self.is_in_force(day)

    def status(self, day: date) -> Status:
        if not self.is_in_force(day):
            return "scheduled" if day < self.first_day else "expired"
        if not self.is_for_customers:
            return "staff"
        return "expiring" if ((self.expires or date.max) - day).days < EXPIRING_DAYS else "in_force"


@dataclass(frozen=True)
class Sentence:
    """The smallest thing quoted: a sentence, a list item or a table row."""

    text: str
    # Where it stands in the document's body. None for a lead-in repeated from an earlier passage.
    span: tuple[int, int] | None
    # The bullet or number, on the first sentence of a list item.
    marker: str = ""
    # How many lists it stands inside.
    depth: int = 0
    is_lead_in: bool = False
    # Of a table row: each column's name, and the value in it.
    cells: tuple[tuple[str, str], ...] = ()
    # The text and address of each link in it.
    links: tuple[tuple[str, str], ...] = ()
    # The number of its paragraph, list or table. A lead-in belongs to what it announces.
    block: int = 0


@dataclass(frozen=True, eq=False)
class Passage:
    document: Document
    section: str
    kind: PassageKind
    sentences: tuple[Sentence, ...]
    # The title and headings, which tell a model what the sentences are about.
    context: str
    section_number: int = 0
    language: Language = ENGLISH
    # On a copy of a passage that is filed under one of its document's example questions.
    example: str | None = None
    is_staff_answer: bool = False

    @property
    def text(self) -> str:
        return readable(self.sentences)

    @property
    def text_in_context(self) -> str:
        return f"{self.context}: {self.text}"

    @property
    def section_key(self) -> tuple[str, int]:
        return self.document.version, self.section_number

    @property
    def block(self) -> int:
        """The number of its paragraph, list or table."""
        return self.sentences[-1].block

    def quote(self, sentences: Sequence[Sentence]) -> str:
        """The shortest unbroken stretch of the document that holds these sentences."""
        return self.document.body[slice(*self._span(sentences))]

    def page(self, sentences: Sequence[Sentence]) -> int | None:
        """On which the quote starts, in a PDF."""
        return bisect_right(self.document.pages, self._span(sentences)[0]) or None

    def url(self, sentences: Sequence[Sentence]) -> str | None:
        """Down to the heading that the quote stands under, or its page in a PDF."""
        url, anchors = self.document.url, self.document.anchors
        if not url or "#" in url:
            return url
        if url.lower().endswith(".pdf") and (page := self.page(sentences) or 0) > 1:
            return f"{url}#page={page}"
        position = bisect_right(anchors, (self._span(sentences)[0] + 1,))
        return f"{url}#{quote(anchor)}" if position and (anchor := anchors[position - 1][1]) else url

    def _span(self, sentences: Sequence[Sentence]) -> tuple[int, int]:
        spans = [s.span for s in sentences if s.span] or [s.span for s in self.sentences if s.span]
        return spans[0][0], spans[-1][1]


@dataclass(frozen=True)
class Problem:
    """What is wrong with a file."""

    name: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.name}:{self.line}: {self.cause}" if self.line else f"{self.name}: {self.cause}"


@dataclass(frozen=True)
class Contents:
    # Versions of one document stand in the order in which they serve.
    documents: list[Document]
    problems: list[Problem]


class UnreadableDocument(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def about(self, name: str) -> Problem:
        return Problem(name, self.line, str(self))


def readable(sentences: Sequence[Sentence]) -> str:
    """Prose runs on. A list item starts a line, as does whatever follows a line with no full stop."""
    text = ""
    for sentence in sentences:
        if sentence.marker:
            text += f"\n{'  ' * (sentence.depth - 1)}{sentence.marker} {sentence.text}"
        else:
            text += f"\n{sentence.text}" if text[-1:].isalnum() else f" {sentence.text}"
    return text.strip()


def parents(sentences: Sequence[Sentence], position: int) -> list[int]:
    """The lead-in and the outer list items that a sentence stands under, outermost first."""
    sentence = sentences[position]
    depth = sentence.depth + (not sentence.marker)
    found: list[int] = []
    for earlier in reversed(range(position)):
        if sentences[earlier].is_lead_in:
            return [earlier, *found]
        if sentences[earlier].marker and sentences[earlier].depth < depth:
            depth = sentences[earlier].depth
            found.insert(0, earlier)
    return found
