"""nova-assistant eval-verifier"""

import asyncio
from pathlib import Path

import httpx

from app.cli.eval import EvalRunner
from app.errors import SetupError
from app.evaluation.cases import read_lines
from app.evaluation.verifier_cases import LabelledReply, verifier_tables
from app.llm.client import ModelFailure
from app.settings import DEMO, Settings
from app.terminal import console, progress
from app.wiring.llm import build_llm_client
from app.wiring.services import build_checker


def evaluate_verifier(settings: Settings, path: Path | None) -> None:
    replies = read_lines(path or DEMO / "evals" / "verifier" / "replies.ndjson", LabelledReply)
    evaluator = EvalRunner(settings)
    index = evaluator.in_process(settings.kb if path else DEMO / "knowledge_base").chat.indexes.current()
    llm = None if settings.llm_provider == "none" else build_llm_client(settings, httpx.AsyncClient())
    checker = build_checker(lambda: settings.profile, evaluator.models, llm)
    try:
        with asyncio.Runner() as runner:
            results = [
                (one, runner.run(one.is_sent(checker, index))) for one in progress(replies, "Checking")
            ]
    except ModelFailure as failure:
        raise SetupError(f"The language model cannot be used: {failure}.") from None
    console().print(*verifier_tables(results))
