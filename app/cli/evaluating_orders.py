"""nova-assistant eval-orders and eval-data"""

import asyncio
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import httpx
import sqlalchemy as sa
from pydantic import BaseModel

from app.cli.judging import Uncapped
from app.cli.terminal import console, note, progress
from app.errors import Invalid, SetupError, Unavailable
from app.evaluation.cases import read_lines
from app.evaluation.figures import baseline_beside, read_baseline, regressions, write_baseline
from app.evaluation.order_conversations import OrderCase, OrderResult, measure, play
from app.inference.models import Models
from app.insights.analyst import Analyst, Finding, run_query
from app.insights.columns import allowed_columns
from app.main import build_caller, build_service, load_models, open_shop_database
from app.settings import DEMO, Settings
from app.storage.tables import approvals, audit, tallies
from app.tabulation import table

ORDER_CASES = DEMO / "evals" / "novamarket" / "orders.ndjson"
_DATA_CASES = DEMO / "evals" / "novamarket" / "data-questions.ndjson"


class DataCase(BaseModel):
    question: str
    sql: str
    today: date


def evaluate_orders(settings: Settings, path: Path, update_baseline: bool) -> bool:
    """Whether the cases hold their baseline."""
    cases, screen = read_lines(path, OrderCase), console()
    results = asyncio.run(_play_all(settings, cases, load_models(settings)))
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
        demo = {
            "kb": DEMO / "knowledge_base",
            "orders": "demo",
            "return_rules": None,
            "as_of": day,
            "mode": "auto",
        }
        shop = settings.model_copy(update=demo)
        service, database = (
            build_service(shop, httpx.AsyncClient(), models, progress, "eval"),
            open_shop_database(shop),
        )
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
            results.append(await play(case, service.dialogue, service.approvals, orders))
    return results


def evaluate_data_questions(settings: Settings, path: Path | None) -> None:
    if settings.llm_provider == "none":
        raise SetupError("Questions about data need a language model; set NOVA_LLM_PROVIDER.")
    cases = read_lines(path or _DATA_CASES, DataCase)
    note(f"Asking {len(cases)} questions.")
    right = asyncio.run(_ask_all(settings if path else settings.model_copy(update={"orders": "demo"}), cases))
    console().print(f"{right} of {len(cases)} gave the right rows.")


async def _ask_all(settings: Settings, cases: Sequence[DataCase]) -> int:
    caller, right = build_caller(settings, httpx.AsyncClient(), Uncapped()), 0
    for case in cases:
        shop = settings.model_copy(update={"as_of": case.today})
        if not (database := open_shop_database(shop)):
            raise SetupError("Set NOVA_ORDERS_DATABASE_URL, or NOVA_ORDERS=demo.")
        analyst = Analyst(caller, database, allowed_columns(shop.data_columns), shop.today)
        try:
            found = await analyst.find(case.question, caller.start_turn())
            is_right, sql = _holds(found, run_query(database, case.sql, case.sql)), found.sql
        except (Invalid, Unavailable) as error:
            is_right, sql = False, str(error)
        right += is_right
        console().print(f"{'right' if is_right else 'WRONG'}: {case.question}\n  {sql}", soft_wrap=True)
    return right


def _holds(found: Finding, expected: Finding) -> bool:
    """The same rows in any order, to two places. An extra column is allowed."""
    ours, theirs = (
        [{round(cell, 2) if isinstance(cell, float) else cell for cell in row} for row in one.rows]
        for one in (found, expected)
    )
    return len(ours) == len(theirs) and all(any(row <= other for other in ours) for row in theirs)
