"""Staff's routes for tickets."""

from datetime import datetime
from typing import Annotated, Self

from anyio import to_thread
from fastapi import APIRouter, Header
from pydantic import AfterValidator, BaseModel, Field

from app.api.access import Staff
from app.api.paging import Page, PageRequest
from app.api.problems import documented
from app.auth.staff import Authenticator
from app.channels.http import Message, Strict
from app.chat.conversations import TranscriptMessage
from app.chat.staff_tools import StaffTools, SuggestedReply
from app.desk.tickets import TicketService
from app.domain.reply import Citation, OrderCard, Reason
from app.domain.trace import TracedPassage
from app.guards.messages import check_message
from app.storage.tickets import Note, Ticket, TicketFilter

Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(check_message)]


class StaffAction(Strict):
    staff: Name | None = Field(
        None, description="With the shared key, your name. A claimed ticket needs its claimant's."
    )


class TicketClaim(StaffAction):
    take_over: bool = Field(False, description="Even if somebody else has claimed it.")


class Assignment(Strict):
    to: Name = Field(description="A name from `GET /v1/colleagues`.")


class NewNote(Strict):
    text: Message


class StaffReply(StaffAction):
    message: Message
    citations: list[Citation] = Field([], max_length=10, description="From a suggestion.")


class TicketView(BaseModel):
    id: str
    conversation_id: str
    status: str = Field(description="`open` or `resolved`.")
    reason: Reason
    label: str | None = Field(description="That of the escalation rule which it matched.")
    priority: str = Field(description="`normal`, `high` or `urgent`.")
    subject: str
    language: str
    email: str | None
    channel: str = Field(description="`chat`, `email` or `chatwoot`.")
    helpdesk: str | None = Field(description="`chatwoot` or `zendesk`, if that has it and not the inbox.")
    reference: str | None = Field(description="Its number there.")
    claimed_by: str | None
    with_staff: bool = Field(description="Staff have replied, so the assistant is silent.")
    waiting_since: datetime | None = Field(description="Null when staff had the last word.")
    created_at: datetime
    resolved_at: datetime | None
    order: OrderCard | None = Field(description="The order that it is about, if the customer proved one.")

    @classmethod
    def of(cls, ticket: Ticket, **more: object) -> Self:
        derived = {"priority": ticket.priority_name, "status": ticket.status, "order": ticket.order_card}
        return cls.model_validate({**vars(ticket), **derived, "with_staff": ticket.is_with_staff, **more})


class TicketDetail(TicketView):
    transcript: list[TranscriptMessage]
    notes: list[Note]
    passages: list[TracedPassage] = Field(
        description="Those tried for the latest question that was searched for."
    )


def ticket_routes(desk: TicketService, tools: StaffTools, authenticator: Authenticator) -> APIRouter:
    routes = APIRouter(prefix="/tickets", tags=["Tickets"], responses=documented(401, 404, 422, 429, 503))
    contested = documented(400, 409, 413)

    @routes.get("")
    def list_tickets(paging: PageRequest, status: TicketFilter = "open") -> Page[TicketView]:
        """By priority, and then oldest first."""
        return paging.page([*map(TicketView.of, desk.page(status, *paging.bounds))])

    @routes.get("/{ticket_id}")
    def read_ticket(ticket_id: str) -> TicketDetail:
        """With the transcript and the passages that were tried."""
        ticket, messages, passages = desk.read(ticket_id)
        return TicketDetail.of(
            ticket,
            transcript=[*map(TranscriptMessage.of, messages)],
            passages=passages,
            notes=desk.notes(ticket),
        )

    @routes.get("/{ticket_id}/suggestion")
    async def suggest(ticket_id: str) -> SuggestedReply:
        """A cited reply to the customer's open question, and what the staff-only documents say of it."""
        _, transcript, _ = await to_thread.run_sync(desk.read, ticket_id)
        return await tools.suggest(transcript)

    @routes.post("/{ticket_id}/claim", responses=contested)
    def claim(ticket_id: str, body: TicketClaim, staff: Staff) -> TicketView:
        """After this, nobody else can reply or resolve without taking it over."""
        member = authenticator.acting_as(staff, body.staff)
        return TicketView.of(desk.claim(ticket_id, member, body.take_over))

    @routes.post("/{ticket_id}/assign", responses=contested)
    def assign(ticket_id: str, body: Assignment, staff: Staff) -> TicketView:
        """Claim it for a colleague."""
        return TicketView.of(desk.assign(ticket_id, body.to, staff))

    @routes.post("/{ticket_id}/notes", status_code=201, responses=documented(400, 413))
    def add_note(ticket_id: str, body: NewNote, staff: Staff) -> Note:
        """For colleagues. The customer is not shown it, though an export of their data holds it."""
        return desk.add_note(ticket_id, body.text, staff)

    @routes.post("/{ticket_id}/release", responses=contested)
    def release(ticket_id: str, body: StaffAction, staff: Staff) -> TicketView:
        """Give up a claim."""
        return TicketView.of(desk.release(ticket_id, authenticator.acting_as(staff, body.staff)))

    @routes.post("/{ticket_id}/reply", responses=contested)
    def reply(
        ticket_id: str,
        body: StaffReply,
        staff: Staff,
        idempotency_key: Annotated[str | None, Header(max_length=200)] = None,
    ) -> TicketView:
        """Write to the customer. The assistant is silent until the ticket is resolved or staff go quiet."""
        member = authenticator.acting_as(staff, body.staff)
        return TicketView.of(desk.reply(ticket_id, body.message, member, body.citations, idempotency_key))

    @routes.post("/{ticket_id}/resolve", responses=contested)
    def resolve(ticket_id: str, staff: Staff, body: StaffAction | None = None) -> TicketView:
        """Close the ticket, and hand the conversation back to the assistant."""
        return TicketView.of(
            desk.resolve(ticket_id, authenticator.acting_as(staff, body.staff if body else None))
        )

    return routes
