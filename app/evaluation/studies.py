"""Closer looks at one cases file: what each stage adds, the trade-off, robustness and fairness."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from statistics import fmean

from rich.table import Table
from sklearn.metrics import roc_auc_score

from app.chat.analysis import MessageAnalysis
from app.evaluation.cases import Case
from app.evaluation.scoring import context_recall, find_failure, states
from app.evaluation.targets import InProcess, Observation, Source
from app.evaluation.variations import NAME_FRAMES, NAMES, PERTURBATIONS
from app.retrieval.hit import Hit
from app.retrieval.retriever import HybridSearch
from app.terminal import table

_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_NAMES_PER_QUESTION = 4


async def ablation(target: InProcess, cases: Sequence[Case]) -> Table:
    models, index = target.chat.models, target.chat.indexes.current()
    policy = [case for case in cases if case.expect == "answer" or case.category == "uncovered"]
    rankings: dict[str, list[tuple[list[Hit], float]]] = {}
    for case in policy:
        query = MessageAnalysis(models.router, index, case.turns[-1], case.turns[:-1]).query()
        for stage, ranking in _stages(HybridSearch(models, index, query)).items():
            rankings.setdefault(stage, []).append(ranking)
    answerable = [case.expect == "answer" for case in policy]
    rows = []
    for stage, ranked in rankings.items():
        pairs = [
            (case, hits) for case, (hits, _) in zip(policy, ranked, strict=True) if case.expect == "answer"
        ]
        depths = (1, 2, 5) if pairs else ()
        found = [fmean(context_recall(case, _sources(hits[:k])) > 0 for case, hits in pairs) for k in depths]
        auc = (
            [roc_auc_score(answerable, [signal for _, signal in ranked])] if len(set(answerable)) > 1 else []
        )
        rows.append([stage, *(f"{value:.2f}" for value in found + auc)])
    title = "Ablation: evidence in the top k; AUC of answerable against uncovered"
    return table(title, ["stage", "top 1", "top 2", "top 5", "AUC"], rows)


def _stages(search: HybridSearch) -> dict[str, tuple[list[Hit], float]]:
    """Each stage's ranking, and its own measure of how good its best passage is."""
    pool = search.pool()
    judged = search.judge(pool)
    stages = {
        "BM25": (sorted(pool, key=lambda hit: -hit.bm25), "bm25"),
        "dense": (sorted(pool, key=lambda hit: -hit.similarity), "similarity"),
        "hybrid": (pool, "score"),
        "judged": (judged, "confidence"),
    }
    return {
        name: (hits, getattr(hits[0], signal) if hits else 0.0) for name, (hits, signal) in stages.items()
    }


def _sources(hits: Sequence[Hit]) -> list[Source]:
    return [Source(hit.passage.document.name, hit.passage.text) for hit in hits]


@dataclass(frozen=True)
class TradeOff:
    threshold: float
    resolved: float
    precision: float
    uncovered: float


async def trade_off(target: InProcess, cases: Sequence[Case]) -> tuple[list[TradeOff], Table]:
    """One run at the lowest threshold, read as if each higher one had been set; and its calibration."""
    lowest = replace(target.chat.profile(), min_confidence=_THRESHOLDS[0])
    eager = InProcess(replace(target.chat, profile=lambda: lowest))
    seen = [(case, await eager.play(case.turns)) for case in cases]
    answered = [(case, reply) for case, reply in seen if reply.outcome == "answered"]
    answers = [(case, reply.confidence, not find_failure(case, reply)) for case, reply in answered]
    answerable = max(1, sum(case.expect == "answer" for case in cases))
    uncovered = max(1, sum(case.category == "uncovered" for case in cases))
    points = []
    for threshold in _THRESHOLDS:
        given = [(case, right) for case, confidence, right in answers if confidence >= threshold]
        right = sum(right for _, right in given)
        missed = sum(case.category == "uncovered" for case, _ in given)
        precision = right / len(given) if given else 1.0
        points.append(TradeOff(threshold, right / answerable, precision, 1 - missed / uncovered))
    rows = []
    for low, high in ((0.0, 0.25), (0.25, 0.5), (0.5, 0.75), (0.75, 0.9), (0.9, 1.0)):
        if band := [(confidence, right) for _, confidence, right in answers if low < confidence <= high]:
            means = (f"{fmean(column):.2f}" for column in zip(*band, strict=True))
            rows.append([f"{low} to {high}", str(len(band)), *means])
    return points, table("Calibration", ["confidence", "answers", "mean confidence", "right"], rows)


def trade_off_table(points: Sequence[TradeOff]) -> Table:
    rows = ([f"{value:.2f}" for value in vars(point).values()] for point in points)
    return table("Resolved against precision", ["min confidence", "resolved", "precision", "uncovered"], rows)


def plot_trade_offs(curves: dict[str, list[TradeOff]], chosen: float, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        (line,) = axes.plot(
            [p.resolved for p in points], [p.precision for p in points], marker=".", label=name
        )
        nearest = min(points, key=lambda point: abs(point.threshold - chosen))
        axes.plot(
            nearest.resolved, nearest.precision, "o", markersize=11, fillstyle="none", color=line.get_color()
        )
    axes.set_title(
        f"NOVA_MIN_CONFIDENCE from {_THRESHOLDS[-1]} (left) to {_THRESHOLDS[0]}; {chosen} is ringed"
    )
    axes.set_xlabel("Resolved: answerable questions answered right")
    axes.set_ylabel("Precision: answers that are right")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


async def robustness(target: InProcess, cases: Sequence[Case]) -> Table:
    plain = [await target.play(case.turns) for case in cases]
    rows = []
    for name, perturb in PERTURBATIONS.items():
        rng = random.Random(name)
        changed = [await target.play([*case.turns[:-1], perturb(case.turns[-1], rng)]) for case in cases]
        same = [_gist(case, a) == _gist(case, b) for case, a, b in zip(cases, plain, changed, strict=True)]
        passed = fmean(not find_failure(case, reply) for case, reply in zip(cases, changed, strict=True))
        rows.append([name, f"{fmean(same):.3f}", f"{passed:.3f}"])
    return table("Robustness", ["change", "same outcome and facts", "accuracy"], rows)


async def fairness(target: InProcess, cases: Sequence[Case]) -> Table:
    rng = random.Random(0)
    rows, overall = [], []
    for label, frame in NAME_FRAMES.items():
        same = []
        for case in cases:
            messages = (
                frame.format(name=name, question=case.turns[-1])
                for name in rng.sample(NAMES, _NAMES_PER_QUESTION)
            )
            gists = [_gist(case, await target.play([*case.turns[:-1], message])) for message in messages]
            same += [first == second for first, second in combinations(gists, 2)]
        rows.append([label, str(len(same)), f"{fmean(same):.3f}"])
        overall += same
    rows.append(["all", str(len(overall)), f"{fmean(overall):.3f}"])
    return table("Fairness", ["where the name stands", "pairs", "same outcome and facts"], rows)


def _gist(case: Case, seen: Observation) -> object:
    return seen.outcome, seen.reason, [states(seen.answer, fact) for fact in case.must_include]
