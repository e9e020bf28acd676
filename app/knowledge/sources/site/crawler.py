"""Finds a site's pages, by its API, its sitemap or its links, and reads each once."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import httpx

from app.domain.values import digest
from app.knowledge.reading import READERS_VERSION
from app.knowledge.sources.site import zendesk
from app.knowledge.sources.site.fetcher import (
    MAX_REDIRECTS,
    Fetched,
    Fetcher,
    Refused,
    SyncFailed,
    Unreachable,
)
from app.knowledge.sources.site.page_reader import NEEDS_A_SIGN_IN, CrawledPage, PageReader
from app.knowledge.sources.site.scope import Scope, is_a_pdf, normalized
from app.knowledge.sources.site.sitemaps import is_a_sitemap, listed_pages, usual_sitemaps
from app.storage.sources import Source, SourcePage

MAX_PAGES = 5000
TOO_MANY_PAGES = (
    f"the site has over {MAX_PAGES:,} pages; give the address of its help pages alone, or exclude some paths"
)
_SIGN_IN = re.compile(r"\b(log-?in|log_in|sign-?in|sign_in|sso|o?auth2?|authorize|password)\b", re.I)
# Shopify's sitemaps leave these out.
_POLICY = re.compile(r"https?://[^/]+/policies/[\w-]+$")
_UNREAD_LISTED = 200
_FORBIDDEN = "the site answered 403"


@dataclass(frozen=True)
class StorePolicies:
    """Those of the store whose orders are connected. Its API gives them, though its robots.txt may not."""

    url: str
    # The address, title and HTML of each.
    read: Callable[[], Sequence[tuple[str, str, str]]]


class Crawler:
    def __init__(
        self, source: Source, known: Iterable[SourcePage], fetcher: Fetcher, policies: StorePolicies | None
    ) -> None:
        self._source, self._fetcher, self._policies = source, fetcher, policies
        self._known = {p.url: p if p.readers_version == READERS_VERSION else p.to_read_again() for p in known}
        self.scope = Scope(httpx.URL(source.url).join("/"), source.exclude)
        self.pages: dict[str, SourcePage] = {}
        # False if something could not be reached that may have led to more pages.
        self.is_complete = True
        self._waiting: deque[str] = deque()
        self._found: set[str] = set()
        self._follows_links = self._lists_policies = False
        self._at_hand: dict[str, Fetched] = {}
        self._by_text: dict[str | None, str] = {}
        self._names: set[str] = set()

    @property
    def found(self) -> int:
        return len(self._found)

    def crawl(self) -> Iterator[CrawledPage]:
        """Or SyncFailed."""
        try:
            self._start()
        except (Refused, Unreachable) as error:
            raise SyncFailed(str(error)) from None
        self._reader = PageReader(self._fetcher, self.scope)
        while self._waiting:
            yield from self._visit(self._waiting.popleft(), 0)

    def unread(self) -> list[SourcePage]:
        """Pages that staff may expect, since others link to them."""
        linked = dict.fromkeys(link for page in self.pages.values() for link in page.links)
        unread = [link for link in linked if link not in self._found]
        if self.is_a_lone_page:
            whole = replace(self.scope, root=self.scope.root.join("/"))
            note = f"it is not under {self.scope.root.path}; to read it, import a shorter address"
            return [SourcePage(url, note=note) for url in unread if whole.page(url)][:_UNREAD_LISTED]
        note = "the site's list of pages leaves it out; to read it, import its address too"
        return [SourcePage(url, note=note) for url in unread if self.scope.page(url)][:_UNREAD_LISTED]

    @property
    def is_a_lone_page(self) -> bool:
        return self._follows_links and sum(not is_a_pdf(url) for url in self._found) == 1

    def _is_unlisted(self, link: str) -> bool:
        return not self._lists_policies and bool(_POLICY.match(link))

    def _start(self) -> None:
        url = self._source.url
        if self._policies and url.rstrip("/") == self._policies.url:
            self._list(zendesk.Article(html_url=a, title=b, body=c) for a, b, c in self._policies.read())
            return
        if zendesk.is_a_help_centre(url) and self._list(zendesk.articles(self._fetcher, url)):
            return
        start = self._fetcher.follow(url, headers=self._conditions)
        reached = normalized(start.url) or url
        if (
            zendesk.is_a_help_centre(reached)
            and reached != url
            and self._list(zendesk.articles(self._fetcher, reached))
        ):
            return
        if start.status == 403:
            raise Refused(f"{NEEDS_A_SIGN_IN}, or turns programs away")
        if start.status == 401 or (_SIGN_IN.search(reached) and not _SIGN_IN.search(url)):
            raise Refused(NEEDS_A_SIGN_IN)
        if is_a_sitemap(start):
            self.scope = Scope(httpx.URL(reached).join("/"), self._source.exclude)
            self._add(map(self.scope.page, listed_pages(self._fetcher, [reached])))
            return
        self.scope = Scope.under(url, reached, self._source.exclude)
        self._at_hand = {reached: replace(start, url=reached)}
        self._add([None if self.scope.excludes(reached) else reached])
        sitemaps = [] if is_a_pdf(reached) else usual_sitemaps(self._fetcher, self.scope)
        try:
            self._add(map(self.scope.page, listed_pages(self._fetcher, sitemaps)))
        except Unreachable:
            self.is_complete = False
        self._lists_policies = any(map(_POLICY.match, self._found))
        self._follows_links = not self._found - {reached, f"{reached}/", reached.rstrip("/")}

    def _list(self, articles: Iterable[zendesk.Article]) -> bool:
        for article in articles:
            if (address := normalized(article.html_url)) and not self.scope.excludes(address):
                self._at_hand[address] = Fetched(address, 200, httpx.Headers(), article.page, "utf-8")
                self._add([address])
        return bool(self._found)

    def _add(self, urls: Iterable[str | None]) -> None:
        for url in urls:
            if url and url not in self._found:
                if len(self._found) >= MAX_PAGES:
                    raise SyncFailed(TOO_MANY_PAGES)
                self._found.add(url)
                self._waiting.append(url)

    def _visit(self, url: str, hops: int) -> Iterator[CrawledPage]:
        if url in self.pages:
            return
        self.pages[url] = SourcePage(url)
        read = self._read(url)
        if read.redirect:
            is_a_file = is_a_pdf(url) and is_a_pdf(read.redirect)
            target = read.redirect if is_a_file else self.scope.page(read.redirect)
            note = NEEDS_A_SIGN_IN if _SIGN_IN.search(read.redirect) else f"it redirects to {read.redirect}"
            if target and hops >= MAX_REDIRECTS:
                target, note = None, f"it redirects more than {MAX_REDIRECTS} times"
            self.pages[url] = SourcePage(url, note=None if target else note, redirect=target)
            self._add([target] if target else [])
            yield from self._visit(target, hops + 1) if target else ()
        elif (canonical := self._canonical(read.page)) and hops < MAX_REDIRECTS:
            self._add([canonical])
            yield from self._visit(canonical, hops + 1)
        if not read.redirect:
            read = self._unless_a_twin(read)
            self.pages[url] = read.page
            self._add(self._files(read.page))
            new = (link for link in read.page.links if link not in self._found)
            self._add(self.scope.page(link) for link in new if self._follows_links or self._is_unlisted(link))
        yield replace(read, page=self.pages[url])

    def _read(self, url: str) -> CrawledPage:
        known = self._known.get(url)
        try:
            if is_a_pdf(url) and not self.scope.may_hold_files(url) and not self._is_redirected_to(url):
                raise Refused("it is on another site; upload it if it is yours")
            fetched = self._at_hand.pop(url, None) or self._fetcher.get(url, self._conditions(url))
        except Refused as error:
            return CrawledPage(SourcePage(url, note=str(error)))
        except Unreachable as error:
            self.is_complete &= known is not None
            return CrawledPage((known or SourcePage(url)).to_read_again(str(error)))
        if fetched.status == 304 and known:
            return CrawledPage(known)
        if fetched.redirect:
            return CrawledPage(SourcePage(url), redirect=normalized(fetched.redirect) or fetched.redirect)
        if fetched.status != 200:
            note = NEEDS_A_SIGN_IN if fetched.status == 401 else f"the site answered {fetched.status}"
            # A firewall may turn one request away. The second time, the page is taken to be private.
            if known and known.name and note == _FORBIDDEN != known.note:
                return CrawledPage(known.to_read_again(note))
            return CrawledPage(SourcePage(url, note=note))
        return self._reader.read(fetched, known)

    def _conditions(self, url: str) -> Mapping[str, str]:
        known = self._known.get(url, SourcePage(url))
        given = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
        return {name: value for name, value in given.items() if value and value.isascii()}

    def _is_redirected_to(self, url: str) -> bool:
        return any(page.redirect == url for page in self.pages.values())

    def _files(self, page: SourcePage) -> Iterator[str]:
        for address in page.files:
            url = self.scope.on_this_site(address) or address
            if not self.scope.excludes(url) and (is_a_pdf(url) or self.scope.may_hold_files(url)):
                yield url

    def _canonical(self, page: SourcePage) -> str | None:
        """Some sites name their home page as every page's canonical address."""
        url = self.scope.page(page.canonical) if page.canonical and page.name else None
        homes = (str(self.scope.root).rstrip("/"), str(self.scope.root.join("/")).rstrip("/"))
        return url if url and url != page.url and url.rstrip("/") not in homes else None

    def _unless_a_twin(self, read: CrawledPage) -> CrawledPage:
        page = read.page
        if not page.name:
            return read
        canonical = self._canonical(page)
        twin = canonical if canonical and self.pages.get(canonical, SourcePage("")).name else None
        if twin := twin or self._by_text.get(page.text_digest):
            # It is read afresh each time, since its twin may go.
            return CrawledPage(
                SourcePage(
                    page.url, note=f"it is the same page as {twin}", links=page.links, files=page.files
                )
            )
        self._by_text[page.text_digest] = page.url
        if page.name in self._names and read.document:
            stem, _, suffix = page.name.rpartition(".")
            name = f"{stem}-{digest(page.url)[:8]}.{suffix}"
            read = replace(read, page=replace(page, name=name), document=replace(read.document, name=name))
        self._names.add(read.page.name or "")
        return read
