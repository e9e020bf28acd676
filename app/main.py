"""Builds every part once, from the settings."""

from collections.abc import Hashable
from datetime import timedelta
from typing import Literal

import httpx
from cachetools import TTLCache
from standardwebhooks import Webhook

from app.answering.conflicts import ConflictWatch
from app.answering.prompt import DEFAULT_TEMPLATE, PromptBuilder
from app.answering.rewriter import Rewriter
from app.answering.verifier import Verifier
from app.answering.writer import Writer
from app.assistant.admission import Admission
from app.assistant.allowance import DailyAllowance
from app.assistant.delivery import Delivery
from app.assistant.dialogue import Dialogue
from app.assistant.errands.clerk import Clerk
from app.assistant.errands.policy import ReturnPolicy
from app.assistant.errands.returns import Returns
from app.assistant.errands.tool_choice import ToolChooser
from app.assistant.generation import LanguageHelp
from app.assistant.phrasebook import Phrasebook
from app.assistant.reply import Reply
from app.assistant.turn import Assistant
from app.desk.answers import WrittenAnswers
from app.desk.approvals import ApprovalDesk
from app.desk.courier import Courier, Sender
from app.desk.drafts import DraftDesk
from app.desk.hours import Hours
from app.desk.intake import Intake
from app.desk.notifier import Notifier
from app.desk.senders import EmailSender, WebhookSender
from app.desk.tickets import TicketDesk
from app.documents_source import open_documents, remembered_folder, with_folder
from app.inference.models import Models
from app.inference.runtime import Runtime
from app.insights.analyst import Analyst
from app.insights.columns import allowed_columns
from app.knowledge.editor import Editor
from app.llm.caller import Allowance, Caller, Limits
from app.llm.providers import Provider
from app.operations.metrics import Metrics
from app.operations.monitor import Monitor
from app.operations.tracing import Tracing
from app.orders.backend import OrderBackend
from app.orders.demo import DemoOrders, demo_database
from app.orders.http_backend import HttpOrders
from app.orders.identity import Gate
from app.orders.rules import Rule, read_rules
from app.orders.sql_backend import SqlOrders
from app.privacy.eraser import Eraser
from app.privacy.erasure_record import ErasureRecord
from app.retrieval.library import Library
from app.retrieval.preparation import Preparer, Progress
from app.service import Service
from app.settings import DEMO, Settings
from app.storage.database import open_database, throwaway_database
from app.storage.embeddings import EmbeddingCache
from app.storage.outbox import Channel
from app.storage.shop_database import ShopDatabase
from app.storage.store import Store
from app.storage.token_usage import TokenUsage
from app.storage.values import now

Role = Literal["server", "command", "eval"]

_CACHE_SECONDS = 24 * 3600


def load_models(settings: Settings) -> Models:
    return Models.load(Runtime.choose(settings.device, settings.precision), settings.embedding_model)


def build_service(
    settings: Settings,
    http: httpx.AsyncClient,
    models: Models | None = None,
    progress: Progress | None = None,
    role: Role = "server",
) -> Service:
    # The models come last, so that a wrong file or setting is reported without the wait.
    phrases = Phrasebook(settings.emergency_number, settings.wording)
    prompts = PromptBuilder(
        settings.llm_prompt or DEFAULT_TEMPLATE, settings.shop_name, settings.llm_prompt_tokens
    )
    settings.made_data_folder()
    engine = open_database(settings.database)
    # An eval shares the embeddings and the day's tokens, and leaves nothing else behind.
    store = Store(throwaway_database() if role == "eval" else engine)
    if remembered := remembered_folder(settings, store):
        settings = with_folder(settings, remembered)
    rules, started_at = _return_rules(settings), now()
    notifier = _build_notifier(settings, store, phrases)
    allowance = DailyAllowance(TokenUsage(engine), settings.llm_daily_tokens, settings.today, notifier.notice)
    caller = None if settings.llm_provider == "none" else build_caller(settings, http, allowance)
    shop_database = open_shop_database(settings)
    backend = _build_order_backend(settings, http, shop_database)
    analyst = Analyst(caller, shop_database, allowed_columns(settings.data_columns), settings.today)
    admission = Admission(store, settings.max_turns)
    tracing = Tracing(str(settings.otlp_url) if settings.otlp_url else None, settings.llm_provider)
    monitor = Monitor(Metrics(store, lambda: admission.in_hand), tracing)
    shelf, folder = open_documents(
        settings, store, notifier.notice, is_server=role == "server", is_remembered=bool(remembered)
    )

    models = models or load_models(settings)
    preparer = Preparer(models, EmbeddingCache(engine))
    library = Library(shelf, preparer, settings.today, settings.document_language, progress)
    policy = ReturnPolicy(rules, notifier.notice)
    gate = Gate(backend, store) if backend else None
    chooser, language_help = None, None
    if caller:
        writer = Writer(caller, prompts, build_verifier(models), models.lanes, settings.llm_attempts)
        chooser, language_help = ToolChooser(caller, models.lanes), LanguageHelp(writer, Rewriter(caller))
    clerk = Clerk(phrases, models, gate, Returns(policy, store, models), chooser, notifier.notice)
    cache: TTLCache[Hashable, Reply] = TTLCache(settings.cache_size, _CACHE_SECONDS)
    assistant = Assistant(
        library, models, phrases, language_help, clerk, settings.min_confidence, settings.today, cache
    )

    hours = Hours(settings.opening_hours, settings.timezone) if settings.opening_hours else None
    intake = Intake(notifier, phrases.say, hours)
    retention = timedelta(settings.retention_days) if settings.retention_days else None
    record = ErasureRecord(settings.erasure_record)
    is_chosen = "retention_days" in settings.model_fields_set
    eraser = Eraser(store, retention, is_chosen, assistant.forget, notifier, record)
    editor = Editor(store, library, settings.today)
    answers = WrittenAnswers(editor, library, models.lanes)
    if role == "server":
        eraser.start()
        answers.mask_stored()
    return Service(
        assistant,
        Dialogue(
            assistant,
            store,
            Delivery(intake, holds_drafts=settings.mode == "draft"),
            admission,
            monitor.note_turn,
        ),
        store,
        TicketDesk(store, notifier, phrases.say, timedelta(minutes=settings.staff_silence_minutes)),
        DraftDesk(store, intake, library.first_stale),
        ApprovalDesk(store, intake, backend),
        Courier(store, _build_senders(settings, http), notifier),
        allowance,
        editor,
        answers,
        ConflictWatch(store, library, notifier.notice, started_at),
        folder,
        policy,
        analyst,
        eraser,
        monitor,
        settings.is_demo,
    )


