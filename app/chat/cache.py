"""Replies to messages that have been seen before."""

from collections.abc import Hashable

from cachetools import TTLCache

from app.chat.context import TurnContext
from app.chat.intent import DetectedIntent
from app.domain.reply import Reply
from app.domain.trace import Trace

_SECONDS = 24 * 3600


class ReplyCache:
    """It cannot go stale, because its key holds all that a reply depends on."""

    def __init__(self, size: int) -> None:
        self.entries: TTLCache[Hashable, tuple[DetectedIntent, bool, Reply, Trace]] = TTLCache(size, _SECONDS)

    def fill(self, turn: TurnContext, model_leads: bool) -> bool:
        """Whether the turn now has its reply."""
        if not (entry := self.entries.get(_key(turn, model_leads))):
            return False
        turn.intent, turn.is_other_language, turn.reply, trace = entry
        turn.language, turn.is_angry, turn.trace = trace.language, trace.is_angry, trace.served_again()
        return True

    def clear(self) -> None:
        self.entries = TTLCache(self.entries.maxsize, _SECONDS)  # Replaced, since any thread may call this.

    def keep(self, turn: TurnContext, model_leads: bool) -> None:
        # After a fallback, the language model gets the next chance.
        if (
            self.entries.maxsize
            and (key := _key(turn, model_leads))
            and turn.reply
            and not (turn.order or turn.rule or turn.is_live or turn.trace.fallback)
        ):
            self.entries[key] = turn.intent, turn.is_other_language, turn.reply, turn.trace


def _key(turn: TurnContext, model_leads: bool) -> Hashable:
    if turn.ticket or turn.history.order_state:
        return None
    asked = turn.text, turn.earlier, turn.exchanges, turn.history.person_was_offered
    is_signed_in = turn.message.visitor.signed_in_as is not None
    return turn.snapshot.number, turn.day, turn.profile, turn.rules, model_leads, is_signed_in, asked
