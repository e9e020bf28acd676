"""nova-assistant index"""

from collections import Counter
from datetime import date

from app.cli.starting import start
from app.cli.terminal import console
from app.evaluation.report import table
from app.knowledge.document import Document
from app.settings import Settings


def index(settings: Settings) -> bool:
    """Whether every file could be read."""
    edition = start(settings).assistant.library.edition
    passages = Counter(passage.document.name for passage in edition.passages)
    rows = [[d.name, _status(d, settings.today()), str(passages[d.name] or "")] for d in edition.documents]
    screen = console()
    screen.print(table("", ["document", "status", "passages"], rows))
    for problem in edition.problems:
        screen.print(f"Not served: {problem}", soft_wrap=True)
    for problem in edition.planted:
        screen.print(f"Left out: {problem}", soft_wrap=True)
    screen.print(
        f"{len(rows)} documents, {len(edition.passages)} passages, {edition.newly_embedded} newly embedded."
    )
    return not edition.problems


def _status(document: Document, today: date) -> str:
    if not document.is_for_customers:
        return f"not for customers (audience: {document.audience})"
    if document.is_in_force(today):
        return "in force"
    return (
        f"expired {document.expires}"
        if today > (document.expires or date.max)
        else f"starts {document.effective_date}"
    )
