"""Measures how many rephrasings reach staff's answers and rules, and how many other messages they take."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from app.chat.service import ChatService
from app.domain.message import IncomingMessage, Trial


class TeachingCase(BaseModel):
    # An `ordinary` line teaches nothing, and only lists other messages.
    kind: Literal["answer", "rule", "ordinary"]
    question: str = ""
    answer: str = ""
    label: str = ""
    examples: list[str] = []
    same: list[str] = []
    other: list[str] = []


async def reached(chat: ChatService, case: TeachingCase, name: str | None) -> Counter[tuple[str, bool]]:
    """`name` is what the trace calls the answer or rule that the case taught."""
    counts = Counter[tuple[str, bool]]()
    for message in (*case.same, *case.other):
        reply = await chat.respond(IncomingMessage(message, is_from_staff=True, trial=Trial()))
        taken = reply.trace.guidance
        if message in case.same:
            counts[f"Rephrasings that reach their {case.kind}", taken == name] += 1
            counts["Rephrasings that reach another", taken not in (None, name)] += 1
            if case.kind == "answer":
                is_offered = any(_leads_to(chat, one.message) == name for one in reply.suggestions)
                counts["Rephrasings that reach their answer in one tap", taken == name or is_offered] += 1
        else:
            kind = "Ordinary questions" if case.kind == "ordinary" else "Near misses"
            counts[f"{kind} that are taken", taken is not None] += 1
    return counts


def _leads_to(chat: ChatService, suggestion: str) -> str | None:
    section = chat.indexes.current().sections.asked_for(suggestion)
    return section.passages[0].document.name if section else None


def rows(counts: Sequence[Counter[tuple[str, bool]]]) -> list[list[str]]:
    total = sum(counts, Counter[tuple[str, bool]]())
    sizes = {name: total[name, True] + total[name, False] for name, _ in sorted(total)}
    return [
        [name, f"{total[name, True] / size:.3f}", f"{total[name, True]}/{size}"]
        for name, size in sizes.items()
    ]
