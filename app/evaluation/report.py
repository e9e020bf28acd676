"""A run's results for people, for programs and for CI."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from rich.console import Console

from app.evaluation.figures import Figure, latency, measure, spending
from app.evaluation.llm_judge import JudgeReport
from app.evaluation.scoring import Result
from app.terminal import table

if TYPE_CHECKING:
    pass

_CATEGORY_COLUMNS = {
    "accuracy": "passed",
    "citation_correctness": "citations",
    "context_precision": "ctx prec",
    "context_recall": "ctx rec",
    "wrong_handoffs": "wrong h/o",
}


@dataclass(frozen=True)
class Run:
    name: str
    results: list[Result]
    regressions: list[str]
    judge: "JudgeReport | None" = None

    def by_category(self) -> dict[str, list[Result]]:
        groups = defaultdict(list)
        for result in self.results:
            groups[result.case.category].append(result)
        return groups


def show(run: Run, console: Console) -> None:
    for result in run.results:
        if not result.passed:
            console.print(f"FAILED {result.case.id}: {describe(result)}\n", soft_wrap=True)
    rows = []
    for category, results in run.by_category().items():
        figures = measure(results)
        shares = [
            f"{figures[name].share:.2f}" if name in figures else "" for name in list(_CATEGORY_COLUMNS)[1:]
        ]
        rows.append([category, _fraction(figures["accuracy"]), *shares, str(latency(results)["p50_ms"])])
    console.print(
        table(f"{run.name}, by category", ["category", *_CATEGORY_COLUMNS.values(), "p50 ms"], rows)
    )
    overall = [
        [name, f"{figure.share:.3f}", _fraction(figure)] for name, figure in measure(run.results).items()
    ]
    times = [
        [name, str(value), ""] for name, value in {**latency(run.results), **spending(run.results)}.items()
    ]
    console.print(table(run.name, ["figure", "value", "count"], overall + times))
    for line in run.judge.lines() if run.judge else []:
        console.print(line, soft_wrap=True)


def describe(result: Result) -> str:
    retrieved = (result.seen.retrieved or [])[:3]
    lines = [
        str(result.failure),
        f"  asked:     {' / '.join(result.case.turns)}",
        f"  replied:   ({result.seen.confidence:.2f}) {' '.join(result.seen.answer.split())}",
        *(f"  retrieved: {s.document}: {' '.join(s.text.split())[:110]}" for s in retrieved),
    ]
    return "\n".join(lines)


def write_json(runs: Sequence[Run], path: Path) -> None:
    def summary(results: Sequence[Result]) -> dict[str, object]:
        figures = {name: {"share": round(f.share, 3), **asdict(f)} for name, f in measure(results).items()}
        return {**figures, **latency(results), **spending(results)}

    report = {
        run.name: {
            "figures": summary(run.results),
            "categories": {category: summary(results) for category, results in run.by_category().items()},
            "judge": run.judge and asdict(run.judge),
            "regressions": run.regressions,
            "cases": [
                {"id": r.case.id, "turns": r.case.turns, "failure": r.failure, **asdict(r.seen)}
                for r in run.results
            ],
        }
        for run in runs
    }
    path.write_text(json.dumps(report, indent=2, ensure_ascii=False), "utf-8")


def write_junit(runs: Sequence[Run], path: Path) -> None:
    root = ElementTree.Element("testsuites")
    for run in runs:
        failures = sum(not result.passed for result in run.results) + bool(run.regressions)
        suite = ElementTree.SubElement(
            root, "testsuite", name=run.name, tests=str(len(run.results) + 1), failures=str(failures)
        )
        for result in run.results:
            seconds = f"{result.seen.milliseconds / 1000:.3f}"
            group = f"{run.name}.{result.case.category}"
            case = ElementTree.SubElement(
                suite, "testcase", classname=group, name=result.case.id, time=seconds
            )
            if result.failure:
                ElementTree.SubElement(case, "failure", message=result.failure).text = describe(result)
        gate = ElementTree.SubElement(suite, "testcase", classname=run.name, name="holds the baseline")
        if run.regressions:
            ElementTree.SubElement(gate, "failure", message="; ".join(run.regressions))
    # XML cannot hold most control characters, even escaped.
    path.write_text(re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f]", "", ElementTree.tostring(root, "unicode")), "utf-8")


def _fraction(figure: Figure) -> str:
    return f"{figure.count:g}/{figure.of}"
