from datetime import date

import pytest
import sqlalchemy as sa

from app.errors import SetupError
from app.insights.analyst import run_query
from app.insights.columns import allowed_columns
from app.insights.sql_guard import Refused, check
from app.settings import Settings
from app.storage import shop_database
from app.wiring.orders import open_shop_database
from tests.fakes import Model
from tests.helpers import staff

SETTINGS = Settings.model_construct(orders="demo", as_of=date(2026, 6, 15))
COLUMNS = allowed_columns(SETTINGS.data_columns)
WATCHES = (
    "SELECT SUM(quantity) FROM order_items JOIN orders o ON o.id = order_id WHERE sku = 'WCH-E' AND o.id < 16"
)


def run(sql):
    checked = check(sql, COLUMNS, "sqlite")
    return run_query(open_shop_database(SETTINGS), checked.runnable, checked.shown)


@pytest.mark.parametrize("dialect", ["sqlite", "postgres"])
@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM orders",
        "SELECT 1; DROP TABLE orders",
        "PRAGMA table_info(orders)",
        "ATTACH 'x.db' AS x",
        "SELECT * INTO copy FROM orders",
        "SELECT id FROM orders FOR UPDATE",
        "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone",
        "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n",
        "WITH orders AS (SELECT * FROM orders) SELECT * FROM orders",
        "SELECT email FROM orders",
        "SELECT id FROM orders WHERE email LIKE 'a%'",
        "SELECT id FROM orders UNION SELECT name FROM sqlite_master",
        "SELECT id FROM main.orders",
        "SELECT * FROM pragma_table_info('orders')",
        "SELECT 1 WHERE 'a' IN customers",
        "SELECT load_extension('x')",
        "SELECT pg_read_file('x')",
        "SELECT (" * 500 + "1" + ")" * 500,
        'SELECT CAST(1 AS "x), (SELECT email FROM orders), CAST(1 AS x")',
        'SELECT EXTRACT("year FROM now()), (SELECT email FROM orders), EXTRACT(year" FROM now())',
        "Sorry, I cannot.",
    ],
)
def test_only_a_plain_select_of_allowed_columns_passes(sql, dialect):
    with pytest.raises(Refused):
        check(sql, COLUMNS, dialect)


def test_a_star_shows_only_allowed_columns_and_rows_are_limited():
    found = run("SELECT * FROM Orders -- all")
    assert (found.columns, len(found.rows), found.is_cut_short) == (COLUMNS["orders"], 200, True)


@pytest.mark.parametrize(
    "sql",
    [
        WATCHES,
        "SELECT strftime('%Y-%m', 'now', '-1 month') < strftime('%Y-%m', 'now'); -- last month",
        "WITH first AS (SELECT * FROM orders WHERE id = 1) "
        "SELECT COUNT(first.id) FROM first, order_items i WHERE i.order_id = id",
        "SELECT COUNT(*) AS n FROM orders WHERE id = 1 AND strftime('%Y', placed_on) = '2026' "
        "AND placed_on > date('2026-06-15', '-7 days')",
    ],
)
def test_ordinary_queries_run(sql):
    assert run(sql).rows == [[1]]


def test_the_connection_itself_only_reads_and_only_for_so_long(monkeypatch):
    with (
        pytest.raises(sa.exc.OperationalError, match="readonly"),
        open_shop_database(SETTINGS).reading() as connection,
    ):
        connection.exec_driver_sql("DELETE FROM orders")
    monkeypatch.setattr(shop_database, "MAX_SECONDS", 0)
    with pytest.raises(Refused, match="ran for over"):
        run("SELECT COUNT(*) FROM orders a, orders b, orders c, orders d")


def test_a_personal_column_cannot_be_allowed():
    with pytest.raises(SetupError, match="personal"):
        allowed_columns(["orders.id", "customers.name"])


def test_staff_get_the_sql_the_rows_and_a_checked_answer(serve):
    model = Model(
        "SELECT email FROM orders",
        f"```sql\n{WATCHES};\n```",
        "We sold 1 watch.",
        WATCHES,
        "We sold 9.",
        "DROP TABLE orders",
    )
    with serve(llm=model, orders="demo") as client:
        question = {"question": "How many watches did we sell?"}
        first, second = (staff(client, "data-questions", question) for _ in range(2))
        assert (first["rows"], first["answer"], second["answer"]) == ([[1]], "We sold 1 watch.", "1")
        assert first["sql"].startswith("SELECT SUM(quantity)")
        assert "exactly one SELECT" in staff(client, "data-questions", question, 422)["detail"]
    assert "@" not in str(model.bodies)


def test_without_a_model_it_says_what_is_needed(client):
    assert "NOVA_LLM_PROVIDER" in staff(client, "data-questions", {"question": "Sales?"}, 409)["detail"]
