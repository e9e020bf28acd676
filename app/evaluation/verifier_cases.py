"""Scores the verifier alone, on answers that are known to be faithful or corrupted."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from pydantic import BaseModel, Field
from rich.table import Table

from app.answering.drafts import CheckedClaim, Verdict, read_claims
from app.answering.verifier import VerificationTask, Verifier, is_enough
from app.locales import ENGLISH, Language
from app.terminal import table


class LabelledAnswer(BaseModel):
    question: str
    sources: list[str] = Field(min_length=1)
    answer: str
    faithful: bool
    language: Language = ENGLISH
    kind: str = ""

    def checked_by(self, verifier: Verifier) -> list[CheckedClaim]:
        return verifier.check(
            read_claims(self.answer), VerificationTask(self.question, self.sources, self.language)
        )


def is_untouched(checked: Sequence[CheckedClaim]) -> bool:
    return all(sentence.verdict in (Verdict.SUPPORTED, Verdict.COURTESY) for sentence in checked)


def verifier_tables(results: Sequence[tuple[LabelledAnswer, list[CheckedClaim]]]) -> list[Table]:
    by_language = []
    for language in sorted({answer.language for answer, _ in results}):
        own = [(answer.faithful, checked) for answer, checked in results if answer.language == language]
        faithful, corrupted = ([checked for label, checked in own if label == x] for x in (True, False))
        for rule, passes in (("no sentence is dropped", is_untouched), ("enough is left to send", is_enough)):
            if faithful and corrupted:
                kept, caught = fmean(map(passes, faithful)), 1 - fmean(map(passes, corrupted))
                shares = (f"{share:.3f}" for share in (kept, caught, (kept + caught) / 2))
                by_language.append([language, f"{len(faithful)} + {len(corrupted)}", rule, *shares])
    kinds = defaultdict(list)
    for answer, checked in results:
        kinds[answer.faithful, answer.kind].append(is_untouched(checked) == answer.faithful)
    by_kind = [
        ["faithful" if faithful else "corrupted", kind, f"{sum(right)}/{len(right)}"]
        for (faithful, kind), right in sorted(kinds.items())
    ]
    header = ["language", "answers", "passes if", "kept", "caught", "balanced"]
    return [table("The verifier", header, by_language), table("By kind", ["label", "kind", "right"], by_kind)]
