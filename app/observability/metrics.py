"""Prometheus metrics. Each replica counts its own work; the queues of the desk are everybody's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from app.domain.reply import Reply
from app.domain.trace import Stopwatch, Trace
from app.observability.tracing import Tracing
from app.storage.database import FAILURES
from app.storage.store import Store

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


@dataclass(eq=False)
class _Queues(Collector):
    store: Store
    turns_in_progress: Callable[[], int]

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily(
            "nova_turns_in_progress", "Being worked on or queued.", self.turns_in_progress()
        )
        waiting = GaugeMetricFamily("nova_waiting", "Items in each of the desk's queues.", labels=["queue"])
        try:
            for queue, count in self.store.waiting().items():
                waiting.add_metric([queue], count)
        except FAILURES:
            pass
        yield waiting
        yield GaugeMetricFamily("nova_database_up", "Whether the database answers.", bool(waiting.samples))


class Metrics:
    def __init__(self, store: Store, turns_in_progress: Callable[[], int]) -> None:
        self.registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        own.register(_Queues(store, turns_in_progress))
        self._requests = Counter(
            "nova_requests", "HTTP requests.", ["method", "route", "status"], registry=own
        )
        self._request_seconds = Histogram(
            "nova_request_seconds",
            "Time to the end of a response.",
            ["route"],
            buckets=_SECONDS,
            registry=own,
        )
        self._replies = Counter(
            "nova_replies", "The assistant's replies.", ["outcome", "reason", "cached"], registry=own
        )
        self._stage_seconds = Histogram(
            "nova_stage_seconds", "Time in each stage of a turn.", ["stage"], buckets=_SECONDS, registry=own
        )
        self._tokens = Counter("nova_llm_tokens", "Used for replies.", ["direction"], registry=own)
        self._fallbacks = Counter(
            "nova_llm_fallbacks", "Replies made without the language model.", registry=own
        )

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._request_seconds.labels(route).observe(seconds)

    def count_reply(self, reply: Reply, trace: Trace) -> None:
        self._replies.labels(reply.outcome, reply.reason or "", str(trace.is_cached).lower()).inc()
        for stage, milliseconds in trace.stage_ms.items():
            self._stage_seconds.labels(stage).observe(milliseconds / 1000)
        self._tokens.labels("input").inc(trace.input_tokens)
        self._tokens.labels("output").inc(trace.output_tokens)
        self._fallbacks.inc(bool(trace.fallback))


@dataclass(frozen=True)
class Monitor:
    metrics: Metrics
    tracing: Tracing

    def note_turn(self, reply: Reply, trace: Trace, watch: Stopwatch) -> None:
        self.metrics.count_reply(reply, trace)
        self.tracing.add_turn(trace, watch)
