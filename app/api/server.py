"""Assembles the HTTP application."""

from importlib.metadata import version

from fastapi import Depends, FastAPI, params
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.api.access import Access, Needs
from app.api.approvals import approval_routes
from app.api.channels import chatwoot_routes
from app.api.chat import chat_routes
from app.api.conversations import conversation_routes, handoff_routes
from app.api.documents import document_routes
from app.api.drafts import draft_routes
from app.api.events import ConversationWatcher
from app.api.health import health_routes, metrics_routes
from app.api.middleware import BodyLimit, MonitoringMiddleware
from app.api.outbox import outbox_routes
from app.api.pages import Pages, add_pages
from app.api.playground import playground_routes
from app.api.privacy import privacy_routes
from app.api.problems import documented, handle_errors
from app.api.records import audit_routes, conversation_search_routes
from app.api.reports import insight_routes, report_routes
from app.api.review import review_routes
from app.api.rules import escalation_routes, pin_routes
from app.api.saved_replies import saved_reply_routes
from app.api.settings import settings_routes
from app.api.single_sign_on import add_single_sign_on
from app.api.sources import source_routes
from app.api.staff import colleague_routes, staff_routes
from app.api.test_set import test_routes
from app.api.tickets import ticket_routes
from app.auth.clients import GuestIdentifier, RateLimit
from app.auth.staff import Authenticator
from app.channels.http import HttpChannel
from app.channels.setup import chatwoot_channel, email_channel
from app.settings import Settings
from app.storage.keys import StaffRole
from app.wiring.background import background_work
from app.wiring.services import Services


def create_api(services: Services, settings: Settings, staff_key: str | None) -> FastAPI:
    watcher = ConversationWatcher(services.conversations)
    email, chatwoot = email_channel(settings, services), chatwoot_channel(settings, services)
    api = FastAPIOffline(
        title=f"{settings.shop_name or 'Customer-service'} assistant",
        version=version("novamarket-assistant"),
        description="Answers customers from the shop's documents, with sources. Start with `/v1/chat`.",
        redoc_url=None,
        # FastAPI's own spans would hold each path, and with it the conversation's id.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lambda _: background_work(services, watcher.poll, email.poll if email else None),
        # Swagger UI would otherwise call an outside validator.
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    )
    authenticator = Authenticator(services.store, staff_key, not settings.staff_key)
    access = Access(authenticator, RateLimit(settings.rate_limit, services.store), services.profile)
    anyone = [Depends(access.admit)]
    staff = [*anyone, Depends(access.require_staff)]
    customers = [*anyone, Depends(access.require_rollout)]
    agent, editor, admin = StaffRole

    def roles(reading: StaffRole, changing: StaffRole) -> list[params.Depends]:
        return [*staff, Depends(Needs(reading, changing))]

    guests = GuestIdentifier(services.dispatcher.notifier.notice, settings.today)
    secret = settings.customer_token_secret
    channel = HttpChannel(guests, secret.get_secret_value() if secret else None)
    for routes, callers in (
        (chat_routes(services.chat, services.conversations, channel), customers),
        (handoff_routes(services.conversations), customers),
        (conversation_routes(services.conversations, services.eraser, watcher), anyone),
        (ticket_routes(services.tickets, services.staff_tools, authenticator), staff),
        (conversation_search_routes(services.reports, services.tickets), staff),
        (saved_reply_routes(services.saved_replies), staff),
        (draft_routes(services.drafts), staff),
        (approval_routes(services.approvals), staff),
        (document_routes(services.editor, services.indexes, services.answers), roles(agent, editor)),
        (source_routes(services.sources), roles(agent, editor)),
        (escalation_routes(services.rules), roles(agent, editor)),
        (pin_routes(services.rules), roles(agent, editor)),
        (test_routes(services.tests), roles(agent, editor)),
        (playground_routes(services.chat, services.staff_tools, services.reports), staff),
        (review_routes(services.review), staff),
        (report_routes(services.reports, services.drafts, services.lead_policy), staff),
        (insight_routes(services.analyst, services.staff_tools), roles(admin, admin)),
        (settings_routes(services.profile, services.launch), roles(agent, admin)),
        (colleague_routes(services.directory), staff),
        (staff_routes(services.directory, settings.oidc_issuer is not None), roles(admin, admin)),
        (privacy_routes(services.exporter, services.eraser), roles(admin, admin)),
        (outbox_routes(services.dispatcher), roles(agent, admin)),
        (audit_routes(services.reports), roles(admin, admin)),
    ):
        refusals = {} if callers is anyone else documented(401, 403)
        api.include_router(routes, prefix="/v1", dependencies=callers, responses=refusals)
    if chatwoot:  # Its events all come from one address, so the signature stands in for the rate limit.
        api.include_router(chatwoot_routes(chatwoot), prefix="/v1")
    api.include_router(health_routes(services.store.check))
    api.include_router(metrics_routes(services.monitor.metrics), dependencies=staff)
    add_pages(api, pages := Pages(settings, services.profile), services.launch)
    if settings.oidc_issuer:
        add_single_sign_on(api, pages, services.directory, access)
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
    api.add_middleware(MonitoringMiddleware, monitor=services.monitor)
    api.add_middleware(ProxyHeadersMiddleware, trusted_hosts=settings.trusted_proxies)
    return api
