"""Staff's changes to the list of sites."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import httpx

from app.domain.values import now
from app.errors import Invalid, SetupError
from app.knowledge.sources.site.network import PrivateAddress
from app.knowledge.sources.site.publishing import withdraw
from app.knowledge.sources.site.scope import Scope, normalized
from app.knowledge.sources.site.sync import SiteSync
from app.storage.audit import AuditEntry
from app.storage.sources import Source, SourcePage
from app.storage.store import Records

MAX_SOURCES = 50


@dataclass(frozen=True)
class SourceService:
    sync: SiteSync

    def start(self, address: str | None) -> None:
        if not self.sync.store.is_shared:  # Any sync that seems to be under way was this server's last.
            with self.sync.store.writing() as records:
                records.sources.release_claims()
        if address:
            self.add(address, None, None)

    def import_now(self, address: str) -> None:
        source_id = self.add(address, None, None)
        self.sync.run_due()
        if problem := self.get(source_id)[0].problem:
            raise SetupError(f"{address} could not be imported: {problem}.")

    def listed(self) -> list[tuple[Source, int]]:
        """Each with the number of its documents."""
        with self.sync.store.reading() as records:
            return [
                (source, records.sources.document_count(source.id)) for source in records.sources.listed()
            ]

    def get(self, source_id: str) -> tuple[Source, int, list[SourcePage]]:
        with self.sync.store.reading() as records:
            sources = records.sources
            return sources.get(source_id), sources.document_count(source_id), sources.pages(source_id)

    def add(self, address: str, exclude: Sequence[str] | None, author: str | None) -> str:
        """Its id. With no author it is the operator's, and its host is trusted. A known one is synced."""
        url = web_address(address)
        with self.sync.store.reading() as records:
            policy = self.sync.policy(records)
        try:
            with suppress(OSError):  # The import will say that no site has this name.
                if author:
                    policy.addresses(httpx.URL(url))
        except PrivateAddress as error:
            raise Invalid(f"{error}.") from None
        with self.sync.store.writing() as records:
            records.document_changes.lock()
            listed = records.sources.listed()
            if not (source := next((one for one in listed if one.url.rstrip("/") == url.rstrip("/")), None)):
                if len(listed) >= MAX_SOURCES:
                    raise Invalid(f"There are {MAX_SOURCES} sources already, which is the limit.")
                records.sources.add(source := Source(url))
                records.audit.add(AuditEntry(author or "command line", "source.added", source.id))
            given = {} if exclude is None else {"exclude": _paths(exclude)}
            _ask_for_a_sync(records, source.id, is_trusted=source.is_trusted or not author, **given)
        return source.id

    def exclude(self, source_id: str, paths: Sequence[str], author: str) -> None:
        """They stop answering at once, even if the site is down."""
        with self.sync.store.writing() as records:
            source = records.sources.get(source_id)
            # A sync that is under way knows only the old paths, so it is called off.
            _ask_for_a_sync(records, source_id, exclude=_paths(paths), claim=None, claimed_until=None)
            records.document_changes.lock()
            scope, pages = Scope(httpx.URL(source.url), _paths(paths)), records.sources.pages(source_id)
            if pages:
                records.sources.put_pages(source_id, kept := [p for p in pages if not scope.excludes(p.url)])
                withdraw(records, source_id, {page.name for page in kept}, author)
            records.audit.add(AuditEntry(author, "source.changed", source_id))
        self.sync.live_index.refresh()

    def sync_now(self, source_id: str, may_shrink: bool) -> None:
        with self.sync.store.writing() as records:
            _ask_for_a_sync(records, records.sources.get(source_id).id, may_shrink=may_shrink)

    def delete(self, source_id: str, author: str) -> None:
        with self.sync.store.writing() as records:
            host = httpx.URL(records.sources.get(source_id).url).host
            records.sources.update(source_id, claim=None)
            records.document_changes.lock()
            withdraw(records, source_id, set(), author)
            records.sources.delete(source_id)
            records.notices.remove(f"source {source_id}")
            # They may hold some of the same pages.
            for other in (one for one in records.sources.listed() if httpx.URL(one.url).host == host):
                _ask_for_a_sync(records, other.id)
            records.audit.add(AuditEntry(author, "source.deleted", source_id))
        self.sync.live_index.refresh()


def web_address(typed: str) -> str:
    text = typed.strip()
    has_a_scheme = re.match(r"[a-z][a-z+.-]*:(?!\d+(/|$))", text, re.I)
    url = (
        normalized(text if has_a_scheme else f"https://{text}")
        if text and " " not in text.split("/")[0]
        else None
    )
    if not url or "%" in httpx.URL(url).host:
        raise Invalid(
            "That is not a web address such as https://help.example.com, with no name or password in it."
        )
    return url


def _paths(typed: Sequence[str]) -> list[str]:
    """A whole address may be pasted for its path."""
    ones = (one for line in typed for one in re.split(r"[,;]\s+|,(?=/)", line))
    paths = (unquote(re.sub(r"^https?://[^/]*", "", one.strip())) for one in ones)
    return list(dict.fromkeys(path if path[0] in "/*" else f"/{path}" for path in paths if path))


def _ask_for_a_sync(records: Records, source_id: str, **values: Any) -> None:
    records.sources.update(source_id, status="syncing", next_sync_at=now(), **values)
