"""Where turns and requests are reported."""

from dataclasses import dataclass

from app.assistant.reply import Reply
from app.assistant.trace import Stopwatch
from app.operations.metrics import Metrics
from app.operations.tracing import Tracing


@dataclass(frozen=True)
class Monitor:
    metrics: Metrics
    tracing: Tracing

    def note_turn(self, reply: Reply, watch: Stopwatch) -> None:
        self.metrics.count_reply(reply)
        self.tracing.add_turn(reply.trace, watch)
