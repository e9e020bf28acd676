"""nova-assistant eval-data"""

import asyncio
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import httpx
from pydantic import BaseModel

from app.errors import Invalid, SetupError, Unavailable
from app.evaluation.cases import read_lines
from app.insights.analyst import QueryResult, SqlAnalyst, run_query
from app.insights.columns import allowed_columns
from app.settings import DEMO, Settings
from app.terminal import console, note
from app.wiring.llm import build_llm_client
from app.wiring.orders import open_shop_database

_DATA_CASES = DEMO / "evals" / "novamarket" / "data-questions.ndjson"


class DataCase(BaseModel):
    question: str
    sql: str
    today: date


def evaluate_data_questions(settings: Settings, path: Path | None) -> None:
    if settings.llm_provider == "none":
        raise SetupError("Questions about data need a language model; set NOVA_LLM_PROVIDER.")
    cases = read_lines(path or _DATA_CASES, DataCase)
    note(f"Asking {len(cases)} questions.")
    right = asyncio.run(_ask_all(settings if path else settings.model_copy(update={"orders": "demo"}), cases))
    console().print(f"{right} of {len(cases)} gave the right rows.")


async def _ask_all(settings: Settings, cases: Sequence[DataCase]) -> int:
    llm, right = build_llm_client(settings, httpx.AsyncClient()), 0
    for case in cases:
        shop = settings.model_copy(update={"as_of": case.today})
        if not (database := open_shop_database(shop)):
            raise SetupError("Set NOVA_ORDERS_DATABASE_URL, or NOVA_ORDERS=demo.")
        analyst = SqlAnalyst(llm, database, allowed_columns(shop.data_columns), shop.today)
        try:
            found = await analyst.find(case.question, llm.start_turn())
            is_right, sql = _holds(found, run_query(database, case.sql, case.sql)), found.sql
        except (Invalid, Unavailable) as error:
            is_right, sql = False, str(error)
        right += is_right
        console().print(f"{'right' if is_right else 'WRONG'}: {case.question}\n  {sql}", soft_wrap=True)
    return right


def _holds(found: QueryResult, expected: QueryResult) -> bool:
    """The same rows in any order, to two places. An extra column is allowed."""
    ours, theirs = (
        [{round(cell, 2) if isinstance(cell, float) else cell for cell in row} for row in one.rows]
        for one in (found, expected)
    )
    return len(ours) == len(theirs) and all(any(row <= other for other in ours) for row in theirs)
