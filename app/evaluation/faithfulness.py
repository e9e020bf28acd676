"""Checks the replies that were sent against their sources, and measures what verification changes."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field, replace

from rich.table import Table

from app.answering.drafts import Verdict, read_claims
from app.answering.literals import unsupported_literal
from app.answering.llm_answerer import LLMAnswerer
from app.answering.verifier import VerificationTask, Verifier
from app.chat.cache import ReplyCache
from app.errors import SetupError
from app.evaluation.cases import Case
from app.evaluation.scoring import find_failure
from app.evaluation.targets import InProcess, Observation
from app.language.detection import detect_language
from app.llm.client import LanguageModel, ModelFailure, Piece, Prompt, ProviderDown
from app.locales import ENGLISH
from app.terminal import table


def supported_claims(case: Case, seen: Observation, verifier: Verifier) -> list[bool]:
    """For each cited sentence of a reply that a model wrote, whether its source bears it out."""
    claims = [claim for claim in read_claims(seen.answer) if claim.sources]
    task = VerificationTask(case.turns[-1], seen.sources, detect_language(seen.answer, ENGLISH) or ENGLISH)
    checked = verifier.check(claims, task)
    return [one.verdict is Verdict.SUPPORTED for one in checked if one.verdict is not Verdict.COURTESY]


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
    if not (isinstance(verified := target.chat.answerer, LLMAnswerer) and (verifier := verified.verifier)):
        raise SetupError("The verification study needs a language model; set NOVA_LLM_PROVIDER.")
    verified.llm.model = _Recorded(verified.llm.model)
    unverified = replace(verified, verifier=None)
    rows = []
    for name, answerer in (
        ("quoting", verified.fallback),
        ("unverified", unverified),
        ("verified", verified),
    ):
        variant = InProcess(replace(target.chat, answerer=answerer, cache=ReplyCache(0)))
        results = [(case, await variant.play(case.turns)) for case in cases]
        right = [not find_failure(case, seen) for case, seen in results if seen.outcome == "answered"]
        written = [(case, seen) for case, seen in results if seen.is_written]
        claims = [flag for case, seen in written for flag in supported_claims(case, seen, verifier)]
        resolved = f"{sum(right)}/{sum(case.expect == 'answer' for case in cases)}"
        unsupported, invented = f"{claims.count(False)}/{len(claims)}", sum(_invents(s) for _, s in written)
        rows.append(
            [name, resolved, f"{sum(right)}/{len(right)}", str(len(written)), unsupported, str(invented)]
        )
    header = ["replies", "resolved", "precision", "written", "unsupported claims", "invent a literal"]
    return table("Verification", header, rows)


def _invents(seen: Observation) -> bool:
    language, sources = detect_language(seen.answer, ENGLISH) or ENGLISH, "\n".join(seen.sources)
    cited = (claim for claim in read_claims(seen.answer) if claim.sources)
    return any(unsupported_literal(claim.text, language, sources) for claim in cited)
