"""The dashboard's figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta, tzinfo
from itertools import groupby
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from app.storage.replies import MessageFacts
from app.storage.tickets import Ticket

# Until a conversation has been quiet this long, the customer may yet say that the answer was no use.
QUIET = timedelta(minutes=30)
_TOPICS = 10

Ending = Literal["resolved", "in_progress", "approved", "handed_off", "unresolved", "no_question"]


class Endings(BaseModel):
    """Every conversation is counted under exactly one."""

    conversations: int = 0
    resolved: int = Field(
        0,
        description="The assistant answered every question, nobody marked an answer down, no person was "
        "involved, and the customer then marked an answer helpful or stayed away for 30 minutes.",
    )
    in_progress: int = Field(
        0, description="Would be resolved but for the 30 minutes, or waits for approval."
    )
    approved: int = Field(0, description="Answered with drafts that staff sent unchanged.")
    handed_off: int = Field(
        0, description="A ticket was opened, a return was requested, or staff rewrote a reply."
    )
    unresolved: int = Field(
        0, description="A question went unanswered or was marked down, and no ticket followed."
    )
    no_question: int = Field(0, description="Only greetings or off-topic messages.")


class Day(Endings):
    day: date
    p50_ms: int | None
    p95_ms: int | None
    cost: float


class Topic(Endings):
    topic: str = Field(description="The title of a page that was cited, or the name of an order action.")


class Summary(Endings):
    confirmed: int = Field(description="Resolved conversations with an answer marked helpful.")
    assumed: int = Field(description="The other resolved ones: the customer only stayed away.")
    channels: dict[str, Endings] = Field(description="By where they began: `chat`, `email` or `chatwoot`.")
    topics: list[Topic] = Field(description="The ten that came up in most conversations.")
    first_reply_p50_seconds: int | None = Field(description="From a ticket's opening to staff's first reply.")
    first_reply_p90_seconds: int | None
    tickets_without_reply: int = Field(description="Open, and left out of those times.")
    replies: dict[str, int] = Field(description="By outcome.")
    handoff_replies: dict[str, int] = Field(description="Replies that offered or called a person, by reason.")
    tickets: dict[str, int] = Field(description="By reason.")
    helpful: int
    not_helpful: int
    reviewed_right: int
    reviewed_wrong: int
    p50_ms: int | None
    p95_ms: int | None
    cost: float = Field(description="Of every call to the language model. Hosting is not counted.")
    cost_per_resolved: float | None
    human_cost: float | None = Field(description="The configured cost of a conversation with a person.")
    currency: str
    days: list[Day]


def summarise(
    facts: Iterable[MessageFacts],
    tickets: Sequence[Ticket],
    costs: Mapping[date, float],
    moment: datetime,
    timezone: tzinfo | None,
    human_cost: float | None,
    currency: str,
) -> Summary:
    """A conversation counts on the day that it began. `costs` has every day of the period."""
    ticketed = {ticket.conversation_id for ticket in tickets}
    endings: dict[date, Counter[str]] = defaultdict(Counter)
    by_day: dict[date, list[MessageFacts]] = defaultdict(list)
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    channels: dict[str, Counter[str]] = defaultdict(Counter)
    confirmed = 0
    for conversation_id, group in groupby(facts, lambda message: message.conversation_id):
        messages = list(group)
        day = messages[0].started_at.astimezone(timezone).date()
        ending = ending_of(messages, conversation_id in ticketed, moment)
        endings[day].update(["conversations", ending])
        channels[messages[0].channel].update(["conversations", ending])
        by_day[day] += messages
        for topic in {message.topic for message in messages if message.topic}:
            topics[topic].update(["conversations", ending])
        confirmed += ending == "resolved" and any(message.is_helpful for message in messages)
    everything = [message for messages in by_day.values() for message in messages]
    replies = [message for message in everything if message.outcome and not message.is_notice]
    totals, cost = sum(endings.values(), Counter[str]()), round(sum(costs.values()), 6)
    commonest = sorted(topics, key=lambda name: (-topics[name]["conversations"], name))
    return Summary(
        **totals,
        **_latency(everything),
        **_first_replies(tickets),
        confirmed=confirmed,
        assumed=totals["resolved"] - confirmed,
        channels={name: Endings(**counts) for name, counts in sorted(channels.items())},
        topics=[Topic(topic=name, **topics[name]) for name in commonest[:_TOPICS]],
        replies=Counter(reply.outcome for reply in replies if reply.outcome),
        handoff_replies=Counter(reply.reason for reply in replies if reply.reason),
        tickets=Counter(ticket.reason for ticket in tickets),
        helpful=sum(message.is_helpful is True for message in everything),
        not_helpful=sum(message.is_helpful is False for message in everything),
        reviewed_right=sum(message.is_right is True for message in everything),
        reviewed_wrong=sum(message.is_right is False for message in everything),
        cost=cost,
        cost_per_resolved=cost / totals["resolved"] if totals["resolved"] else None,
        human_cost=human_cost,
        currency=currency,
        days=[Day(day=day, **endings[day], **_latency(by_day[day]), cost=costs[day]) for day in costs],
    )


def ending_of(messages: Sequence[MessageFacts], has_ticket: bool, moment: datetime) -> Ending:
    if has_ticket or any(message.role == "staff" or message.reason == "approval" for message in messages):
        return "handed_off"
    if any(
        message.outcome == "handoff" or False in (message.is_helpful, message.is_right)
        for message in messages
    ):
        return "unresolved"
    if messages[-1].outcome == "clarify":
        return "unresolved" if moment - messages[-1].created_at >= QUIET else "in_progress"
    if messages[-1].role == "user" or (messages[-1].is_notice and messages[-2:][0].role == "user"):
        return "in_progress"
    if not any(message.outcome == "answered" for message in messages):
        return "no_question"
    if any(message.fell_short for message in messages):
        return "unresolved"
    if any(message.was_approved for message in messages):
        return "approved"
    is_over = any(message.is_helpful for message in messages) or moment - messages[-1].created_at >= QUIET
    return "resolved" if is_over else "in_progress"


def _latency(messages: Sequence[MessageFacts]) -> dict[str, Any]:
    times = [message.milliseconds for message in messages if message.milliseconds is not None]
    return {f"p{rank}_ms": round(float(np.percentile(times, rank))) if times else None for rank in (50, 95)}


def _first_replies(tickets: Sequence[Ticket]) -> dict[str, Any]:
    waits = [(one.first_reply_at - one.created_at).total_seconds() for one in tickets if one.first_reply_at]
    times = {f"first_reply_p{n}_seconds": round(np.percentile(waits, n)) if waits else None for n in (50, 90)}
    return {
        **times,
        "tickets_without_reply": sum(not (t.first_reply_at or t.resolved_at or t.helpdesk) for t in tickets),
    }
