"""Staff's routes for a customer's right to see and to erase their data."""

from fastapi import APIRouter
from pydantic import Field

from app.api.access import Staff
from app.api.problems import documented
from app.channels.http import Strict
from app.privacy.eraser import Eraser
from app.privacy.erasing import Erasure
from app.privacy.export import ConversationExport, CustomerExport, CustomerLookup, Exporter


class Customer(Strict):
    # In the body, because addresses end up in proxies' logs.
    email: str = Field(
        max_length=254, pattern=r"^\s*[^@\s]+@[^@\s]+\.[^@\s]+\s*$", examples=["ana.garcia@example.com"]
    )


def privacy_routes(exporter: Exporter, eraser: Eraser) -> APIRouter:
    routes = APIRouter(tags=["Privacy"], responses=documented(401, 422, 429, 503))

    @routes.get("/conversations/{conversation_id}/export", responses=documented(404))
    def export_one(conversation_id: str, staff: Staff) -> ConversationExport:
        """All that is stored of it, traces and drafts included."""
        return exporter.conversation(conversation_id, staff.actor)

    @routes.post("/customers/find", responses=documented(400, 413))
    def find(body: Customer, staff: Staff) -> CustomerLookup:
        """The conversations that an export would hold, each with its first message."""
        return exporter.look_up(body.email.strip(), staff.actor)

    @routes.post("/customers/export", responses=documented(400, 413))
    def export(body: Customer, staff: Staff) -> CustomerExport:
        """Every conversation in which this address signed in, proved an order, or was given as one's own."""
        return exporter.customer(body.email.strip(), staff.actor)

    @routes.post("/customers/erase", responses=documented(400, 413))
    async def erase(body: Customer, staff: Staff) -> Erasure:
        """Erase those conversations, and redact the address in others'. This cannot be undone."""
        return await eraser.erase_customer(body.email.strip(), staff.actor)

    return routes
