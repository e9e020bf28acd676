"""Says which failed questions the assistant would still fail on."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from cachetools import LRUCache

from app import thresholds
from app.chat.service import ChatService
from app.domain.message import IncomingMessage, Trial
from app.domain.reply import Outcome, Reason, SentReply
from app.errors import Unavailable
from app.language.words import for_model
from app.retrieval.query import Query
from app.storage.replies import Exchange

_NEAREST, _KEPT = 5, 5000


@dataclass
class GapChecker:
    chat: ChatService
    _is_closed: LRUCache[Hashable, bool] = field(default_factory=lambda: LRUCache(_KEPT))

    async def still_open(self, failures: Sequence[Exchange]) -> list[Exchange]:
        """A question is asked again only if something near it has changed since."""
        chat = self.chat
        entries = await chat.recorder.store.read(lambda records: records.documents.entries())
        changed = {name: entry.changed_at for name, entry in entries.items()}
        latest = max([*changed.values(), *(rule.changed_at for rule in chat.rules())], default=None)
        state = hash((chat.indexes.snapshot.number, chat.indexes.today(), chat.rules(), chat.profile()))
        still_open = []
        for failure in failures:
            key = state, failure.reply.id
            if key not in self._is_closed and latest and latest > failure.reply.created_at:
                with suppress(Unavailable):
                    self._is_closed[key] = await self._is_answered(failure, changed)
            if not self._is_closed.get(key):
                still_open.append(failure)
        return still_open

    async def _is_answered(self, failure: Exchange, changed: dict[str, datetime]) -> bool:
        if not await self.chat.models.executor.run(partial(self._is_near_a_change, failure, changed)):
            return False
        # The query holds a follow-up's subject too.
        asked = for_model(failure.question)
        is_follow_up = failure.query and len(failure.query.split()) > len(asked.split())
        text = failure.query if failure.query and is_follow_up else failure.question
        return _settles(
            await self.chat.respond(IncomingMessage(text, is_from_staff=True, trial=Trial())), failure
        )

    def _is_near_a_change(self, failure: Exchange, changed: dict[str, datetime]) -> bool:
        chat, since = self.chat, failure.reply.created_at
        index, text = chat.indexes.current(), failure.query or for_model(failure.question)
        for match in chat.guidance.finder.matches(index, chat.rules(), Query(text, index.language)):
            if match.score >= thresholds.GUIDANCE_POSSIBLE:
                return True
        vector = chat.models.search_embedder.embed_message(text)
        rows = index.dense.nearest(vector, _NEAREST) if index.passages else []
        return any(changed.get(index.passages[row].document.name, since) > since for row in rows)


def _settles(reply: SentReply, failure: Exchange) -> bool:
    if reply.reason is Reason.RULE:
        return failure.reply.details.reason is not Reason.RULE
    before = failure.reply.details.citations
    is_new = not {one.quote for one in reply.citations} <= {one.quote for one in before}
    is_surer = reply.confidence >= thresholds.DOUBTFUL > failure.reply.details.confidence
    is_whole = reply.outcome is Outcome.ANSWERED and not reply.is_partial
    return (
        is_whole
        and (is_new or (is_surer and not failure.reply.is_marked_down))
        and _is_earned(reply, failure)
    )


def _is_earned(reply: SentReply, failure: Exchange) -> bool:
    """A weak answer from a page that was tried before closes nothing."""
    tried = {one.version for one in failure.reply.details.citations}
    return reply.confidence >= thresholds.DOUBTFUL or not tried.issuperset(
        one.version for one in reply.citations
    )
