"""nova-assistant eval"""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast

import httpx

from app.cli.options import Study
from app.errors import SetupError
from app.evaluation import report
from app.evaluation.cases import Case, read_cases
from app.evaluation.figures import baseline_beside, measure, read_baseline, regressions, write_baseline
from app.evaluation.scoring import Result, score
from app.evaluation.targets import InProcess, Remote, Target
from app.guards.masking import Masker
from app.guards.names import Tagger
from app.knowledge.sources.folder import read_folder
from app.settings import DEMO, Settings
from app.terminal import console, note, progress

if TYPE_CHECKING:
    from app.evaluation.llm_judge import LlmJudge
    from app.inference.models import Models
    from app.wiring.services import Services

_RECORDING = ".recording.json"


@dataclass
class EvalRunner:
    """Plays cases against this process or a server. The models are loaded only once something needs them."""

    settings: Settings
    url: str | None = None
    _shops: dict[Path, "Services"] = field(default_factory=dict)

    @cached_property
    def models(self) -> "Models":
        note("Loading the models.")
        from app.wiring.services import load_models

        return load_models(self.settings)

    def in_process(self, kb: Path) -> InProcess:
        return InProcess(self._services(kb).chat)

    async def ready(self, kb: Path) -> InProcess:
        """With the probe run, as a server soon has it."""
        if policy := self._services(kb).lead_policy:
            await policy.refresh()
        return self.in_process(kb)

    def _services(self, kb: Path) -> "Services":
        from app.wiring.services import Services

        if kb not in self._shops:
            shop = self.settings.model_copy(update={"kb": kb, "source_url": None})
            # The demo is scored as `make run` serves it.
            shop = (
                shop.model_copy(update={"orders": "demo"}) if shop.is_demo and shop.orders == "none" else shop
            )
            self._shops[kb] = Services(shop, httpx.AsyncClient(), self.models, progress, "eval")
        return self._shops[kb]

    async def play_suite(self, suite: "Suite", record: bool) -> list[Result]:
        """With no language model set, a suite that has a recording is played against that."""
        is_replayed = self.settings.llm_provider == "none" and not self.url and suite.recording.exists()
        if not (record or is_replayed):
            return await self.play(suite.name, suite.cases, suite.kb)
        from app.answering.llm_answerer import LLMAnswerer
        from app.evaluation.recording import Recording, RecordingModel, ReplayedModel
        from app.wiring.llm import uncapped_budget

        replaying = {"llm_provider": "openai", "llm_model": "recording"}
        own = EvalRunner(
            self.settings.model_copy(update={"llm_leads": "yes", **(replaying if is_replayed else {})})
        )
        llm = cast(LLMAnswerer, own.in_process(suite.kb).chat.answerer).llm
        recording = Recording.read(suite.recording) if is_replayed else Recording(model=llm.name)
        llm.model = ReplayedModel(recording) if is_replayed else RecordingModel(llm.model, recording)
        if is_replayed:  # It must not count against the customers' tokens.
            llm.budget = uncapped_budget(self.settings)
        results = await own.play(suite.name, suite.cases, suite.kb)
        if record:
            recording.write(suite.recording)
        return results

    async def play(self, label: str, cases: Sequence[Case], kb: Path) -> list[Result]:
        key = self.settings.staff_key.get_secret_value() if self.settings.staff_key else None
        target: Target = Remote(httpx.AsyncClient(), self.url, key) if self.url else await self.ready(kb)
        documents, today = read_folder(kb).documents, self.settings.today()
        seen = [await target.play(case.turns) for case in progress(cases, label)]
        if isinstance(target, Remote):
            own = await target.own_documents({cited.document for one in seen for cited in one.citations})
            documents = [*(d for d in documents if all(d.name != one.name for one in own)), *own]
        return [score(case, one, documents, today) for case, one in zip(cases, seen, strict=True)]


@dataclass(frozen=True)
class Suite:
    name: str
    cases: list[Case]
    kb: Path
    baseline: Path
    needs_baseline: bool
    recording: Path


