"""nova-assistant eval-teaching"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from app.auth.staff import OPERATOR
from app.evaluation.cases import read_lines
from app.evaluation.teaching import TeachingCase, reached, rows
from app.retrieval.guidance import Guidance
from app.settings import Settings
from app.storage.message_rules import MessageRule
from app.terminal import console, progress, table
from app.wiring.services import Services


def evaluate_teaching(settings: Settings, path: Path) -> None:
    cases = read_lines(path, TeachingCase)
    with TemporaryDirectory() as data:
        throwaway = settings.model_copy(update={"data": Path(data), "database_url": None})
        _evaluate(Services(throwaway, httpx.AsyncClient(), progress=progress), cases)


def _evaluate(service: Services, cases: list[TeachingCase]) -> None:
    names = [teach(service, case) for case in cases]
    with asyncio.Runner() as runner:
        if service.lead_policy:
            runner.run(service.lead_policy.refresh())
        taught = [*zip(cases, names, strict=True)]
        counts = [runner.run(reached(service.chat, *one)) for one in progress(taught, "Asking")]
    console().print(table("Teaching", ["figure", "value", "count"], rows(counts)))


def teach(service: Services, case: TeachingCase) -> str | None:
    if case.kind == "answer":
        return service.answers.publish([case.question], case.answer, OPERATOR).name
    if case.kind == "rule":
        return Guidance(
            (), None, service.rules.save(MessageRule(tuple(case.examples), case.label), OPERATOR)
        ).name
    return None
