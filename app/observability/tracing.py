"""OpenTelemetry spans, with no text or conversation id. The gen_ai names are unstable, so all are here."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import propagate
from opentelemetry import trace as otel
from opentelemetry.util.types import AttributeValue

from app.domain.trace import Stopwatch, Trace
from app.errors import SetupError

_CALLS_THE_MODEL = ("writing", "reviewing")


class Tracing:
    def __init__(self, url: str | None, llm_provider: str) -> None:
        self._provider = _exporting_to(url) if url else otel.NoOpTracerProvider()
        self._tracer, self._llm_provider = self._provider.get_tracer("app"), llm_provider

    @contextmanager
    def request(self, headers: Mapping[str, str]) -> Iterator[otel.Span]:
        with self._tracer.start_as_current_span(
            "request",
            propagate.extract(headers),
            otel.SpanKind.SERVER,
            record_exception=False,
            set_status_on_exception=False,
        ) as span:
            yield span

    def add_turn(self, trace: Trace, watch: Stopwatch) -> None:
        """Each of its stages, under the request's span."""
        span = otel.get_current_span()
        span.set_attribute("gen_ai.usage.input_tokens", trace.input_tokens)
        span.set_attribute("gen_ai.usage.output_tokens", trace.output_tokens)
        for stage, start, end in watch.stages:
            name, kind, attributes = self._described(stage, trace)
            self._tracer.start_span(name, kind=kind, attributes=attributes, start_time=start).end(end)

    def shut_down(self) -> None:
        getattr(self._provider, "shutdown", lambda: None)()

    def _described(self, stage: str, trace: Trace) -> tuple[str, otel.SpanKind, dict[str, AttributeValue]]:
        operation = "gen_ai.operation.name"
        if stage in _CALLS_THE_MODEL:
            model = {"gen_ai.provider.name": self._llm_provider, "gen_ai.request.model": trace.model or ""}
            return f"chat {trace.model}", otel.SpanKind.CLIENT, {operation: "chat", **model}
        if stage == "searching":
            source = {operation: "retrieval", "gen_ai.data_source.id": "documents"}
            return "retrieval documents", otel.SpanKind.CLIENT, {**source}
        if stage == "looking_up":
            tool = {operation: "execute_tool", "gen_ai.tool.name": str(trace.tool)}
            return f"execute_tool {trace.tool}", otel.SpanKind.INTERNAL, {**tool}
        return stage, otel.SpanKind.INTERNAL, {}


def _exporting_to(url: str) -> otel.TracerProvider:
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        raise SetupError("NOVA_OTLP_URL needs this package's otel extra.") from None
    provider = TracerProvider(resource=Resource.create({"service.name": "nova-assistant"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(url)))
    return provider
