"""Measures what the checks on a language model's sentences change."""

from collections.abc import Sequence
from dataclasses import replace

from rich.table import Table

from app.answering.llm_answerer import LLMAnswerer
from app.chat.cache import ReplyCache
from app.errors import SetupError
from app.evaluation.cases import Case
from app.evaluation.recording import RepeatingModel
from app.evaluation.scoring import find_failure
from app.evaluation.targets import InProcess
from app.terminal import table


async def verification(target: InProcess, cases: Sequence[Case]) -> Table:
    if not isinstance(verified := target.chat.answerer, LLMAnswerer):
        raise SetupError("The verification study needs a language model; set NOVA_LLM_PROVIDER.")
    verified.llm.model = RepeatingModel(verified.llm.model)
    answerers = {
        "quoting": verified.fallback,
        "unverified": replace(verified, enforces_checks=False),
        "verified": verified,
    }
    rows = []
    for name, answerer in answerers.items():
        variant = InProcess(replace(target.chat, answerer=answerer, cache=ReplyCache(0)))
        results = [(case, await variant.play(case.turns)) for case in cases]
        right = [not find_failure(case, seen) for case, seen in results if seen.outcome == "answered"]
        written = [seen for _, seen in results if seen.is_written]
        resolved = f"{sum(right)}/{sum(case.expect == 'answer' for case in cases)}"
        unsupported = sum(not seen.is_supported for seen in written)
        rows.append([name, resolved, f"{sum(right)}/{len(right)}", str(len(written)), str(unsupported)])
    return table("Verification", ["replies", "resolved", "precision", "written", "sent unsupported"], rows)