def build_verifier(models: Models) -> Verifier:
    return Verifier(models.entailment, models.remarks, models.names.is_proper_noun)


def build_caller(settings: Settings, http: httpx.AsyncClient, allowance: Allowance) -> Caller:
    provider = Provider(
        settings.llm_provider,
        settings.llm_model or settings.llm_provider,
        str(settings.llm_base_url) if settings.llm_base_url else None,
        settings.llm_api_key.get_secret_value() if settings.llm_api_key else None,
        settings.llm_temperature,
        settings.llm_max_tokens,
        settings.llm_max_tokens_field,
    )
    deadline = settings.llm_deadline or 1.5 * settings.llm_timeout
    limits = Limits(settings.llm_max_tokens, settings.llm_timeout, deadline, settings.llm_retries)
    prices = settings.llm_input_price, settings.llm_output_price
    return Caller(provider.connect(http), provider.model, limits, allowance, prices)


def open_shop_database(settings: Settings) -> ShopDatabase | None:
    if settings.orders == "demo":
        return demo_database(DEMO / "demo_shop" / "orders.yaml", settings.today)
    address = settings.orders_database_url
    return ShopDatabase.open(address.get_secret_value()) if address else None


def _build_order_backend(
    settings: Settings, http: httpx.AsyncClient, database: ShopDatabase | None
) -> OrderBackend | None:
    if settings.orders == "http":
        key = settings.orders_api_key
        return HttpOrders(http, str(settings.orders_url), key.get_secret_value() if key else None)
    if settings.orders == "none" or not database:
        return None
    return DemoOrders(database) if settings.orders == "demo" else SqlOrders(database)


def _return_rules(settings: Settings) -> list[Rule]:
    if settings.return_rules:
        return read_rules(settings.return_rules)
    is_demo = settings.orders == "demo" or (settings.orders != "none" and settings.is_demo)
    return read_rules(DEMO / "demo_shop" / "return-rules.yaml") if is_demo else []


def _build_notifier(settings: Settings, store: Store, phrases: Phrasebook) -> Notifier:
    return Notifier(
        store,
        phrases.say,
        settings.address,
        is_address_public=settings.public_url is not None,
        has_webhook=settings.webhook_url is not None,
        has_email=settings.smtp_url is not None,
        staff_emails=tuple(settings.staff_emails),
        email_delay=timedelta(seconds=settings.email_delay_seconds),
    )


def _build_senders(settings: Settings, http: httpx.AsyncClient) -> dict[Channel, Sender]:
    senders: dict[Channel, Sender] = {}
    if settings.webhook_url and settings.webhook_secret:
        signer = Webhook(settings.webhook_secret.get_secret_value())
        senders["webhook"] = WebhookSender(http, str(settings.webhook_url), signer)
    if settings.smtp_url and settings.email_from:
        senders["staff_email"] = senders["customer_email"] = EmailSender(
            settings.smtp_url, settings.email_from, settings.smtp_tls
        )
    return senders
