"""Calls a model within limits of time and tokens, with retries."""

import asyncio
import random
import time
import traceback
from collections.abc import AsyncGenerator
from contextlib import aclosing, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from app.domain.trace import Trace
from app.llm import client
from app.llm.budget import TokenBudget
from app.llm.circuit_breaker import CircuitBreaker
from app.llm.client import ModelFailure, Piece, Prompt, ProviderDown, UnfinishedReply, Usage, estimate_tokens

_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 8
_FAILURES_TO_REPORT = 4
# How long a local server may take to load its model.
LOADING_SECONDS = 300
# A server that ignores the cap on tokens would otherwise be read for as long as it cared to write.
_MAX_CHARACTERS_PER_TOKEN = 20


@dataclass(frozen=True)
class Limits:
    max_tokens: int
    call_seconds: float
    turn_seconds: float
    retries: int


@dataclass
class TurnUsage:
    """What one turn has spent on the model, and when its time runs out."""

    deadline: float
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    # Of the last call that gave any text.
    first_token_ms: int | None = None

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


@dataclass
class LLMClient:
    model: client.LanguageModel
    name: str
    limits: Limits
    budget: TokenBudget
    prices_per_million: tuple[float, float] = (0, 0)
    breaker: CircuitBreaker = field(default_factory=CircuitBreaker)
    _failures_in_a_row: int = 0
    # A call that no turn waits for any more.
    _late_call: asyncio.Task[str] | None = field(default=None, init=False)
    # Until a call is in time again, a late one shows a slow model, and not one that is loading.
    _may_be_loading: bool = field(default=True, init=False)

    def start_turn(self) -> TurnUsage:
        return TurnUsage(time.monotonic() + self.limits.turn_seconds)

    def cost(self, spent: TurnUsage | Usage) -> float:
        reading, writing = self.prices_per_million
        return (reading * spent.input_tokens + writing * spent.output_tokens) / 1e6

    def add_to_trace(self, trace: Trace, spent: TurnUsage) -> None:
        trace.model, trace.first_token_ms = self.name, spent.first_token_ms
        trace.calls += spent.calls
        trace.input_tokens += spent.input_tokens
        trace.output_tokens += spent.output_tokens
        trace.cost += self.cost(spent)

    async def complete(self, prompt: Prompt, spent: TurnUsage) -> str:
        """The model's whole reply, or ModelFailure."""
        if spent.seconds_left <= 0:
            raise ModelFailure("the turn's deadline has passed")
        with self.breaker.call():
            for retry in range(self.limits.retries):
                try:
                    return await self._call(prompt, spent)
                except ProviderDown as failure:
                    backoff = min(_FIRST_BACKOFF_SECONDS * 2**retry, _LONGEST_BACKOFF_SECONDS)
                    wait = failure.retry_after or backoff * random.uniform(0.75, 1)
                    if not failure.may_retry or wait >= spent.seconds_left:
                        raise
                    await asyncio.sleep(wait)
            return await self._call(prompt, spent)

    async def _call(self, prompt: Prompt, spent: TurnUsage) -> str:
        # The most that it could use is set aside first, so that calls made together cannot pass the cap.
        receipt = await self.budget.reserve(prompt.tokens + self.limits.max_tokens)
        seconds, received = min(self.limits.call_seconds, spent.seconds_left), list[Piece]()
        call = asyncio.create_task(self._receive_and_settle(prompt, spent, received, receipt))
        spent.calls += 1
        try:
            await asyncio.wait([call], timeout=max(seconds, 0.001))
            if not call.done():
                if self._may_be_loading and not (received or self._late_call):
                    self._let_it_load(call)
                raise ProviderDown(f"no whole reply within {seconds:.3g} s", may_retry=False)
            text, self._failures_in_a_row, self._may_be_loading = call.result(), 0, True
            return text
        except ModelFailure as failure:
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= _FAILURES_TO_REPORT:
                await self.budget.report(str(failure))
            raise
        finally:
            if call is not self._late_call and call.cancel():
                await asyncio.wait([call])

    def _let_it_load(self, call: asyncio.Task[str]) -> None:
        """Ollama gives up loading its model when the caller hangs up, so one silent call is left open."""
        self._late_call, limit = call, asyncio.get_running_loop().call_later(LOADING_SECONDS, call.cancel)

        def ended(_: object) -> None:
            self._late_call = None
            limit.cancel()
            if not (call.cancelled() or call.exception()):
                self._may_be_loading = False
                self.breaker.reset()

        call.add_done_callback(ended)

    async def _receive_and_settle(
        self, prompt: Prompt, spent: TurnUsage, received: list[Piece], receipt: str
    ) -> str:
        was_refused = False
        try:
            await self._receive(prompt, spent, received)
            return _text(received)
        except ModelFailure:
            was_refused = not received
            raise
        finally:
            usage = Usage(0, 0) if was_refused else _usage(prompt, received)
            spent.input_tokens += usage.input_tokens
            spent.output_tokens += usage.output_tokens
            difference = usage.input_tokens + usage.output_tokens - prompt.tokens - self.limits.max_tokens
            await asyncio.shield(self.budget.settle(receipt, difference, self.cost(usage)))

    async def _receive(self, prompt: Prompt, spent: TurnUsage, received: list[Piece]) -> None:
        start, characters = time.perf_counter(), 0
        try:
            pieces = self.model.stream(prompt)
            async with aclosing(pieces) if isinstance(pieces, AsyncGenerator) else nullcontext():
                async for piece in pieces:
                    received.append(piece)
                    if isinstance(piece, str):
                        if not characters:
                            spent.first_token_ms = round(1000 * (time.perf_counter() - start))
                        characters += len(piece)
                    if characters > _MAX_CHARACTERS_PER_TOKEN * self.limits.max_tokens:
                        raise UnfinishedReply("the reply ran past its cap")
        except ModelFailure:
            raise
        except Exception as error:  # A shop's own class may raise anything, with anything in the message.
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"the client raised {type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            raise ProviderDown(cause, may_retry=False) from None


def _text(received: list[Piece]) -> str:
    text = "".join(piece for piece in received if isinstance(piece, str))
    return text.replace("\0", "").encode(errors="replace").decode()


def _usage(prompt: Prompt, received: list[Piece]) -> Usage:
    """The provider's count where it gave one, with an estimate for any text that came after it."""
    given = ((n, piece) for n, piece in enumerate(received) if isinstance(piece, Usage))
    counts = [
        (n, usage) for n, usage in given if all(isinstance(count, int) for count in vars(usage).values())
    ]
    position, counted = counts[-1] if counts else (0, Usage(prompt.tokens, 0))
    return Usage(counted.input_tokens, counted.output_tokens + estimate_tokens(_text(received[position:])))
