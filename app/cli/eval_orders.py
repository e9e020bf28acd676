"""nova-assistant eval-orders"""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import httpx
import sqlalchemy as sa
from pydantic import AnyUrl

from app.evaluation.cases import read_lines
from app.evaluation.figures import baseline_beside, read_baseline, regressions, write_baseline
from app.evaluation.order_conversations import OrderCase, OrderResult, measure, play
from app.inference.models import Models
from app.settings import DEMO, Settings
from app.storage.tables import approvals, audit, tallies
from app.terminal import console, progress, table
from app.wiring.orders import open_shop_database
from app.wiring.services import Services, load_models

ORDER_CASES = [DEMO / "evals" / "novamarket" / f"{name}.ndjson" for name in ("orders", "order-changes")]


def evaluate_orders(settings: Settings, paths: Sequence[Path], update_baseline: bool) -> bool:
    """Whether the cases hold their baselines."""
    models = load_models(settings)
    results = [_evaluate(settings, path, models, update_baseline) for path in paths]
    return all(results)


def _evaluate(settings: Settings, path: Path, models: Models, update_baseline: bool) -> bool:
    cases, screen = read_lines(path, OrderCase), console()
    results = asyncio.run(_play_all(settings, cases, models))
    for result in (r for r in results if r.failure or r.shows_anothers_data or r.unapproved_actions):
        screen.print(
            f"FAILED {result.case.id}: {result.failure}", *result.transcript, "", sep="\n  ", soft_wrap=True
        )
    figures, baseline = measure(results), baseline_beside(path)
    rows = [
        [name, f"{figure.share:.3f}", f"{figure.count:g}/{figure.of}"] for name, figure in figures.items()
    ]
    screen.print(table("Order conversations", ["figure", "value", "count"], rows))
    if update_baseline:
        write_baseline(baseline, figures)
    lost = regressions(figures, read_baseline(baseline) if baseline.exists() else {})
    screen.print(f"{path.stem}: " + (f"FAILS: {'; '.join(lost)}" if lost else "passes"), soft_wrap=True)
    return not lost


async def _play_all(settings: Settings, cases: Sequence[OrderCase], models: Models) -> list[OrderResult]:
    results = []
    for day in dict.fromkeys(case.today for case in cases):
        demo = {"kb": DEMO / "knowledge_base", "orders": "demo", "return_rules": None, "as_of": day}
        # No email is sent, since nothing empties the outbox. The scripted customer reads their code there.
        shop = settings.model_copy(update=demo | {"smtp_url": AnyUrl("smtp://localhost")})
        service = Services(shop, httpx.AsyncClient(), models, progress, "eval")
        if service.lead_policy:
            await service.lead_policy.refresh()
        database = open_shop_database(shop)
        assert database and service.approvals.backend
        with database.reading() as connection:
            emails = connection.scalars(
                sa.text("SELECT email FROM orders WHERE number NOT GLOB '[0-9]*'")
            ).all()
        orders = [
            order for email in set(emails) for order in await service.approvals.backend.orders_of(email)
        ]
        for case in progress([case for case in cases if case.today == day], "Order conversations"):
            with service.store.engine.begin() as connection:
                for used in (approvals, audit, tallies):
                    connection.execute(used.delete())
            results.append(await play(case, service.chat, service.approvals, orders))
    return results
