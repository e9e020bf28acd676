"""Assembles the HTTP application."""

from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.api.access import Access
from app.api.approvals import approval_routes
from app.api.audit import audit_routes
from app.api.body_limit import BodyLimit
from app.api.chat import chat_routes
from app.api.clients import Guests
from app.api.conversations import conversation_routes, handoff_routes
from app.api.documents import document_routes
from app.api.drafts import draft_routes
from app.api.events import Changes
from app.api.health import health_routes, metrics_routes
from app.api.insights import insight_routes
from app.api.inspection import inspection_routes
from app.api.monitoring import Monitored
from app.api.outbox import outbox_routes
from app.api.pages import add_pages
from app.api.privacy import privacy_routes
from app.api.problems import documented, handle_errors
from app.api.rate_limit import RateLimit
from app.api.reports import report_routes
from app.api.review import review_routes
from app.api.tickets import ticket_routes
from app.background import background_work
from app.service import Service
from app.settings import Settings


def create_api(service: Service, settings: Settings, staff_key: str | None) -> FastAPI:
    changes = Changes(service.store)
    api = FastAPIOffline(
        title=f"{settings.shop_name or 'Customer-service'} assistant",
        version=version("novamarket-assistant"),
        description="Answers customers from the shop's documents, with sources. Start with `/v1/chat`.",
        redoc_url=None,
        # FastAPI's own spans would hold each path, and with it the conversation's id.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lambda _: background_work(service, changes.poll),
        # Swagger UI would otherwise call an outside validator.
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    )
    access = Access(
        service.store, staff_key, not settings.staff_key, RateLimit(settings.rate_limit, service.store)
    )
    anyone = [Depends(access.admit)]
    staff = [*anyone, Depends(access.require_staff)]
    customers = staff if settings.mode == "staff" else anyone
    guests = Guests(service.courier.notifier.notice, settings.today)
    secret = settings.customer_token_secret
    for routes, callers in (
        (chat_routes(service.dialogue, guests, secret.get_secret_value() if secret else None), customers),
        (handoff_routes(service.dialogue), customers),
        (conversation_routes(service.dialogue, service.eraser, changes), anyone),
        (ticket_routes(service.tickets, service.assistant), staff),
        (draft_routes(service.drafts), staff),
        (approval_routes(service.approvals), staff),
        (privacy_routes(service.eraser), staff),
        (outbox_routes(service.courier), staff),
        (audit_routes(service.store), staff),
        (insight_routes(service.analyst, service.assistant), staff),
        (document_routes(service.editor, service.assistant.library, service.answers), staff),
        (inspection_routes(service.assistant, service.store), staff),
        (review_routes(service.assistant, service.store, settings), staff),
        (report_routes(service, settings), staff),
    ):
        api.include_router(
            routes, prefix="/v1", dependencies=callers, responses=documented(403) if callers is staff else {}
        )
    api.include_router(health_routes(service.store))
    api.include_router(metrics_routes(service.monitor.metrics), dependencies=staff)
    add_pages(api, settings, service.is_demo)
    handle_errors(api)
    api.add_middleware(BodyLimit)
    api.add_middleware(GZipMiddleware, minimum_size=4000)
    if settings.cors_origins:
        api.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Idempotency-Key"],
            expose_headers=["Retry-After"],
        )
    api.add_middleware(Monitored, monitor=service.monitor)
    api.add_middleware(ProxyHeadersMiddleware, trusted_hosts=settings.trusted_proxies)
    return api
