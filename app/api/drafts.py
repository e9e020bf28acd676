"""Staff's routes for the replies that wait in draft mode."""

from datetime import datetime
from typing import Self

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import Staff
from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.api.tickets import TicketView
from app.channels.http import Message, Strict
from app.desk.drafts import DraftService
from app.domain.reply import Citation
from app.storage.drafts import Draft, DraftStatus


class DraftView(BaseModel):
    id: str
    conversation_id: str
    question: str
    answer: str
    citations: list[Citation]
    topic: str
    status: DraftStatus
    created_at: datetime

    @classmethod
    def of(cls, draft: Draft) -> Self:
        return cls.model_validate({**vars(draft), "citations": draft.details.citations})


class DraftEdit(Strict):
    message: Message | None = Field(
        None, description="Your own wording. Leave it out to send the draft as it is."
    )


def draft_routes(desk: DraftService) -> APIRouter:
    routes = APIRouter(prefix="/drafts", tags=["Drafts"], responses=documented(401, 422, 429, 503))

    @routes.get("")
    def list_drafts(paging: PageRequest) -> Page[DraftView]:
        """Those that are waiting, oldest first."""
        return paging.page([*map(DraftView.of, desk.pending(*paging.bounds))])

    @routes.post("/{draft_id}/send", responses=documented(400, 404, 409, 413))
    def send(draft_id: str, staff: Staff, body: DraftEdit | None = None) -> DraftView:
        """Send it to the customer, as it is or edited."""
        return DraftView.of(desk.send(draft_id, body.message if body else None, staff))

    @routes.post("/{draft_id}/discard", responses=documented(404, 409))
    def discard(draft_id: str, staff: Staff) -> TicketView:
        """Throw it away, and open a ticket so that a person answers."""
        return TicketView.of(desk.discard(draft_id, staff.actor))

    return routes
