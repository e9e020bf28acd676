"""The assistant under test, in this process. Nothing is stored."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from app.assistant.reply import History
from app.assistant.turn import Assistant
from app.evaluation.targets import RETRIEVED, Observation, Source


@dataclass(frozen=True)
class InProcess:
    assistant: Assistant

    async def play(self, turns: Sequence[str]) -> Observation:
        history, traces = History(), []
        for message in turns:
            start = time.perf_counter()
            reply = await self.assistant.reply((await self.assistant.screen(message, history)).text, history)
            milliseconds = 1000 * (time.perf_counter() - start)
            traces.append(reply.trace)
            history = history.after(message, reply)
        citations = [Source(citation.document, citation.quote) for citation in reply.citations]
        retrieved = [
            Source(hit.passage.document.name, hit.passage.text) for hit in reply.retrieved[:RETRIEVED]
        ]
        return Observation(
            reply.outcome, reply.answer, reply.reason, reply.confidence, citations, retrieved, milliseconds
        ).with_traces(traces)
