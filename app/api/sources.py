"""Staff's routes for the help sites that are imported."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.api.access import Staff
from app.api.paging import Page
from app.api.problems import documented
from app.channels.http import Strict
from app.knowledge.sources.site.scope import MAX_URL_CHARACTERS
from app.knowledge.sources.site.service import SourceService
from app.storage.sources import SourceStatus

Address = Annotated[str, Field(max_length=MAX_URL_CHARACTERS, pattern=r"^[^\x00-\x08]*$")]
Paths = Annotated[
    list[Address], Field(max_length=200, description="Such as `/blog`, with all under it, or `/*/archive`.")
]
_NOTES_SHOWN = 500


class NewSource(Strict):
    url: Address = Field(
        description="A help site's address, or its sitemap's.", examples=["https://help.example.com"]
    )
    exclude: Paths | None = None


class Exclusions(Strict):
    exclude: Paths


class SourceView(BaseModel):
    id: str
    url: str
    status: SourceStatus
    problem: str | None = Field(
        description="Why the last sync failed. Its documents are served as they were."
    )
    has_shrunk: bool = Field(description="The last sync found most pages gone, and so changed nothing.")
    exclude: list[str]
    pages_found: int
    pages_read: int
    documents: int
    synced_at: datetime | None
    next_sync_at: datetime | None


class PageNote(BaseModel):
    url: str
    note: str
    name: str | None = Field(description="Its document, if an earlier version is still served.")


class SourceDetail(SourceView):
    left_out: list[PageNote] = Field(description="The first 500 addresses that gave no document, and why.")


def source_routes(sources: SourceService) -> APIRouter:
    routes = APIRouter(prefix="/sources", tags=["Documents"], responses=documented(401, 404, 422, 429, 503))
    changing = documented(400, 413)

    @routes.get("")
    def list_sources() -> Page[SourceView]:
        return Page(items=[SourceView(**vars(source), documents=count) for source, count in sources.listed()])

    @routes.get("/{source_id}")
    def read_source(source_id: str) -> SourceDetail:
        """With its progress, and what was left out."""
        source, count, pages = sources.get(source_id)
        notes = [PageNote(**vars(page)) for page in pages if page.note][:_NOTES_SHOWN]
        return SourceDetail(**vars(source), documents=count, left_out=notes)

    @routes.post("", status_code=202, responses=changing)
    def add_source(body: NewSource, staff: Staff) -> SourceDetail:
        """Import a help site for customers, in the background, and keep it in sync."""
        return read_source(sources.add(body.url, body.exclude, staff.actor))

    @routes.patch("/{source_id}", responses=changing)
    def exclude_paths(source_id: str, body: Exclusions, staff: Staff) -> SourceDetail:
        """Replace the list of paths that are left out. Their pages stop answering at once."""
        sources.exclude(source_id, body.exclude, staff.actor)
        return read_source(source_id)

    @routes.post("/{source_id}/sync", status_code=202)
    def sync_source(
        source_id: str,
        may_shrink: Annotated[bool, Query(description="Most of its pages are meant to be gone.")] = False,
    ) -> SourceDetail:
        """Now, and not at the next scheduled time."""
        sources.sync_now(source_id, may_shrink)
        return read_source(source_id)

    @routes.delete("/{source_id}", status_code=204)
    def delete_source(source_id: str, staff: Staff) -> None:
        """Stop syncing it and serving its pages. Their history is kept."""
        sources.delete(source_id, staff.actor)

    return routes
