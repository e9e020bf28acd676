"""A file's bytes, in any format, as a document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePosixPath

from app.knowledge.document import CUSTOMERS, Document, Syntax, UnreadableDocument
from app.knowledge.formats.outline import Converted
from app.knowledge.formats.worker import READERS, convert
from app.knowledge.front_matter import (
    KEYS,
    FrontMatter,
    may_withdraw,
    page_variables,
    settings_in_text,
    split_front_matter,
)
from app.knowledge.generators.project import SOURCE_SUFFIXES, Project
from app.knowledge.losses import losses
from app.knowledge.markdown import Block, Page
from app.knowledge.markdown_source import read_markdown, read_text
from app.knowledge.marking import find_marking
from app.knowledge.text import decode

# Raise it when the readers change, and stored files are read again.
READERS_VERSION = 1
MAX_FILE_BYTES = 20_000_000
MAX_CHARACTERS = 20_000_000
NO_TEXT = "the file has no text to answer from"
TOO_LARGE = f"the file is over {MAX_FILE_BYTES // 1_000_000} MB"
_AS_WRITTEN: dict[str, Syntax] = {**dict.fromkeys(SOURCE_SUFFIXES, "markdown"), ".txt": "text"}
SUFFIXES = (*_AS_WRITTEN, *READERS)
_HEAD_BYTES = 8000
_BLOCKS_AT_THE_TOP, _MAX_WARNINGS = 3, 20


@dataclass(frozen=True)
class RawDocument:
    name: str
    content: bytes
    # From a settings file or an upload's parameters. They override the file's own front matter.
    settings: FrontMatter = FrontMatter()  # noqa: RUF009 (it is frozen)
    # Of the folder that it stands in.
    project: Project = Project()  # noqa: RUF009

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self, earlier: Document | None = None) -> Document:
        """With the settings of an earlier version for any left out. Or UnreadableDocument, with the cause."""
        try:
            own, text = self._text()
            inherited = _inherited(earlier, own)
            matter = self.settings.over(own.over(inherited))
            if _AS_WRITTEN.get(self.suffix) is None:
                _check_opening(text.body, matter)
            given = tuple(k for k in matter.stated if k in self.settings.stated or k not in own.stated)
            document = replace(self._document(matter, text), given=given)
            # An audience that was chosen for an unmarked version says nothing about this one.
            is_chosen = "audience" in (*self.settings.stated, *own.stated) or bool(
                earlier and earlier.marking
            )
            return _heeding_its_marking(document, is_chosen)
        except UnreadableDocument:
            raise
        except Exception as error:  # One file must never stop the others from being served or withdrawn.
            raise UnreadableDocument(f"the file could not be parsed ({type(error).__name__})") from None

    def may_withdraw(self, day: date) -> bool:
        """Whether a file that cannot be read might have been meant to take its document from customers."""
        settings = self.settings
        if settings.audience != CUSTOMERS or (settings.expires or day) < day:
            return True
        if self.suffix not in _AS_WRITTEN:
            return False
        head = re.sub(r"\r\n?", "\n", self.content[:_HEAD_BYTES].decode("ascii", "ignore").replace("\0", ""))
        return may_withdraw(head, day)

    def _text(self) -> tuple[FrontMatter, Converted]:
        if self.suffix not in SUFFIXES:
            raise UnreadableDocument(
                f"this kind of file is not read; save it as one of {', '.join(SUFFIXES)}"
            )
        if len(self.content) > MAX_FILE_BYTES:
            raise UnreadableDocument(TOO_LARGE)
        if self.suffix in _AS_WRITTEN:
            source = decode(self.content)
            own, body = split_front_matter(source)
            is_published = "audience" in self.settings.stated and self.settings.audience == CUSTOMERS
            if is_published and own.audience != CUSTOMERS:
                raise UnreadableDocument(f"its front matter says 'audience: {own.audience}'; change that too")
            if self.suffix == ".txt":
                return own, replace(read_text(body), url=self.project.address(self.name))
            page = page_variables(source)
            text = read_markdown(body, self.suffix == ".mdx", page, self.project)
            # An address that is given whole may be that of quite another page, with other anchors.
            anchors = () if "://" in (self.settings.url or own.url or "") else text.anchors
            return own, replace(text, url=self.project.address(self.name, page), anchors=anchors)
        if not self.content:
            raise UnreadableDocument("the file is empty")
        text = convert(self.suffix, self.content)
        return FrontMatter(), replace(text, url=text.url or self.project.address(self.name))

    def _document(self, matter: FrontMatter, text: Converted) -> Document:
        if len(text.body) > MAX_CHARACTERS:
            raise UnreadableDocument(f"the file holds over {MAX_CHARACTERS:,} characters")
        syntax = _AS_WRITTEN.get(self.suffix, "converted")
        page = Page(text.body, syntax, None)
        if not (blocks := list(page.blocks())):
            raise Withdrawn("; ".join([NO_TEXT, *text.warnings[:1]]))
        file_title = re.sub("[-_]", " ", PurePosixPath(self.name).stem).strip().capitalize()
        values = {key: getattr(matter, key) for key in KEYS}
        values["title"] = matter.title or text.title or page.title() or file_title or self.name
        values["url"] = text.url if "url" not in matter.stated else matter.url
        if (values["url"] or "").startswith("/"):
            values["url"] = self.project.resolved(values["url"]) or values["url"]
        words = [self.name, values["title"], values["url"] or "", matter.audience]
        words += [*matter.keywords, *matter.questions]
        if re.search("[\0\ud800-\udfff]", "".join(words)):
            raise UnreadableDocument("its file name or settings are not valid Unicode")
        sentences = [sentence for block in blocks for sentence in block.sentences]
        headings = [heading for _, _, heading in page.headings()]
        kept = [text.title or "", *headings, *(h for b in blocks for h in b.headings), *text.boilerplate]
        kept += [f"{one.marker} {one.text} {' '.join(name for name, _ in one.cells)}" for one in sentences]
        hrefs = {url for sentence in sentences for _, url in sentence.links}
        return Document(
            self.name,
            body=text.body,
            stated=matter.stated,
            syntax=syntax,
            pages=text.pages,
            links=text.links,
            link_addresses=tuple(
                (h, url) for h in sorted(hrefs) if (url := self.project.linked(self.name, h))
            ),
            anchors=text.anchors,
            marking=find_marking([*text.margins, matter.title or "", *headings[:1], *_opening_lines(blocks)]),
            warnings=(*list(dict.fromkeys(text.warnings))[:_MAX_WARNINGS], *losses(text.visible, kept)),
            **values,
        )


def _opening_lines(blocks: Sequence[Block]) -> list[str]:
    """In a list or a table, such a word is about a product."""
    top = blocks[:_BLOCKS_AT_THE_TOP]
    prose = (s.text for block in top if block.kind == "paragraph" for s in block.sentences[:2])
    return [*blocks[0].headings, *prose]


def _heeding_its_marking(document: Document, is_audience_chosen: bool) -> Document:
    if not (document.marking and document.is_for_customers):
        return document
    if is_audience_chosen:
        warning = f"it is marked “{document.marking}”, yet its audience is stated as customers"
        return replace(document, warnings=(warning, *document.warnings))
    warning = (
        f"it is marked “{document.marking}”, so it is held back from customers until its audience is stated"
    )
    stated, given = (tuple(k for k in keys if k != "audience") for keys in (document.stated, document.given))
    return replace(
        document, audience="staff", stated=stated, given=given, warnings=(warning, *document.warnings)
    )


def _inherited(earlier: Document | None, own: FrontMatter) -> FrontMatter:
    """New front matter replaces the old, but never publishes a staff page by leaving its audience out."""
    if not earlier:
        return FrontMatter()
    keys = earlier.given if own.stated else earlier.stated
    return FrontMatter.of(earlier, tuple(dict.fromkeys([*keys, "audience"])))


def _check_opening(body: str, matter: FrontMatter) -> None:
    written = settings_in_text(body)
    if matter.audience == CUSTOMERS and ("audience" in written or (written and not matter.stated)):
        raise Withdrawn(
            "it opens with what look like settings, which count only in a .yaml file or as parameters"
        )


class Withdrawn(UnreadableDocument):
    """The fault itself suggests that the document is no longer meant for customers."""
