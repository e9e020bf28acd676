"""Checks the replies that were sent against their sources, and measures what verification changes."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field, replace

from cachetools import TTLCache
from rich.table import Table

from app.answering.drafts import Fate, read_claims
from app.answering.literals import unsupported_literal
from app.answering.verifier import Task, Verifier
from app.errors import SetupError
from app.evaluation.cases import Case
from app.evaluation.in_process import InProcess
from app.evaluation.scoring import find_failure
from app.evaluation.targets import Observation
from app.language.detection import detect_language
from app.llm.client import LanguageModel, ModelFailure, Piece, Prompt, ProviderDown
from app.tabulation import table


def supported_claims(case: Case, seen: Observation, verifier: Verifier) -> list[bool]:
    """For each cited sentence of a reply that a model wrote, whether its source bears it out."""
    claims = [claim for claim in read_claims(seen.answer) if claim.sources]
    task = Task(case.turns[-1], seen.sources, detect_language(seen.answer, "en") or "en")
    checked = verifier.check(claims, task)
    return [sentence.fate is Fate.SUPPORTED for sentence in checked if sentence.fate is not Fate.COURTESY]


@dataclass
class _Recorded:
    """Gives the same reply to the same prompt, so that both runs start from the same drafts."""

    model: LanguageModel
    replies: dict[Prompt, list[Piece | ModelFailure]] = field(default_factory=dict)

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        if prompt not in self.replies:
            try:
                self.replies[prompt] = [piece async for piece in self.model.stream(prompt)]
            except ProviderDown:
                raise
            except ModelFailure as failure:
                self.replies[prompt] = [failure]
        for piece in self.replies[prompt]:
            if isinstance(piece, ModelFailure):
                raise piece
            yield piece


async def verification(target: InProcess, cases: Sequence[Case]) -> Table:
    assistant = replace(target.assistant, cache=TTLCache(0, 0))
    if not (helper := assistant.language_help) or not (verifier := helper.writer.verifier):
        raise SetupError("The verification study needs a language model; set NOVA_LLM_PROVIDER.")
    helper.writer.caller.model = _Recorded(helper.writer.caller.model)
    unchecked = replace(helper, writer=replace(helper.writer, verifier=None))
    rows = []
    for name, language_help in (("quoting", None), ("unverified", unchecked), ("verified", helper)):
        variant = InProcess(replace(assistant, language_help=language_help))
        results = [(case, await variant.play(case.turns)) for case in cases]
        right = [not find_failure(case, seen) for case, seen in results if seen.outcome == "answered"]
        written = [(case, seen) for case, seen in results if seen.is_written]
        claims = [flag for case, seen in written for flag in supported_claims(case, seen, verifier)]
        rows.append(
            [
                name,
                f"{sum(right)}/{sum(case.expect == 'answer' for case in cases)}",
                f"{sum(right)}/{len(right)}",
                str(len(written)),
                f"{claims.count(False)}/{len(claims)}",
                str(sum(_invents(seen) for _, seen in written)),
            ]
        )
    header = ["replies", "resolved", "precision", "written", "unsupported claims", "invent a literal"]
    return table("Verification", header, rows)


def _invents(seen: Observation) -> bool:
    language, sources = detect_language(seen.answer, "en") or "en", "\n".join(seen.sources)
    return any(
        unsupported_literal(claim.text, language, sources)
        for claim in read_claims(seen.answer)
        if claim.sources
    )
