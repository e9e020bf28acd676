"""A file's bytes, in any format, as a document."""

import re
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePosixPath

from app.knowledge.document import CUSTOMERS, Document, Syntax, UnreadableDocument
from app.knowledge.formats.outline import Converted
from app.knowledge.formats.worker import READERS, convert
from app.knowledge.front_matter import KEYS, FrontMatter, may_withdraw, settings_in_text, split_front_matter
from app.knowledge.inline import without_hidden_html
from app.knowledge.markdown import Page
from app.knowledge.text import decode

MAX_FILE_BYTES = 20_000_000
MAX_CHARACTERS = 20_000_000
TOO_LARGE = f"the file is over {MAX_FILE_BYTES // 1_000_000} MB"
_AS_WRITTEN: dict[str, Syntax] = {".md": "markdown", ".markdown": "markdown", ".txt": "text"}
SUFFIXES = (*_AS_WRITTEN, *READERS)
_HEAD_BYTES = 8000


@dataclass(frozen=True)
class RawDocument:
    name: str
    content: bytes
    # From a settings file or an upload's parameters. They override the file's own front matter.
    settings: FrontMatter = FrontMatter()  # noqa: RUF009 (it is frozen)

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
            return replace(self._document(matter, text), given=given)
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
            own, body = split_front_matter(decode(self.content))
            is_published = "audience" in self.settings.stated and self.settings.audience == CUSTOMERS
            if is_published and own.audience != CUSTOMERS:
                raise UnreadableDocument(f"its front matter says 'audience: {own.audience}'; change that too")
            return own, Converted(without_hidden_html(body))
        if not self.content:
            raise UnreadableDocument("the file is empty")
        return FrontMatter(), convert(self.suffix, self.content)

    def _document(self, matter: FrontMatter, text: Converted) -> Document:
        if len(text.body) > MAX_CHARACTERS:
            raise UnreadableDocument(f"the file holds over {MAX_CHARACTERS:,} characters")
        syntax = _AS_WRITTEN.get(self.suffix, "converted")
        page = Page(text.body, syntax)
        if not any(page.blocks()):
            raise Withdrawn("the file has no text to answer from")
        file_title = re.sub("[-_]", " ", PurePosixPath(self.name).stem).strip().capitalize()
        values = {key: getattr(matter, key) for key in KEYS}
        values["title"] = matter.title or text.title or page.title() or file_title or self.name
        values["url"] = matter.url if "url" in matter.stated else text.url
        words = [self.name, values["title"], values["url"] or "", matter.audience]
        words += [*matter.keywords, *matter.questions]
        if re.search("[\0\ud800-\udfff]", "".join(words)):
            raise UnreadableDocument("its file name or settings are not valid Unicode")
        return Document(
            self.name, body=text.body, stated=matter.stated, syntax=syntax, pages=text.pages, **values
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
