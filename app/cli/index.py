"""nova-assistant index"""

from collections import Counter

from app.settings import Settings
from app.terminal import console, table
from app.wiring.startup import start


def index(settings: Settings) -> bool:
    """Whether every file could be read."""
    snapshot = start(settings).indexes.snapshot
    passages = Counter(passage.document.version for passage in snapshot.passages if not passage.example)
    rows = [
        [d.name, d.status(settings.today()).replace("_", " "), str(passages[d.version])]
        for d in snapshot.documents
        if d is snapshot.indexed[d.name].document or snapshot.last_day(d) >= settings.today()
    ]
    screen, fresh = console(), snapshot.newly_embedded
    screen.print(table("", ["document", "status", "passages"], rows))
    for problem in snapshot.problems:
        screen.print(f"Not served: {problem}", soft_wrap=True)
    for problem in snapshot.injections:
        screen.print(f"Left out: {problem}", soft_wrap=True)
    for document in snapshot.documents:
        for warning in document.warnings:
            screen.print(f"Warning: {document.name}: {warning}", soft_wrap=True)
    screen.print(f"{len(snapshot.indexed)} documents, {passages.total()} passages, {fresh} newly embedded.")
    return not snapshot.problems
