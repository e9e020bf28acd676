"""The work that the server does between requests."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

from anyio import to_thread

from app.errors import SetupError
from app.knowledge.formats.worker import stop_worker
from app.storage.database import FAILURES, cause_of
from app.wiring.services import Services

logger = logging.getLogger(__name__)

# Each pass that erases anything empties the caches, so it is not done too often.
_RETENTION_SECONDS = 900
_RETRY_SECONDS, _MAIL_SECONDS = 10, 3
# So that one slow reply of a language model holds up no other customer.
_TURNS_AT_ONCE = 4


@asynccontextmanager
async def background_work(
    services: Services, wake_widgets: Callable[[], object], read_mail: Callable[[], object] | None
) -> AsyncIterator[None]:
    indexes, folder, dispatcher = services.indexes, services.folder, services.dispatcher
    retention_seconds = min(_RETENTION_SECONDS, (services.eraser.retention or timedelta.max).total_seconds())
    # How often, in seconds; the work; and what it means when that fails.
    jobs: list[tuple[float, Callable[[], object], str]] = [
        (0.25, wake_widgets, "Cannot tell widgets of new messages"),
        (0.5, indexes.refresh, "Still serving the documents as last read"),
        (0.5, services.profile.refresh, "Still using the settings as last read"),
        (0.5, services.rules.refresh, "Still using staff's rules as last read"),
        (0.5, services.prepare_guidance, "Cannot prepare staff's answers and rules"),
        (0.5, services.tests.run_due, "Cannot run the test questions"),
        (1, services.chat.admission.renew_places, "Cannot keep messages in order"),
        (1, services.tickets.hand_back_silent, "Cannot hand quiet conversations back"),
        (60, services.tickets.close_passed_on, "Cannot close tickets that a helpdesk has"),
        (1, services.approvals.retry_due, "Cannot carry out approved requests"),
        (1, lambda: services.policy.report_unsupported(indexes.current()), "Cannot check the rules"),
        (0.25, services.sources.sync.run_due, "Cannot sync the sites"),
        (1, services.conflicts.look, "Cannot compare the documents"),
        (1, services.eraser.catch_up, "Cannot finish an erasure"),
        (retention_seconds, services.eraser.enforce_retention, "Cannot erase old conversations"),
        # One for each channel, so that a slow mail server holds up no webhook.
        *(
            (0.5, partial(dispatcher.deliver, channel), "Cannot read the outbox")
            for channel in dispatcher.senders
        ),
    ]
    if services.lead_policy:
        jobs.append((2, services.lead_policy.refresh, "Cannot probe the language model"))
    if read_mail:
        jobs.append((_MAIL_SECONDS, read_mail, "Cannot read the mailbox"))
    if read_mail or "chatwoot" in dispatcher.senders:
        jobs += [(0.25, services.inbound.answer_due, "Cannot answer waiting messages")] * _TURNS_AT_ONCE
    if folder:
        jobs.append((0.5, partial(folder.poll, indexes), "Still serving the folder as last read"))
    tasks = [asyncio.create_task(_every(*job)) for job in jobs]
    yield
    services.sources.sync.stopping.set()
    if folder:
        folder.stop()
    for task in tasks:
        task.cancel()
    await to_thread.run_sync(stop_worker)
    await to_thread.run_sync(services.monitor.tracing.shut_down)


async def _every(seconds: float, work: Callable[[], object], complaint: str) -> None:
    last_failure = None
    while True:
        try:
            await (work() if inspect.iscoroutinefunction(work) else to_thread.run_sync(work))
            last_failure = None
        except Exception as error:  # The loop must outlive any one failure.
            # Any other message might quote a customer.
            is_known = isinstance(error, (SetupError, OSError, *FAILURES))
            if (failure := cause_of(error) if is_known else type(error).__name__) != last_failure:
                logger.error("%s: %s", complaint, failure, exc_info=not is_known)
            last_failure = failure
        await asyncio.sleep(min(seconds, _RETRY_SECONDS) if last_failure else seconds)
