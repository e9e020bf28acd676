"""Assembles the HTTP application."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from anyio import to_thread
from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline

from app.api.access import Access
from app.api.body_limit import BodyLimit
from app.api.chat import chat_routes
from app.api.health import health_routes
from app.api.problems import handle_errors
from app.api.search import search_routes
from app.assistant.dialogue import Dialogue
from app.retrieval.library import Library
from app.settings import Settings

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_FOLDER_CHECKS = 1


def create_api(dialogue: Dialogue, settings: Settings, staff_key: str) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        watcher = asyncio.create_task(_watch(dialogue.assistant.library))
        yield
        watcher.cancel()

    api = FastAPIOffline(
        title=f"{settings.shop_name or 'Customer-service'} assistant",
        version=version("novamarket-assistant"),
        description="Answers customers from the shop's documents, with sources. Start with `/v1/chat`.",
        redoc_url=None,
        lifespan=lifespan,
        # Swagger UI would otherwise call an outside validator.
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    )
    access = Access(staff_key, settings.rate_limit)
    limited, staff_only = Depends(access.limit_rate), Depends(access.require_staff)
    api.include_router(chat_routes(dialogue), prefix="/v1", dependencies=[limited])
    api.include_router(search_routes(dialogue.assistant), prefix="/v1", dependencies=[limited, staff_only])
    api.include_router(health_routes(dialogue))
    api.add_api_route("/", lambda: RedirectResponse("docs"), include_in_schema=False)
    handle_errors(api)
    api.add_middleware(BodyLimit)
    if settings.cors_origins:
        api.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST", "DELETE"],
            expose_headers=["Retry-After"],
        )
    return api


async def _watch(library: Library) -> None:
    last_failure = None
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_FOLDER_CHECKS)
        try:
            await to_thread.run_sync(library.refresh)
            last_failure = None
        except Exception as error:  # The watcher must outlive any one bad read.
            if str(error) != last_failure:
                logger.error("Still serving the documents as last read: %s", error)
            last_failure = str(error)
