"""The work that the server does between requests."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from anyio import to_thread

from app.api.events import Changes
from app.main import Service

logger = logging.getLogger(__name__)


@asynccontextmanager
async def background_work(service: Service, changes: Changes) -> AsyncIterator[None]:
    library, hand_back = service.assistant.library, service.tickets.hand_back_silent
    watching = [partial(to_thread.run_sync, service.folder.poll, library)] if service.folder else []

    def check_rules() -> None:
        service.policy.report_fallen(library.edition.index_for(library.today()))

    loops = [
        *(_every(0.5, poll, "Still serving the folder as last read") for poll in watching),
        _every(0.5, lambda: to_thread.run_sync(library.refresh), "Still serving the documents as last read"),
        _every(1, lambda: to_thread.run_sync(hand_back), "Cannot hand quiet conversations back"),
        _every(1, service.approvals.retry_due, "Cannot carry out approved returns"),
        _every(1, lambda: to_thread.run_sync(check_rules), "Cannot check the return rules"),
        _every(0.25, changes.poll, "Cannot tell widgets of new messages"),
        # One for each channel, so that a slow mail server holds up no webhook.
        *(
            _every(0.5, partial(service.courier.deliver, channel), "Cannot read the outbox")
            for channel in service.courier.senders
        ),
    ]
    tasks = [asyncio.create_task(loop) for loop in loops]
    yield
    if service.folder:
        service.folder.stop()
    for task in tasks:
        task.cancel()


async def _every(seconds: float, work: Callable[[], Awaitable[None]], complaint: str) -> None:
    last_failure = None
    while True:
        await asyncio.sleep(seconds)
        try:
            await work()
            last_failure = None
        except Exception as error:  # The loop must outlive any one failure.
            if str(error) != last_failure:
                logger.error("%s: %s", complaint, error)
            last_failure = str(error)
