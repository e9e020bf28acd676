"""The daily cap on a language model's tokens, and word to staff when the model is out of use."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from anyio import to_thread

from app.llm.client import ModelFailure
from app.storage.counters import TokenUsage
from app.storage.notices import TellStaff


@dataclass(frozen=True)
class TokenBudget:
    usage: TokenUsage
    cap: int | None
    today: Callable[[], date]
    tell_staff: TellStaff

    async def reserve(self, tokens: int) -> str:
        """A receipt for `settle`, or ModelFailure if the tokens are not there to spend."""
        day = self.today().isoformat()
        if await to_thread.run_sync(self.usage.add, day, tokens, self.cap):
            return day
        text = (
            f"The daily cap of {self.cap:,} tokens was reached on {day}, so replies quote the documents "
            "for the rest of that day. NOVA_LLM_DAILY_TOKENS sets it."
        )
        await to_thread.run_sync(self.tell_staff, f"token_cap {day} {self.cap}", text)
        raise ModelFailure("the daily token cap has been reached")

    async def settle(self, receipt: str, difference: int, cost: float) -> None:
        await to_thread.run_sync(self.usage.add, receipt, difference, None, cost)

    async def report(self, trouble: str) -> None:
        text = f"The language model keeps failing, so replies quote the documents: {trouble}."
        await to_thread.run_sync(self.tell_staff, f"model_failing {self.today()}", text)
