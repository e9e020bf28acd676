"""Stops calling a provider that is down, so that customers do not each wait for it in turn."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.llm.client import ModelFailure, ProviderDown

_FAILURES_TO_PAUSE = 2
_FIRST_PAUSE_SECONDS = 15
_LONGEST_PAUSE_SECONDS = 300
_LONGEST_RETRY_AFTER = 3600


class CircuitBreaker:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures = 0
        self._paused_until = 0.0
        self._is_probing = False

    @contextmanager
    def call(self) -> Iterator[None]:
        """After a pause, one call at a time finds out whether the provider is back."""
        if self._is_probing or self._clock() < self._paused_until:
            raise ModelFailure("the provider is being left alone after failing")
        self._is_probing = is_probe = self._failures >= _FAILURES_TO_PAUSE
        try:
            yield
            self._failures = 0
        except ProviderDown as failure:
            self._record(failure)
            raise
        except ModelFailure:
            self._failures = 0
            raise
        finally:
            self._is_probing &= not is_probe

    def reset(self) -> None:
        self._failures, self._paused_until = 0, 0.0

    def _record(self, failure: ProviderDown) -> None:
        # Calls that were under way together are one outage.
        self._failures += self._clock() >= self._paused_until
        pause = min(failure.retry_after or 0, _LONGEST_RETRY_AFTER)
        if (doublings := self._failures - _FAILURES_TO_PAUSE) >= 0:
            pause = max(pause, min(_FIRST_PAUSE_SECONDS * 2**doublings, _LONGEST_PAUSE_SECONDS))
        self._paused_until = max(self._paused_until, self._clock() + pause)
