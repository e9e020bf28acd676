"""Syncs each site when it is due, on whichever replica claims it."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

import httpx

from app.domain.values import digest, now
from app.knowledge.sources.site.crawler import Crawler, StorePolicies
from app.knowledge.sources.site.fetcher import Fetcher, SyncFailed
from app.knowledge.sources.site.network import HostPolicy, host_and_port
from app.knowledge.sources.site.page_reader import NEEDS_A_SIGN_IN, NEEDS_JAVASCRIPT, CrawledPage
from app.knowledge.sources.site.publishing import belongs_elsewhere, publish, withdraw
from app.knowledge.sources.source import LiveIndex
from app.storage.notices import TellStaff
from app.storage.sources import Source, SourcePage
from app.storage.store import Records, Store
from app.terminal import note

_RETRY = timedelta(minutes=30)
# A first import goes live in batches that double, so that building the index stays linear.
_FIRST_BATCH = 16
_REPORT_SECONDS, _LOG_SECONDS = 1, 10
# A site is almost empty with this share of its pages, and a page is with that share of its text.
_FEW_PAGES, _LITTLE_TEXT = 1 / 3, 1 / 5
_GONE_NAMED = 3
_TAKEN = "another site or an upload already serves it"
_ADVICE = {
    **dict.fromkeys(
        (NEEDS_JAVASCRIPT, NEEDS_A_SIGN_IN, "robots.txt"), "save its pages from a browser, and upload them"
    ),
    **dict.fromkeys(
        ("answered 404", "cannot be reached", "has this name"),
        "open the address in a browser, and copy it from there",
    ),
}


class _Stopped(Exception):
    """The server is stopping, or the source is no longer this replica's."""


class _Shrunk(SyncFailed):
    pass


@dataclass
class SiteSync:
    store: Store
    live_index: LiveIndex
    tell_staff: TellStaff
    today: Callable[[], date]
    private_hosts: Collection[str]
    # None to sync only when asked.
    interval: timedelta | None
    policies: StorePolicies | None = None
    stopping: threading.Event = field(default_factory=threading.Event)

    def policy(self, records: Records) -> HostPolicy:
        trusted = (host_and_port(httpx.URL(one.url)) for one in records.sources.listed() if one.is_trusted)
        return HostPolicy([*self.private_hosts, *trusted])

    def run_due(self) -> None:
        with self.store.reading() as records:
            due = records.sources.due()
        for source in due:
            with self.store.writing() as records:
                claimed = records.sources.claim(source)
            if claimed:
                self._run(claimed)

    def _run(self, source: Source) -> None:
        try:
            _Sync(self, source).run()
        except _Stopped:
            with self.store.writing() as records:
                records.sources.renew(source, claim=None, claimed_until=None, next_sync_at=now())
        except SyncFailed as error:
            advice = next((f"; {text}" for cause, text in _ADVICE.items() if cause in str(error)), "")
            self._finish(source, f"{error}{advice}", isinstance(error, _Shrunk))
        except Exception as error:
            self._finish(source, f"something unforeseen went wrong ({type(error).__name__}); see the log")
            raise
        else:
            self._finish(source)

    def _finish(self, source: Source, problem: str | None = None, has_shrunk: bool = False) -> None:
        wait = self.interval and (min(self.interval, _RETRY) if problem else self.interval)
        with self.store.writing() as records:
            if not records.sources.renew(source, claim=None, claimed_until=None):
                return
            values: dict[str, Any] = {"problem": problem, "has_shrunk": has_shrunk, "synced_at": now()}
            if not records.sources.get(source.id).next_sync_at:  # Else staff have asked for another.
                status = "failed" if problem else "ready"
                values |= {"status": status, "may_shrink": False, "next_sync_at": wait and now() + wait}
            records.sources.update(source.id, **values)
            served = records.sources.document_count(source.id)
        if problem:
            text = f"{source.url} could not be {'synced' if served else 'imported'}: {problem}."
            text += f" Its {served:,} pages are still served as they were." if served else ""
            self.tell_staff(f"source {source.id} {digest(problem)[:16]} {self.today()}", text)
        else:
            note(f"{source.url}: {served:,} pages are served.")


