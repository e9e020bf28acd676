"""nova-assistant index"""

from collections import Counter

from app.cli.starting import start
from app.cli.terminal import console
from app.settings import Settings
from app.tabulation import table


def index(settings: Settings) -> bool:
    """Whether every file could be read."""
    edition = start(settings).assistant.library.edition
    passages = Counter(passage.document.version for passage in edition.passages if not passage.example)
    rows = [
        [d.name, d.status(settings.today()).replace("_", " "), str(passages[d.version])]
        for d in edition.documents
        if d is edition.prepared[d.name].document or edition.last_day(d) >= settings.today()
    ]
    screen, fresh = console(), edition.newly_embedded
    screen.print(table("", ["document", "status", "passages"], rows))
    for problem in edition.problems:
        screen.print(f"Not served: {problem}", soft_wrap=True)
    for problem in edition.planted:
        screen.print(f"Left out: {problem}", soft_wrap=True)
    screen.print(f"{len(edition.prepared)} documents, {passages.total()} passages, {fresh} newly embedded.")
    return not edition.problems
