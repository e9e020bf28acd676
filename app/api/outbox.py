"""Staff's routes for webhooks and emails."""

from fastapi import APIRouter
from pydantic import Field, HttpUrl

from app.api.access import Staff
from app.api.paging import Page
from app.api.problems import documented
from app.channels.http import Strict
from app.outbox.dispatcher import OutboxDispatcher
from app.storage.outbox import Backlog, OutboxChannel


class ConsoleAddress(Strict):
    url: HttpUrl = Field(examples=["https://assistant.shop.example/console"])


def outbox_routes(dispatcher: OutboxDispatcher) -> APIRouter:
    routes = APIRouter(prefix="/outbox", tags=["Outbox"], responses=documented(401, 422, 429, 503))

    @routes.get("")
    def list_backlogs() -> Page[Backlog]:
        """Each channel with messages that could not be delivered. A paused one sends nothing."""
        return Page(items=dispatcher.backlogs())

    @routes.post("/{channel}/resume", status_code=204)
    def resume(channel: OutboxChannel, staff: Staff) -> None:
        """Send what is held, oldest first, and end any pause."""
        dispatcher.resume(channel, staff.actor)

    @routes.post("/{channel}/discard", status_code=204)
    def discard(channel: OutboxChannel, staff: Staff) -> None:
        """Throw away what is held, and end any pause."""
        dispatcher.discard(channel, staff.actor)

    @routes.post("/console-address", status_code=204, responses=documented(400, 413))
    def note_console_address(body: ConsoleAddress) -> None:
        """Where links lead unless NOVA_PUBLIC_URL is set. The console sends this at sign-in."""
        dispatcher.notifier.note_console_address(str(body.url))

    return routes