class _Sync:
    def __init__(self, owner: SiteSync, source: Source) -> None:
        self._owner, self._source = owner, source
        with owner.store.reading() as records:
            self._policy, entries = owner.policy(records), records.documents.entries()
            # A page whose document has gone, as it does with another source that held it, is read afresh.
            present = {name for name, entry in entries.items() if entry.version or entry.is_staffs}
            self._known = [p for p in records.sources.pages(source.id) if not p.name or p.name in present]
            self._taken = {name for name, entry in entries.items() if belongs_elsewhere(entry, source.id)}
            self._is_first = not records.sources.document_count(source.id)
        self._counts: dict[str, int] = {}
        self._reported = self._logged = time.monotonic()

    def run(self) -> None:
        changes: list[CrawledPage] = []
        batch = _FIRST_BATCH
        with closing(Fetcher(self._policy, self._wait)) as fetcher:
            crawler = Crawler(
                self._source, [] if self._is_first else self._known, fetcher, self._owner.policies
            )
            for read in crawler.crawl():
                self._counts = {"pages_found": crawler.found, "pages_read": len(crawler.pages)}
                changes += [read] if read.document else []
                if self._is_first and read.document:
                    self._prepare([read])
                if self._is_first and len(changes) == batch:
                    self._commit(changes)
                    changes, batch = [], 2 * batch
                self._wait(0)
        pages = [
            SourcePage(page.url, note=_TAKEN) if page.name in self._taken else page
            for page in crawler.pages.values()
        ]
        if not crawler.is_complete:
            pages += [
                p for p in self._known if p.url not in crawler.pages and not crawler.scope.excludes(p.url)
            ]
        self._check(
            [page for page in self._known if page.name and not crawler.scope.excludes(page.url)], pages
        )
        self._prepare(changes)
        self._commit(changes, [*pages, *(unread := crawler.unread())])
        self._tell_of_stale(pages)
        if self._is_first and unread and crawler.is_a_lone_page:
            text = f"{self._source.url} has no pages under it. For the whole site, import a shorter address."
            self._owner.tell_staff(f"source {self._source.id} alone", text)

    def _check(self, before: Sequence[SourcePage], pages: Sequence[SourcePage]) -> None:
        """A site that is being mended must not take its answers with it."""
        served, sizes = [page for page in pages if page.name], {page.url: page.characters for page in before}
        notes = Counter(page.note for page in pages if page.note and not (page.name and page.digest))
        cause = next((c for c in (NEEDS_JAVASCRIPT, NEEDS_A_SIGN_IN) if notes[c]), None) or max(
            notes, key=notes.__getitem__, default=None
        )
        if served and not any(page.digest for page in served):
            raise SyncFailed(cause or "no page could be read")
        whole = {page.url for page in served if page.characters >= _LITTLE_TEXT * sizes.get(page.url, 0)}
        if (
            not self._is_first
            and before
            and len(whole) <= _FEW_PAGES * len(before)
            and not self._source.may_shrink
        ):
            gone = ", ".join(sorted(sizes.keys() - whole)[:_GONE_NAMED])
            raise _Shrunk(
                f"{len(sizes.keys() - whole):,} of its {len(before):,} pages are gone, such as {gone}"
            )
        if not served and self._is_first:
            with self._owner.store.writing() as records:
                if records.sources.renew(self._source):
                    records.sources.put_pages(self._source.id, pages)
            raise SyncFailed(cause or "no page was found under this address")

    def _prepare(self, changes: Sequence[CrawledPage]) -> None:
        def should_stop() -> bool:
            self._wait(0)
            return False

        for document in filter(None, (change.document for change in changes)):
            self._owner.live_index.prepare(document, should_stop)

    def _commit(self, changes: Sequence[CrawledPage], pages: Sequence[SourcePage] | None = None) -> None:
        with self._owner.store.writing() as records:
            if not records.sources.renew(self._source, **self._counts):
                raise _Stopped
            records.document_changes.lock()
            publish(records, self._source.id, changes, self._owner.today(), self._moved(pages or ()))
            if pages is not None:
                withdraw(records, self._source.id, {page.name for page in pages})
                records.sources.put_pages(self._source.id, pages)
        self._owner.live_index.refresh()

    def _moved(self, pages: Sequence[SourcePage]) -> dict[str, str]:
        """The earlier name of each page that an old address leads to, or that has an old page's text."""
        by_url, names = {page.url: page for page in pages}, {page.name for page in pages}
        by_text, moved = {page.text_digest: page for page in pages if page.name}, {}
        for old in (page for page in self._known if page.name not in names):
            new = by_url.get(old.url)
            while new and new.redirect:
                new = by_url.pop(new.redirect, None)
            new = new if new and new.name else by_text.get(old.text_digest)
            if new and new.name and old.name:
                moved[new.name] = old.name
        return moved

    def _tell_of_stale(self, pages: Sequence[SourcePage]) -> None:
        if stale := [page for page in pages if page.name and page.note]:
            self._owner.tell_staff(
                f"source {self._source.id} stale {self._owner.today()}",
                f"{stale[0].url} is served as it was, since {stale[0].note}."
                + (f" So are {len(stale) - 1:,} more of that site's pages." if stale[1:] else ""),
            )

    def _wait(self, seconds: float) -> None:
        """Also shows the progress, and keeps the claim."""
        end = time.monotonic() + seconds
        while True:
            if self._owner.stopping.wait(max(0, min(end - time.monotonic(), _REPORT_SECONDS))):
                raise _Stopped
            if time.monotonic() > self._reported + _REPORT_SECONDS:
                self._report()
            if time.monotonic() >= end:
                return

    def _report(self) -> None:
        self._reported = time.monotonic()
        with self._owner.store.writing() as records:
            if not records.sources.renew(self._source, **self._counts):
                raise _Stopped
        if self._counts and self._reported > self._logged + _LOG_SECONDS:
            self._logged = self._reported
            note(
                "{url}: {pages_read:,} of {pages_found:,} pages read.".format(
                    url=self._source.url, **self._counts
                )
            )
