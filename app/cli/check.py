"""nova-assistant check"""

from app.settings import Settings
from app.terminal import console, note
from app.wiring.startup import start


def check(settings: Settings) -> bool:
    """Whether nothing was found."""
    chat = start(settings, "eval").chat
    from app.evaluation.consistency import disagreements, duplicates, older_versions

    snapshot, models = chat.indexes.snapshot, chat.models
    passages = [p for p in chat.indexes.current().passages if not p.example]
    # Two versions of one page would disagree in every figure that was changed.
    older = dict(older_versions(passages))
    passages = [passage for passage in passages if passage.document.name not in older]
    note("Comparing the figures.")
    pairs = disagreements(passages, snapshot.language, models.embedder, models.entailment)
    findings = [
        *(f"Unreadable: {problem}" for problem in snapshot.problems),
        *(f"Left out: {problem}" for problem in snapshot.injections),
        *(f"Warning: {one.name}: {warning}" for one in snapshot.documents for warning in one.warnings),
        *(
            f"Older version: {old} looks like an earlier {new}; delete it or give it a last day"
            for old, new in older.items()
        ),
        *(f"Duplicates: {one} and {other}" for one, other in duplicates(passages)),
        *(f"These seem to disagree:\n  {one}\n  {other}" for one, other in pairs),
    ]
    for line in [
        *findings,
        f"{len(snapshot.documents)} documents read; {len(findings) or 'nothing'} to look at.",
    ]:
        console().print(line, soft_wrap=True)
    return not findings
