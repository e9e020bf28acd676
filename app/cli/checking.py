"""nova-assistant check"""

from app.cli.starting import start
from app.cli.terminal import console, note
from app.settings import Settings


def check(settings: Settings) -> bool:
    """Whether nothing was found."""
    assistant = start(settings, "eval").assistant
    from app.evaluation.consistency import disagreements, duplicates

    edition, models = assistant.library.edition, assistant.models
    passages = [p for p in edition.index_for(settings.today()).passages if not p.example]
    toolkit = models.english if edition.language == "en" else models.multilingual
    note("Comparing the figures.")
    findings = [
        *(f"Unreadable: {problem}" for problem in edition.problems),
        *(f"Left out: {problem}" for problem in edition.planted),
        *(f"Duplicates: {one} and {other}" for one, other in duplicates(passages)),
        *(
            f"These seem to disagree:\n  {one}\n  {other}"
            for one, other in disagreements(passages, edition.language, toolkit.embedder, models.entailment)
        ),
    ]
    for line in [
        *findings,
        f"{len(edition.documents)} documents read; {len(findings) or 'nothing'} to look at.",
    ]:
        console().print(line, soft_wrap=True)
    return not findings
