"""Staff's routes for tickets."""

from datetime import datetime
from typing import Annotated, Self

from anyio import to_thread
from fastapi import APIRouter, Header, HTTPException
from pydantic import AfterValidator, BaseModel, Field

from app.api.access import Staff
from app.api.paging import Page, Window
from app.api.problems import documented
from app.api.schemas import Citation, Message, Strict, TranscriptMessage
from app.assistant.memory import open_question
from app.assistant.message import check_message
from app.assistant.reply import Outcome, Reason
from app.assistant.trace import TracedPassage
from app.assistant.turn import Assistant
from app.desk.staff import acting_as
from app.desk.tickets import TicketDesk
from app.storage.conversations import StoredMessage
from app.storage.tickets import Ticket, TicketFilter

Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(check_message)]

_STAFF_PASSAGES = 3
_RELATED = 0.3


class Acting(Strict):
    staff: Name | None = Field(
        None, description="With the shared key, your name. A claimed ticket needs its claimant's."
    )


class Claim(Acting):
    take_over: bool = Field(False, description="Even if somebody else has claimed it.")


class StaffReply(Acting):
    message: Message
    citations: list[Citation] = Field([], max_length=10, description="From a suggestion.")


class TicketView(BaseModel):
    id: str
    conversation_id: str
    status: str = Field(description="`open` or `resolved`.")
    reason: Reason
    priority: str = Field(description="`normal`, `high` or `urgent`.")
    subject: str
    language: str
    email: str | None
    claimed_by: str | None
    with_staff: bool = Field(description="Staff have replied, so the assistant is silent.")
    waiting_since: datetime | None = Field(description="Null when staff had the last word.")
    created_at: datetime
    resolved_at: datetime | None

    @classmethod
    def of(cls, ticket: Ticket, **more: object) -> Self:
        derived = {
            "priority": ticket.priority_name,
            "status": ticket.status,
            "with_staff": ticket.is_with_staff,
        }
        return cls.model_validate({**vars(ticket), **derived, **more})


class TicketDetail(TicketView):
    transcript: list[TranscriptMessage]
    passages: list[TracedPassage] = Field(
        description="Those tried for the latest question that was searched for."
    )


class Suggestion(BaseModel):
    question: str
    answer: str | None = Field(description="From customers' documents only. Null if they do not answer.")
    citations: list[Citation]
    staff_only: list[TracedPassage] = Field(description="Related passages that customers must not be shown.")


def ticket_routes(desk: TicketDesk, assistant: Assistant) -> APIRouter:
    routes = APIRouter(prefix="/tickets", tags=["Tickets"], responses=documented(401, 404, 422, 429, 503))
    contested = documented(400, 409, 413)

    def transcript_of(ticket_id: str) -> list[StoredMessage]:
        with desk.store.reading() as records:
            return records.conversations.transcript(records.tickets.get(ticket_id).conversation_id)

    @routes.get("")
    def list_tickets(window: Window, status: TicketFilter = "open") -> Page[TicketView]:
        """By priority, and then oldest first."""
        with desk.store.reading() as records:
            return window.page(
                [TicketView.of(ticket) for ticket in records.tickets.page(status, *window.bounds)]
            )

    @routes.get("/{ticket_id}")
    def read_ticket(ticket_id: str) -> TicketDetail:
        """With the transcript and the passages that were tried."""
        with desk.store.reading() as records:
            ticket = records.tickets.get(ticket_id)
            messages = records.conversations.transcript(ticket.conversation_id)
            traces = (records.replies.trace(m.id) or {} for m in reversed(messages) if m.role != "user")
            passages: list[object] = next(
                (trace["passages"] for trace in traces if trace.get("passages")), []
            )
        return TicketDetail.of(
            ticket, transcript=[TranscriptMessage.of(m) for m in messages], passages=passages
        )

    @routes.get("/{ticket_id}/suggestion")
    async def suggest(ticket_id: str) -> Suggestion:
        """A cited reply to the customer's open question, and what the staff-only documents say of it."""
        question, history = open_question(await to_thread.run_sync(transcript_of, ticket_id))
        if not question:
            return Suggestion(question="", answer=None, citations=[], staff_only=[])
        reply = await assistant.suggest(question, history)
        hits = await assistant.search(question, history, for_staff=True)
        return Suggestion(
            question=question,
            answer=reply.answer if reply.outcome is Outcome.ANSWERED else None,
            citations=[Citation.model_validate(citation) for citation in reply.citations],
            staff_only=[TracedPassage.of(hit) for hit in hits if hit.similarity >= _RELATED][
                :_STAFF_PASSAGES
            ],
        )

    @routes.post("/{ticket_id}/claim", responses=contested)
    def claim(ticket_id: str, body: Claim, staff: Staff) -> TicketView:
        """After this, nobody else can reply or resolve without taking it over."""
        if not (member := acting_as(desk.store, staff, body.staff)).name:
            raise HTTPException(422, "staff: with the shared key, give your name.")
        return TicketView.of(desk.claim(ticket_id, member, body.take_over))

    @routes.post("/{ticket_id}/release", responses=contested)
    def release(ticket_id: str, body: Acting, staff: Staff) -> TicketView:
        """Give up a claim."""
        return TicketView.of(desk.release(ticket_id, acting_as(desk.store, staff, body.staff)))

    @routes.post("/{ticket_id}/reply", responses=contested)
    def reply(
        ticket_id: str,
        body: StaffReply,
        staff: Staff,
        idempotency_key: Annotated[str | None, Header(max_length=200)] = None,
    ) -> TicketView:
        """Write to the customer. The assistant is silent until the ticket is resolved or staff go quiet."""
        citations = [citation.model_dump(mode="json") for citation in body.citations]
        if stale := assistant.library.first_stale(citations):
            raise HTTPException(422, f"Source {stale} is not in a customers' document in force.")
        return TicketView.of(
            desk.reply(
                ticket_id, body.message, acting_as(desk.store, staff, body.staff), citations, idempotency_key
            )
        )

    @routes.post("/{ticket_id}/resolve", responses=contested)
    def resolve(ticket_id: str, staff: Staff, body: Acting | None = None) -> TicketView:
        """Close the ticket, and hand the conversation back to the assistant."""
        return TicketView.of(
            desk.resolve(ticket_id, acting_as(desk.store, staff, body.staff if body else None))
        )

    return routes
