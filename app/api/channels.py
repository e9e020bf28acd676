"""The route to which Chatwoot sends its events."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Header, Request

from app.api.problems import documented
from app.channels.chatwoot import ChatwootChannel


def chatwoot_routes(channel: ChatwootChannel) -> APIRouter:
    routes = APIRouter(tags=["Channels"], responses=documented(401, 413, 422, 503))

    @routes.post("/channels/chatwoot")
    async def take_event(
        request: Request,
        x_chatwoot_timestamp: Annotated[str, Header()] = "",
        x_chatwoot_signature: Annotated[str, Header()] = "",
    ) -> dict[str, bool]:
        """An agent bot's webhook. The event is stored, and answered in the background."""
        await to_thread.run_sync(
            channel.receive, await request.body(), x_chatwoot_timestamp, x_chatwoot_signature
        )
        return {"received": True}

    return routes
