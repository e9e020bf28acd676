"""One fetched page or PDF as a document, or the reason why it is none."""

import hashlib
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from app.domain.values import digest
from app.knowledge.document import Document, UnreadableDocument
from app.knowledge.formats.css import Rule, rules_in
from app.knowledge.front_matter import FrontMatter
from app.knowledge.reading import NO_TEXT, READERS_VERSION, RawDocument
from app.knowledge.sources.site.fetcher import Fetched, Fetcher, Refused, Unreachable
from app.knowledge.sources.site.scope import Scope, document_name, normalized
from app.knowledge.sources.site.web_page import WebPage
from app.storage.sources import SourcePage

NEEDS_JAVASCRIPT = "it needs JavaScript to show its text"
NEEDS_A_SIGN_IN = "it needs a sign-in"
_ONLY_LINKS = "it has no text of its own"
_MAX_STYLE_SHEETS, _STYLE_SHEET_BYTES = 200, 3_000_000
_LOADING = re.compile(
    r"javascript|loading|cargando|chargement|caricamento|carregando|wird geladen"
    r"|just a moment|being verified",
    re.I,
)
_PLACEHOLDER_WORDS = 30
_BACK_SOON = re.compile(
    r"maintenance|mantenimiento|manuten|wartung|back soon|temporarily|being verified|your browser", re.I
)


@dataclass(frozen=True)
class CrawledPage:
    page: SourcePage
    # None unless it has changed. The file is packed, since a whole site may wait in memory.
    document: Document | None = None
    packed: bytes = b""
    redirect: str | None = None

    @property
    def content(self) -> bytes:
        return zlib.decompress(self.packed)


@dataclass
class PageReader:
    fetcher: Fetcher
    scope: Scope
    _style_sheets: dict[str, str | None] = field(default_factory=dict)

    def read(self, fetched: Fetched, known: SourcePage | None) -> CrawledPage:
        page = SourcePage(
            fetched.url,
            etag=fetched.headers.get("etag"),
            last_modified=fetched.headers.get("last-modified"),
            digest=hashlib.sha256(
                fetched.content + fetched.headers.get("x-robots-tag", "").encode()
            ).hexdigest(),
            readers_version=READERS_VERSION,
        )
        if known and known.digest == page.digest:
            return CrawledPage(replace(known, etag=page.etag, last_modified=page.last_modified))
        try:
            if b"%PDF-" in fetched.content[:1024] and not fetched.content.lstrip().startswith(b"<"):
                return self._with_document(page, ".pdf", fetched.content)
            if "html" not in fetched.headers.get("content-type", "html"):
                return CrawledPage(replace(page, note="it is neither a web page nor a PDF"))
            read = self._read_html(page, WebPage(fetched))
            if known and known.name and (cause := _why_a_stand_in(read, known)):
                return CrawledPage(known.to_read_again(cause))
            return read
        except UnreadableDocument as error:
            # A damaged file is no reason to stop giving the last good one.
            kept = known if known and known.name and NO_TEXT not in str(error) else SourcePage(fetched.url)
            return CrawledPage(kept.to_read_again(str(error)))

    def _read_html(self, page: SourcePage, markup: WebPage) -> CrawledPage:
        if markup.redirect not in (None, page.url):
            return CrawledPage(SourcePage(page.url), redirect=markup.redirect)
        links = [url for link in markup.links if (url := self.scope.on_this_site(link))]
        page = replace(page, canonical=markup.canonical, links=links, files=markup.files)
        if markup.asks_to_sign_in:
            return CrawledPage(replace(page, note=NEEDS_A_SIGN_IN, links=(), files=()))
        if markup.is_not_found:
            return CrawledPage(SourcePage(page.url, note="it says that the page was not found"))
        if markup.is_not_for_search:
            return CrawledPage(replace(page, note="it asks search engines to leave it out"))
        try:
            read = self._with_document(page, ".html", markup.with_styles(self._rules))
        except UnreadableDocument as error:
            if NO_TEXT not in str(error):
                raise
            is_a_shell = markup.has_scripts and len(links) < 3
            return CrawledPage(replace(page, note=NEEDS_JAVASCRIPT if is_a_shell else _ONLY_LINKS))
        body = read.document.body if read.document else ""
        if markup.has_scripts and len(body.split()) < _PLACEHOLDER_WORDS and _LOADING.search(body):
            return CrawledPage(replace(page, note=NEEDS_JAVASCRIPT))
        return (
            CrawledPage(replace(page, note=_ONLY_LINKS))
            if read.document and _only_leads_on(read.document, links)
            else read
        )

    def _with_document(self, page: SourcePage, suffix: str, content: bytes) -> CrawledPage:
        name = document_name(page.url, suffix)
        document = RawDocument(name, content, FrontMatter(url=page.url, stated=("url",))).read()
        body = document.body
        read = replace(page, name=name, title=document.title, text_digest=digest(body), characters=len(body))
        return CrawledPage(read, document, zlib.compress(content, 1))

    def _rules(self, url: str, media: str) -> tuple[Rule, ...]:
        if url not in self._style_sheets and len(self._style_sheets) < _MAX_STYLE_SHEETS:
            try:
                self._style_sheets[url] = self.fetcher.follow(url, _STYLE_SHEET_BYTES).content.decode(
                    "utf-8-sig", "replace"
                )
            except Refused:
                self._style_sheets[url] = ""
            except Unreachable:
                self._style_sheets[url] = None if self.scope.on_this_site(url) else ""
        if (css := self._style_sheets.get(url, "")) is None:
            raise UnreadableDocument("its style sheet, which may hide some of its text, could not be fetched")
        return rules_in(css, media)


def _why_a_stand_in(read: CrawledPage, known: SourcePage) -> str | None:
    """A site that is being mended, or its firewall, may send one for a while in place of the page."""
    if read.document and read.document.title != known.title:
        body = read.document.body
        if len(body.split()) < 2 * _PLACEHOLDER_WORDS and _BACK_SOON.search(body):
            return f"the site now shows “{read.document.title}” there"
    return NEEDS_JAVASCRIPT if read.page.note == NEEDS_JAVASCRIPT else None


def _only_leads_on(document: Document, own_links: Sequence[str]) -> bool:
    """A list of articles' titles matches many a question, and answers none."""
    inner = (text for _, text, url in document.links if normalized(url, document.url or "") in own_links)
    linked = {word for text in inner for word in re.findall(r"\w+", text)}
    return linked >= set(re.findall(r"[^\W\d]\w*", re.sub(r"(?m)^#.*", "", document.body))) and bool(linked)
