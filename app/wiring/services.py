"""Builds every part once, from the settings."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Literal

import httpx

from app.answering.answerer import Answerer
from app.answering.checking import ReplyChecker
from app.answering.conflicts import ConflictChecker
from app.answering.guidance_chooser import GuidanceChooser
from app.answering.llm_answerer import LLMAnswerer
from app.answering.quoting import QuotingAnswerer
from app.answering.review import Reviewer
from app.answering.verifier import Verifier
from app.auth.directory import StaffDirectory
from app.chat.admission import Admission
from app.chat.cache import ReplyCache
from app.chat.conversations import ConversationService
from app.chat.finishing import ReplyFinisher
from app.chat.gap_checker import GapChecker
from app.chat.guidance import StaffGuidance
from app.chat.handoff import HandoffPolicy
from app.chat.inbound import InboundQueue
from app.chat.mailbox_cursor import MailboxCursor
from app.chat.recorder import TurnRecorder
from app.chat.service import ChatService
from app.chat.staff_tools import StaffTools
from app.desk.answers import WrittenAnswers
from app.desk.approvals import ApprovalService
from app.desk.drafts import DraftService
from app.desk.intake import TicketIntake
from app.desk.profile import LiveProfile
from app.desk.rules import RuleService
from app.desk.saved_replies import SavedReplyService
from app.desk.tickets import TicketService
from app.domain.profile import ShopProfile
from app.domain.values import now
from app.evaluation.review import ReviewService
from app.evaluation.test_set import TestSetService
from app.inference.models import Models
from app.inference.runtime import Runtime
from app.insights.analyst import SqlAnalyst
from app.insights.columns import allowed_columns
from app.knowledge.generators.project import Project
from app.knowledge.sources.editor import DocumentEditor
from app.knowledge.sources.site.service import web_address
from app.language.wording import Wording
from app.llm.budget import TokenBudget
from app.llm.calls import LLMClient
from app.observability.metrics import Metrics, Monitor
from app.observability.tracing import Tracing
from app.orders.policy import OrderPolicy
from app.outbox.dispatcher import OutboxDispatcher
from app.privacy.eraser import Eraser
from app.privacy.erasing import ErasureRecord
from app.privacy.export import Exporter
from app.reports.launch import LaunchService
from app.reports.service import ReportService
from app.retrieval.guidance import GuidanceFinder
from app.retrieval.indexing import DocumentIndexer, Progress
from app.retrieval.manager import IndexManager
from app.settings import Settings
from app.storage.counters import TokenUsage
from app.storage.database import open_database, throwaway_database
from app.storage.embeddings import EmbeddingCache
from app.storage.store import Store
from app.wiring.data_folder import (
    build_sources,
    folder_beside_a_site,
    has_imported,
    open_documents,
    remembered_folder,
    with_folder,
)
from app.wiring.llm import build_lead_policy, build_llm_client, build_prompts
from app.wiring.orders import build_order_router, open_order_system, open_shop_database, order_rules
from app.wiring.outbox import build_notifier, build_senders, mail_token

Purpose = Literal["server", "command", "eval"]


def load_models(settings: Settings) -> Models:
    return Models.load(Runtime.choose(settings.device, settings.precision), settings.embedding_model)


class Services:
    def __init__(
        self,
        settings: Settings,
        http: httpx.AsyncClient,
        models: Models | None = None,
        progress: Progress | None = None,
        purpose: Purpose = "server",
    ) -> None:
        # The models come last, so that a wrong file or setting is reported without the wait.
        wording, today = Wording(settings.emergency_number, settings.wording), settings.today
        prompts = build_prompts(settings)
        settings.made_data_folder()
        engine = open_database(settings.database)
        # An eval shares the embeddings and the day's tokens, and leaves nothing else behind.
        # Nor does a command leave a site that it had to import for itself.
        site = settings.source_url and web_address(settings.source_url)
        imports_now = (
            site and purpose != "server" and (purpose == "eval" or not has_imported(Store(engine), site))
        )
        self.store = store = Store(throwaway_database() if purpose == "eval" or imports_now else engine)
        if remembered := remembered_folder(settings, store):
            settings = with_folder(settings, remembered)
        elif settings.is_a_site_alone:
            settings = with_folder(settings, folder_beside_a_site(settings))
        self.is_demo, started_at = settings.is_demo, now()
        self.profile = profile = LiveProfile(store, settings.profile, settings.locked)
        notifier = build_notifier(settings, store, wording)
        self.policy = OrderPolicy(order_rules(settings), notifier.notice, notifier.withdraw_notices)
        budget = TokenBudget(TokenUsage(engine), settings.llm_daily_tokens, today, notifier.notice)
        llm = None if settings.llm_provider == "none" else build_llm_client(settings, http, budget)
        shop_database = open_shop_database(settings)
        order_system = open_order_system(settings, http, shop_database, store)
        self.analyst = SqlAnalyst(llm, shop_database, allowed_columns(settings.data_columns), today)
        admission = Admission(store, settings.max_turns)
        tracing = Tracing(str(settings.otlp_url) if settings.otlp_url else None, settings.llm_provider)
        self.monitor = Monitor(Metrics(store, lambda: admission.in_progress), tracing)
        source, self.folder = open_documents(
            settings, store, notifier.notice, purpose == "server" or bool(imports_now), bool(remembered)
        )
        models = models or load_models(settings)
        indexer = DocumentIndexer(models, EmbeddingCache(engine))
        self.indexes = indexes = IndexManager(source, indexer, today, settings.document_language, progress)

        answerer: Answerer = QuotingAnswerer(wording)
        self.lead_policy = None
        if llm:
            self.lead_policy = build_lead_policy(settings, llm, prompts, engine, notifier.notice)
            checker = build_checker(profile, models, llm)
            answerer = LLMAnswerer(
                llm,
                replace(prompts, profile=profile),
                checker,
                settings.llm_attempts,
                self.lead_policy.leads,
                answerer,
            )
        intake = TicketIntake(notifier, wording, profile, settings.timezone, settings.zendesk_url is not None)
        self.editor = DocumentEditor(
            store, indexes, today, lambda: self.folder.project if self.folder else Project()
        )
        self.answers = WrittenAnswers(self.editor, indexes, models.executor)
        self.rules = RuleService(store, indexes, self.answers.masked)
        self.rules.refresh()
        self.chat = ChatService(
            admission,
            indexes,
            models,
            wording,
            profile,
            lambda: self.rules.current,
            StaffGuidance(
                models,
                GuidanceFinder(models),
                wording,
                GuidanceChooser(llm, models.executor) if llm else None,
            ),
            ReplyCache(settings.cache_size),
            build_order_router(order_system, self.policy, notifier, models, llm),
            answerer,
            HandoffPolicy(intake, wording),
            ReplyFinisher(intake, wording),
            TurnRecorder(store, notifier, wording, indexes, self._forget),
            self.monitor,
        )
        self.conversations = ConversationService(store, self.chat.handoff, indexes)
        self.staff_tools = StaffTools(self.chat)

        silence = timedelta(minutes=settings.staff_silence_minutes)
        self.tickets = TicketService(store, notifier, wording, silence, indexes.first_stale)
        self.drafts = DraftService(store, intake, indexes.first_stale)
        self.approvals = ApprovalService(store, intake, order_system.backend)
        self.mail_token = mail_token(settings, http)
        senders = build_senders(settings, http, notifier, profile, self.mail_token)
        self.dispatcher = OutboxDispatcher(store, senders, notifier)
        self.inbound, self.mailbox_cursor = InboundQueue(store, self.chat), MailboxCursor(store)
        self.reports = ReportService(
            store,
            models,
            budget,
            settings.timezone,
            settings.human_cost,
            settings.currency,
            GapChecker(self.chat).still_open,
        )
        self.review = ReviewService(store, self.staff_tools, settings.timezone)
        self.tests = TestSetService(store, self.staff_tools)
        self.saved_replies, self.directory = SavedReplyService(store), StaffDirectory(store)
        self.launch = LaunchService(store, indexes, profile, notifier, self.is_demo)
        self.sources = build_sources(settings, store, indexes, notifier.notice)
        self.conflicts = ConflictChecker(store, indexes, notifier.notice, started_at)
        self.exporter = Exporter(store)
        retention = timedelta(settings.retention_days) if settings.retention_days else None
        self.eraser = Eraser(store, retention, self._forget, notifier, ErasureRecord(settings.erasure_record))
        if purpose == "server":
            self.eraser.start()
            self.answers.mask_stored()
            self.sources.start(site)
        elif site and imports_now:
            self.sources.import_now(site)

    def prepare_guidance(self) -> None:
        """Ahead of the first customer after a change."""
        finder, index, rules = self.chat.guidance.finder, self.indexes.current(), self.rules.current
        if not finder.is_prepared(index, rules):
            self.chat.models.executor.run_in_background(lambda: finder.prepare(index, rules))

    def _forget(self) -> None:
        """Empties every cache that holds customers' words."""
        self.chat.cache.clear()
        self.chat.models.forget()
        self.indexes.snapshot.forget()


def build_checker(profile: Callable[[], ShopProfile], models: Models, llm: LLMClient | None) -> ReplyChecker:
    verifier = Verifier(models.entailment, models.names.is_proper_noun)
    return ReplyChecker(verifier, models.executor, Reviewer(llm, profile) if llm else None)
