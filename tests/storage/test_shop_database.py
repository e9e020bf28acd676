import anyio
import pytest
import sqlalchemy as sa

from app.insights.analyst import run_query
from app.insights.sql_guard import check
from app.orders.backends.backend import BackendDown
from app.orders.backends.sql import SqlOrders
from app.storage.shop_database import ShopDatabase

SHOP = """
CREATE TABLE orders (id INTEGER, number INTEGER, email TEXT, status TEXT, placed_on TIMESTAMP);
CREATE TABLE order_items (order_id INTEGER, sku TEXT, name TEXT, quantity INTEGER);
INSERT INTO orders VALUES (1, 1001, 'Pat@example.com', 'Canceled', '2026-03-01 10:00:00');
INSERT INTO orders VALUES (2, 1002, 'kim@example.com', 'received', '2026-03-02 10:00:00');
INSERT INTO order_items VALUES (1, 'K1', 'Kettle', NULL), (2, 'M1', 'Mug', 2)
"""


@pytest.fixture
def shop(engine):
    with engine.begin() as connection:
        for statement in SHOP.split(";"):
            connection.exec_driver_sql(statement)
    database = ShopDatabase.open(engine.url.render_as_string(hide_password=False))
    yield database
    database.engine.dispose()


def test_orders_are_read_by_their_owners_address(shop, engine):
    (order,) = anyio.run(SqlOrders(shop).orders_of, "pat@example.com")
    assert (order.number, order.status, str(order.placed_on), order.items[0].quantity) == (
        "1001",
        "cancelled",
        "2026-03-01",
        1,
    )
    assert anyio.run(SqlOrders(shop).orders_of, "' OR 1=1 --") == []
    with engine.begin() as connection:
        connection.exec_driver_sql("DROP TABLE order_items")
    with pytest.raises(BackendDown, match="order_items"):
        anyio.run(SqlOrders(shop).orders_of, "pat@example.com")


def test_it_only_reads_and_a_query_sees_only_its_columns(shop, database_kind):
    with pytest.raises(sa.exc.DBAPIError, match=r"read.?only"), shop.reading() as connection:
        connection.exec_driver_sql("DELETE FROM orders")
    sql = "SELECT o.* FROM orders o WHERE status LIKE 'rec%'"
    checked = check(sql, {"orders": ["id", "status"]}, database_kind.removesuffix("ql"))
    assert run_query(shop, checked.runnable, checked.shown).rows == [[2, "received"]]
