"""A language model's opinion of the replies. It is reported, and never gates."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from app.evaluation.scoring import Result
from app.guards.masking import Masker, Placeholders
from app.guards.payment import without_payment_details
from app.llm.calls import LLMClient
from app.llm.client import ModelFailure
from app.llm.reading import without_reasoning
from app.llm.template import Template

_PROMPTS = Path(__file__).with_name("prompts")
_RUBRIC = _PROMPTS / "rubric.v1.txt"


@dataclass(frozen=True)
class JudgeReport:
    model: str
    rubric: str
    prompt_versions: list[str]
    grades: dict[str, int | None]
    mean_grade: float | None
    # Against an earlier run: better, worse, same, depends_on_order, or no_verdict.
    comparisons: dict[str, str]

    def lines(self) -> list[str]:
        graded = sum(grade is not None for grade in self.grades.values())
        tally = ", ".join(
            f"{count} {verdict}" for verdict, count in Counter(self.comparisons.values()).most_common()
        )
        return [
            f"Judge: {self.model}, with prompts {' and '.join(self.prompt_versions)} and this rubric:",
            self.rubric,
            f"Mean grade: {self.mean_grade or 'none'}, from {graded} of {len(self.grades)} answers.",
            *([f"Against the earlier run, asked in both orders: {tally}."] if tally else []),
        ]


class LlmJudge:
    def __init__(self, llm: LLMClient, masker: Masker) -> None:
        self._llm, self._masker = llm, masker
        self._rubric = _RUBRIC.read_text("utf-8").strip()
        self._grading, self._comparing = (
            Template(_PROMPTS / f"{name}.v1.jinja") for name in ("grade", "compare")
        )

    async def opinion(self, results: Sequence[Result], earlier: Mapping[str, str]) -> JudgeReport:
        """`earlier` holds another run's reply to each case, by id."""
        grades = {r.case.id: await self._grade(r) for r in results if r.seen.outcome == "answered"}
        comparisons = {
            r.case.id: await self._compare(r, earlier[r.case.id]) for r in results if r.case.id in earlier
        }
        given = [grade for grade in grades.values() if grade]
        versions = [self._grading.version, *([self._comparing.version] if comparisons else [])]
        mean = round(fmean(given), 2) if given else None
        return JudgeReport(self._llm.name, self._rubric, versions, grades, mean, comparisons)

    async def _grade(self, result: Result) -> int | None:
        verdict = await self._ask(self._grading, result, "[1-5]", reply=result.seen.answer)
        return int(verdict) if verdict else None

    async def _compare(self, result: Result, theirs: str) -> str:
        """Models favour a position, so a preference counts only if it survives the swap."""
        ours = result.seen.answer
        if ours == theirs:
            return "same"
        first, second = (
            await self._ask(self._comparing, result, "a|b|tie", first=ours, second=theirs),
            await self._ask(self._comparing, result, "a|b|tie", first=theirs, second=ours),
        )
        agreed = {("a", "b"): "better", ("b", "a"): "worse", ("tie", "tie"): "same"}
        return agreed.get((first, second), "depends_on_order") if first and second else "no_verdict"

    async def _ask(self, template: Template, result: Result, choices: str, **replies: str) -> str | None:
        seen = result.seen
        said = {"conversation": "\n".join(result.case.turns), **replies}
        masked = Placeholders().mask([without_payment_details(text) for text in said.values()], self._masker)
        sources = "\n".join([*(seen.sources or (c.text for c in seen.citations)), *result.case.evidence])
        prompt = template.render(rubric=self._rubric, sources=sources, **dict(zip(said, masked, strict=True)))
        try:
            text = without_reasoning(await self._llm.complete(prompt, self._llm.start_turn()))
        except ModelFailure:
            return None
        found = re.findall(rf"verdict\W*({choices})\b", text.lower())
        return found[-1] if found else None