def find_suites(
    settings: Settings, paths: Sequence[Path] | None, kb: Path | None, baseline: Path | None, one_shop: bool
) -> list[Suite]:
    """Each cases file with its documents. A server holds one shop, so it gets only the demo's suites."""
    if kb and not paths:
        raise SetupError("Name a cases file to go with --kb; the bundled cases are about the bundled shops.")
    if paths and not kb and settings.is_a_site_alone and not one_shop:
        raise SetupError("Cases about a site are played against its server; name that with --url.")
    is_bundled = not paths
    default_kb = settings.kb if paths else DEMO / "knowledge_base"
    paths = paths or sorted((DEMO / "evals").glob("novamarket/*.jsonl" if one_shop else "*/*.jsonl"))
    if is_bundled and one_shop:  # A server cannot be given a recording.
        paths = [path for path in paths if not path.with_suffix(_RECORDING).exists()]
    if baseline and len(paths) > 1:
        raise SetupError("--baseline goes with one cases file.")
    return [
        Suite(
            f"{path.resolve().parent.name}/{path.stem}",
            read_cases(path),
            kb or (path.with_name("docs") if path.with_name("docs").is_dir() else default_kb),
            baseline or baseline_beside(path),
            baseline is not None or is_bundled,
            path.with_suffix(_RECORDING),
        )
        for path in paths
    ]


def run_gate(
    settings: Settings,
    suites: Sequence[Suite],
    url: str | None,
    reports: Path,
    update_baseline: bool,
    judge_model: str | None,
    earlier_report: Path | None,
    record: bool = False,
) -> bool:
    """Whether every suite holds its baseline."""
    _make_folder(reports)
    gated = [s for s in suites if not update_baseline and (s.needs_baseline or s.baseline.exists())]
    baselines = {suite.name: read_baseline(suite.baseline) for suite in gated}
    evaluator = EvalRunner(settings, url)
    earlier = _earlier_replies(earlier_report) if earlier_report else {}
    judge = _build_judge(settings, judge_model, evaluator.models.names) if judge_model else None
    runs, screen = [], console()
    with asyncio.Runner() as runner:
        for suite in suites:
            results = runner.run(evaluator.play_suite(suite, record))
            opinion = runner.run(judge.opinion(results, earlier.get(suite.name, {}))) if judge else None
            figures = measure(results)
            runs.append(
                report.Run(suite.name, results, regressions(figures, baselines.get(suite.name, {})), opinion)
            )
            report.show(runs[-1], screen)
            if update_baseline:
                write_baseline(suite.baseline, figures)
    report.write_json(runs, reports / "eval.json")
    report.write_junit(runs, reports / "junit.xml")
    for run in runs:
        ungated = "baseline written" if update_baseline else "has no baseline"
        holds = "holds its baseline" if run.name in baselines else ungated
        screen.print(
            f"{run.name}: " + ("FAILS: " + "; ".join(run.regressions) if run.regressions else holds),
            soft_wrap=True,
        )
    return not any(run.regressions for run in runs)


def run_studies(settings: Settings, suites: Sequence[Suite], chosen: Sequence[Study], reports: Path) -> None:
    if Study.TRADE_OFF in chosen and not find_spec("matplotlib"):
        raise SetupError(
            "The trade-off study draws a plot; install matplotlib, or this package's plot extra."
        )
    _make_folder(reports)
    evaluator, screen = EvalRunner(settings), console()
    from app.evaluation import faithfulness, studies

    tables = {
        Study.ABLATION: studies.ablation,
        Study.ROBUSTNESS: studies.robustness,
        Study.FAIRNESS: studies.fairness,
        Study.VERIFICATION: faithfulness.verification,
    }
    curves = {}
    with asyncio.Runner() as runner:
        for suite in suites:
            target = runner.run(evaluator.ready(suite.kb))
            for study in chosen:
                screen.print(f"{suite.name}: {study}")
                if study in tables:
                    screen.print(runner.run(tables[study](target, suite.cases)))
                else:
                    curves[suite.name], calibration = runner.run(studies.trade_off(target, suite.cases))
                    screen.print(studies.trade_off_table(curves[suite.name]), calibration)
    if curves:
        studies.plot_trade_offs(curves, settings.min_confidence, reports / "trade-off.png")
        screen.print(f"Plot: {reports / 'trade-off.png'}")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"The reports folder {folder} cannot be made ({error.strerror}).") from None


def _build_judge(settings: Settings, model: str, tagger: Tagger) -> "LlmJudge":
    from app.evaluation.llm_judge import LlmJudge
    from app.wiring.llm import build_llm_client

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
    return LlmJudge(build_llm_client(own, httpx.AsyncClient()), Masker(tagger, []))


def _earlier_replies(report: Path) -> dict[str, dict[str, str]]:
    """By suite and case."""
    try:
        runs = json.loads(report.read_text("utf-8-sig"))
        return {name: {case["id"]: case["answer"] for case in run["cases"]} for name, run in runs.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise SetupError(f"{report} is not the eval.json of an earlier run.") from None
