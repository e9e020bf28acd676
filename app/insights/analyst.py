"""Staff's questions about the shop's data. A language model writes the SQL; code checks and runs it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from anyio import to_thread
from pydantic import BaseModel, Field

from app.errors import Conflict, Invalid, Unavailable
from app.insights.columns import Columns
from app.insights.sql_guard import Refused, check
from app.llm.calls import LLMClient, TurnUsage
from app.llm.client import ModelFailure
from app.llm.reading import without_reasoning
from app.llm.template import Template
from app.storage.database import cause_of
from app.storage.shop_database import MAX_SECONDS, ShopDatabase

MAX_ROWS = 200
_ATTEMPTS = 2
_ROWS_WORDED = 10
_PROMPTS = Path(__file__).with_name("prompts")
_DIALECTS = {"postgresql": "postgres", "mariadb": "mysql"}
_FEW_VALUES, _ROWS_SAMPLED = 20, 2000

Cell = str | int | float | bool | None


class QueryResult(BaseModel):
    sql: str
    columns: list[str]
    rows: list[list[Cell]]
    is_cut_short: bool = Field(description=f"There were over {MAX_ROWS} rows.")
    answer: str = ""


@dataclass(frozen=True)
class SqlAnalyst:
    llm: LLMClient | None
    database: ShopDatabase | None
    allowed: Columns
    today: Callable[[], date]

    async def ask(self, question: str) -> QueryResult:
        if not (self.llm and self.database):
            raise Conflict(
                "Questions about data need NOVA_LLM_PROVIDER, and NOVA_ORDERS_DATABASE_URL or the demo."
            )
        spent = self.llm.start_turn()
        finding = await self.find(question, spent)
        plain = finding.model_copy(update={"answer": _plainly(finding)})
        if not 0 < len(finding.rows) <= _ROWS_WORDED:
            return plain
        with suppress(ModelFailure):
            rows = [", ".join(finding.columns), *(", ".join(map(str, row)) for row in finding.rows)]
            prompt = Template(_PROMPTS / "word-finding.v1.jinja").render(question=question, rows=rows)
            sentence = without_reasoning(await self.llm.complete(prompt, spent))
            if _keeps_to(sentence, question, finding.rows):
                return finding.model_copy(update={"answer": sentence})
        return plain

    async def find(self, question: str, spent: TurnUsage) -> QueryResult:
        assert self.llm and self.database
        database, today, sql, fault = self.database, self.today(), "", ""
        dialect = _DIALECTS.get(database.engine.dialect.name, database.engine.dialect.name)
        columns, tables = await to_thread.run_sync(_described, database, self.allowed)
        for _ in range(_ATTEMPTS):
            prompt = Template(_PROMPTS / "write-sql.v1.jinja").render(
                dialect=dialect,
                tables=tables,
                has_order_tables={"orders", "order_items"} <= columns.keys(),
                today=today,
                days=timedelta,
                question=question,
                sql=sql,
                fault=fault,
            )
            try:
                sql = _sql_in(await self.llm.complete(prompt, spent))
                checked = check(sql, columns, dialect)
                return await to_thread.run_sync(run_query, database, checked.runnable, checked.shown)
            except Refused as refusal:
                fault = str(refusal)
            except ModelFailure as failure:
                raise Unavailable(f"The language model gave no query: {failure}.") from None
        raise Invalid(f"No query could be run for this question: {fault}. The model wrote: {sql[:500]}")


def run_query(database: ShopDatabase, sql: str, shown: str) -> QueryResult:
    try:
        with database.reading() as connection:
            result = connection.exec_driver_sql(
                sql, execution_options={"stream_results": True, "no_parameters": True}
            )
            names, rows = list(result.keys()), result.fetchmany(MAX_ROWS + 1)
            result.close()
    except sa.exc.DBAPIError as error:
        cause = cause_of(error)
        raise Refused(
            f"it ran for over {MAX_SECONDS} s" if re.search("interrupted|timeout", cause) else cause
        ) from None
    cells = [[_cell(value) for value in row] for row in rows[:MAX_ROWS]]
    return QueryResult(sql=shown, columns=names, rows=cells, is_cut_short=len(rows) > MAX_ROWS)


def _described(database: ShopDatabase, allowed: Columns) -> tuple[Columns, list[str]]:
    """The allowed columns that exist, and for the prompt their types and any few values that they take."""
    try:
        with database.reading() as connection:
            inspector = sa.inspect(connection)
            present = {
                table: [c for c in inspector.get_columns(table) if c["name"].lower() in names]
                for table, names in allowed.items()
                if inspector.has_table(table)
            }
            tables = []
            for table, found in present.items():
                lines = (
                    f"  {c['name']} {c['type']},{_values(connection, table, c['name'])}\n" for c in found
                )
                tables.append(f"CREATE TABLE {table} (\n{''.join(lines)});")
    except sa.exc.SQLAlchemyError as error:
        raise Unavailable(f"The shop's database cannot be read ({type(error).__name__}).") from None
    return {table: [c["name"] for c in found] for table, found in present.items()}, tables


def _values(connection: sa.Connection, table: str, column: str) -> str:
    sample: sa.Select[Any] = sa.select(sa.column(column)).select_from(sa.table(table)).limit(_ROWS_SAMPLED)
    values = sorted({value[:40] for value in connection.scalars(sample) if isinstance(value, str)})
    listed = ", ".join(map(repr, values[:_FEW_VALUES] if len(values) <= _FEW_VALUES else values[:2]))
    return f" -- {'one of' if len(values) <= _FEW_VALUES else 'such as'} {listed}" if values else ""


def _sql_in(reply: str) -> str:
    fenced = re.search(r"```(?:\w*\n)?(.*?)(?:```|\Z)", without_reasoning(reply), re.S)
    return (fenced[1] if fenced else without_reasoning(reply)).strip().removeprefix("SQL:").strip()


def _cell(value: object) -> Cell:
    if isinstance(value, Decimal | float):
        return round(float(value), 4) if Decimal(value).is_finite() else None
    return value if value is None or isinstance(value, int) else str(value)[:500]


def _plainly(finding: QueryResult) -> str:
    if len(finding.rows) != 1:
        return f"{'Over ' * finding.is_cut_short}{len(finding.rows) or 'No'} rows."
    return "; ".join("nothing" if cell is None else str(cell) for cell in finding.rows[0])


def _keeps_to(sentence: str, question: str, rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether it gives the first row, and no figure but the rows' and the question's."""

    def figures(text: object) -> set[float]:
        return {
            round(float(n), 2) for n in re.findall(r"\d+(?:\.\d+)?", re.sub(r",(?=\d{3})", "", str(text)))
        }

    names = [cell for cell in rows[0] if isinstance(cell, str)]
    is_whole = figures(rows[0]) <= figures(sentence) and all(
        name.lower() in sentence.lower() for name in names
    )
    return None not in rows[0] and is_whole and figures(sentence) <= figures(rows) | figures(question)
