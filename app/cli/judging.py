"""The judge of nova-assistant eval --judge, and the earlier run that it may compare with."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from app.cli.terminal import note
from app.errors import SetupError
from app.guards.masking import Masker
from app.guards.names import Tagger
from app.settings import Settings

if TYPE_CHECKING:
    from app.evaluation.llm_judge import LlmJudge


class Uncapped:
    """A run has a known number of calls, and must not use up the customers' allowance."""

    async def reserve(self, tokens: int) -> str:
        return ""

    async def settle(self, receipt: str, difference: int, cost: float) -> None:
        return None

    async def report(self, trouble: str) -> None:
        note(f"The model keeps failing: {trouble}.")


def build_judge(settings: Settings, model: str, tagger: Tagger) -> "LlmJudge":
    from app.evaluation.llm_judge import LlmJudge
    from app.main import build_caller

    # The assistant's key goes only where the assistant itself would send it.
    elsewhere = {
        "llm_provider": settings.judge_provider or settings.llm_provider,
        "llm_base_url": settings.judge_base_url,
        "llm_api_key": settings.judge_api_key,
    }
    is_elsewhere = settings.judge_provider or settings.judge_base_url or settings.judge_api_key
    own = settings.model_copy(update={"llm_model": model, **(elsewhere if is_elsewhere else {})})
    if own.llm_provider == "none":
        raise SetupError("--judge needs NOVA_JUDGE_PROVIDER or NOVA_LLM_PROVIDER.")
    return LlmJudge(build_caller(own, httpx.AsyncClient(), Uncapped()), Masker(tagger, []))


def earlier_replies(report: Path) -> dict[str, dict[str, str]]:
    """By suite and case."""
    try:
        runs = json.loads(report.read_text("utf-8-sig"))
        return {name: {case["id"]: case["answer"] for case in run["cases"]} for name, run in runs.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise SetupError(f"{report} is not the eval.json of an earlier run.") from None
