"""nova-assistant check"""

from app.settings import Settings
from app.terminal import console, note
from app.wiring.startup import start


def check(settings: Settings) -> bool:
    """Whether nothing was found."""
    chat = start(settings, "eval").chat
    from app.evaluation.consistency import disagreements, duplicates

    snapshot, models = chat.indexes.snapshot, chat.models
    passages = [p for p in chat.indexes.current().passages if not p.example]
    note("Comparing the figures.")
    pairs = disagreements(passages, snapshot.language, models.embedder, models.entailment)
    findings = [
        *(f"Unreadable: {problem}" for problem in snapshot.problems),
        *(f"Left out: {problem}" for problem in snapshot.injections),
        *(f"Duplicates: {one} and {other}" for one, other in duplicates(passages)),
        *(f"These seem to disagree:\n  {one}\n  {other}" for one, other in pairs),
    ]
    for line in [
        *findings,
        f"{len(snapshot.documents)} documents read; {len(findings) or 'nothing'} to look at.",
    ]:
        console().print(line, soft_wrap=True)
    return not findings
