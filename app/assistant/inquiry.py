"""A customer's message, and all that its reply depends on."""

from dataclasses import dataclass
from datetime import date

from app.assistant.reply import History
from app.assistant.trace import Stopwatch
from app.orders.identity import Visitor
from app.retrieval.index import Index


@dataclass(frozen=True)
class Inquiry:
    message: str
    history: History
    visitor: Visitor
    index: Index
    day: date
    watch: Stopwatch
