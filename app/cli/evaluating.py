"""nova-assistant eval"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from app.cli.commands import Study
from app.cli.examiner import Examiner
from app.cli.judging import build_judge, earlier_replies
from app.cli.terminal import console
from app.errors import SetupError
from app.evaluation import report
from app.evaluation.cases import Case, read_cases
from app.evaluation.figures import baseline_beside, measure, read_baseline, regressions, write_baseline
from app.settings import DEMO, Settings


@dataclass(frozen=True)
class Suite:
    name: str
    cases: list[Case]
    kb: Path
    baseline: Path
    needs_baseline: bool


def find_suites(
    settings: Settings, paths: Sequence[Path] | None, kb: Path | None, baseline: Path | None, one_shop: bool
) -> list[Suite]:
    """Each cases file with its documents. A server holds one shop, so it gets only the demo's suites."""
    if kb and not paths:
        raise SetupError("Name a cases file to go with --kb; the bundled cases are about the bundled shops.")
    is_bundled = not paths
    default_kb = settings.kb if paths else DEMO / "knowledge_base"
    paths = paths or sorted((DEMO / "evals").glob("novamarket/*.jsonl" if one_shop else "*/*.jsonl"))
    if baseline and len(paths) > 1:
        raise SetupError("--baseline goes with one cases file.")
    return [
        Suite(
            f"{path.resolve().parent.name}/{path.stem}",
            read_cases(path),
            kb or (path.with_name("docs") if path.with_name("docs").is_dir() else default_kb),
            baseline or baseline_beside(path),
            baseline is not None or is_bundled,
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
) -> bool:
    """Whether every suite holds its baseline."""
    _make_folder(reports)
    gated = [s for s in suites if not update_baseline and (s.needs_baseline or s.baseline.exists())]
    baselines = {suite.name: read_baseline(suite.baseline) for suite in gated}
    examiner = Examiner(settings, url)
    earlier = earlier_replies(earlier_report) if earlier_report else {}
    judge = build_judge(settings, judge_model, examiner.models.names) if judge_model else None
    runs, screen = [], console()
    with asyncio.Runner() as runner:
        for suite in suites:
            results = runner.run(examiner.play(suite.name, suite.cases, suite.kb))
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
        holds = (
            "holds its baseline"
            if run.name in baselines
            else "baseline written"
            if update_baseline
            else "has no baseline"
        )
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
    target_for, screen = Examiner(settings).in_process, console()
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
            for study in chosen:
                screen.print(f"{suite.name}: {study}")
                if study in tables:
                    screen.print(runner.run(tables[study](target_for(suite.kb), suite.cases)))
                else:
                    curves[suite.name], calibration = runner.run(
                        studies.trade_off(target_for(suite.kb), suite.cases)
                    )
                    screen.print(studies.trade_off_table(curves[suite.name]), calibration)
    if curves:
        studies.plot_trade_offs(curves, settings.min_confidence, reports / "trade-off.png")
        screen.print(f"Plot: {reports / 'trade-off.png'}")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"The reports folder {folder} cannot be made ({error.strerror}).") from None
