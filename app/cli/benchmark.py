"""nova-assistant benchmark"""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from app.evaluation.benchmark import CUSTOMERS_AT_ONCE, benchmark
from app.evaluation.cases import read_cases
from app.evaluation.conversation_search import measure_search
from app.evaluation.load import IDLE_WIDGETS, measure_load
from app.evaluation.scale import measure_scale
from app.evaluation.site_import import measure_imports
from app.settings import DEMO, Settings
from app.terminal import console, note, table


def run_load(turns: int = 10_000, stored: int = 100_000) -> None:
    note("On two cores this takes about ten minutes.")
    timings, screen = asyncio.run(measure_load(turns, stored)), console()
    rows = [
        [
            str(step.customers),
            f"{len(step.replies_ms) / step.seconds:.1f}",
            *(f"{ms:.0f}" for ms in np.percentile(step.replies_ms, (50, 95, 99))),
            f"{len(step.refusals_ms)} in {np.median(step.refusals_ms):.0f} ms" if step.refusals_ms else "0",
            str(step.others.total()),
            f"{np.percentile(step.health_ms, 99):.0f}",
        ]
        for step in timings.steps
    ]
    columns = ["customers", "replies/s", "p50", "p95", "p99", "refused", "errors", "/healthz p99"]
    screen.print(table(f"Milliseconds, with {IDLE_WIDGETS} idle widgets", columns, rows))
    screen.print(
        table("Memory", ["turns", "MB"], [[f"{n:,}", f"{mb:.0f}"] for n, mb in timings.megabytes.items()])
    )
    ratio = timings.full_ms / timings.empty_ms
    screen.print(
        f"With {stored:,} stored conversations: {timings.full_ms:.0f} ms, {ratio:.2f} times as long."
    )


def run_scale(sizes: Sequence[int]) -> None:
    note("Indexing a generated shop of each size. On two cores, 20,000 passages take about ten minutes.")
    shops, importing_ms = asyncio.run(measure_scale(sorted(sizes)))
    first = shops[0]
    rows = [
        [
            f"{shop.passages:,}",
            f"{shop.indexing_seconds:.0f} s",
            f"{1000 * shop.indexing_seconds / shop.passages:.1f}",
            f"{shop.megabytes:.0f} MB",
            f"{1000 * shop.megabytes / shop.passages:.0f}",
            f"{shop.median_ms:.0f} ms",
            f"{shop.median_ms / first.median_ms:.2f}",
            f"{shop.right:.2f}",
        ]
        for shop in shops
    ]
    columns = ["passages", "indexing", "ms each", "memory", "kB each", "reply", "ratio", "right"]
    console().print(table("Scale: time and memory are over those of an empty shop", columns, rows))
    console().print(
        f"During an import: {importing_ms:.0f} ms, {importing_ms / first.median_ms:.2f} times as long."
    )


def run_imports(sizes: Sequence[int]) -> None:
    note("Importing a generated site of each size. On two cores, 1,000 pages take a few minutes.")
    rows = [
        [
            f"{site.pages:,}",
            f"{site.seconds:.0f} s",
            f"{1000 * site.seconds / site.pages:.0f}",
            f"{site.megabytes:.0f} MB",
            f"{1000 * site.megabytes / site.pages:.0f}",
            f"{site.unchanged_sync_seconds:.1f} s",
        ]
        for site in asyncio.run(measure_imports(sorted(sizes)))
    ]
    columns = ["pages", "import", "ms each", "memory", "kB each", "unchanged sync"]
    console().print(table("Importing a site: memory is the peak over an empty shop's", columns, rows))


def run_searches(sizes: Sequence[int]) -> None:
    note("Filling a database of each size. On two cores, 100,000 conversations take about two minutes.")
    timings = [*map(measure_search, sizes := sorted(sizes))]
    rows = [
        [name, *(f"{one[name]:.0f}" for one in timings), f"{timings[-1][name] / first:.1f}"]
        for name, first in timings[0].items()
    ]
    columns = ["search", *(f"{size:,}" for size in sizes), "ratio"]
    console().print(table("Milliseconds to find a page of conversations", columns, rows))


def run_benchmark(settings: Settings, cases: Path | None, baseline_url: str | None) -> None:
    questions = read_cases(cases or DEMO / "evals" / "novamarket" / "dev.jsonl")
    note(f"Timing {len(questions)} conversations on three fresh servers. This takes a few minutes.")
    timings = asyncio.run(benchmark(settings.kb, questions, baseline_url))
    ours, cached, theirs = timings.uncached_ms, timings.cached_ms, timings.baseline_ms
    alone, together = timings.replies_per_second_alone, timings.replies_per_second_together
    rows = [
        ["Median reply", f"{ours:.0f} ms", ""],
        ["Median repeated reply", f"{cached:.1f} ms", f"{cached / ours:.3f} of a first reply"],
        ["One customer", f"{alone:.1f} replies/s", ""],
        [
            f"{CUSTOMERS_AT_ONCE} customers at once",
            f"{together:.1f} replies/s",
            f"{together / alone:.2f} times one",
        ],
        ["First start, with indexing", f"{timings.first_start_seconds:.1f} s", ""],
        ["Start, with the index stored", f"{timings.later_start_seconds:.1f} s", ""],
        ["Most memory in use", f"{timings.peak_megabytes:.0f} MB", ""],
    ]
    if theirs:
        rows.insert(1, ["Baseline's median reply", f"{theirs:.0f} ms", f"{theirs / ours:.1f} times ours"])
    console().print(table("Benchmark", ["measure", "value", "ratio"], rows))
