from concurrent.futures import ThreadPoolExecutor

import anyio
import psycopg
import pytest
import sqlalchemy as sa

from app.insights.analyst import run_query
from app.insights.sql_guard import check
from app.orders.backends.sql import SqlOrders
from app.storage.shop_database import MAX_SECONDS, ShopDatabase
from tests.helpers import chat, staff, transcript
from tests.postgres import free_port
from tests.servers import running
from tests.storage.test_shop_database import SHOP


@pytest.fixture(scope="module")
def mariadb():
    port = free_port()
    options = ["--no-defaults", "--datadir={folder}", "--socket={folder}/socket", "--skip-grant-tables"]
    with running("mariadbd", port, [*options, "--bind-address=127.0.0.1", f"--port={port}"]):
        engine = sa.create_engine(f"mysql+pymysql://root@127.0.0.1:{port}", poolclass=sa.NullPool)
        with engine.begin() as connection:
            for statement in f"CREATE DATABASE shop; USE shop; {SHOP}".split(";"):
                connection.exec_driver_sql(statement)
        yield f"pymysql://root@127.0.0.1:{port}/shop"


@pytest.mark.parametrize("scheme", ["mysql", "mariadb"])
def test_mariadb_is_read_and_only_read(mariadb, scheme):
    shop = ShopDatabase.open(f"{scheme}+{mariadb}")
    assert [order.number for order in anyio.run(SqlOrders(shop).orders_of, "pat@example.com")] == ["1001"]
    checked = check("SELECT id FROM orders WHERE status LIKE 'rec%'", {"orders": ["id", "status"]}, "mysql")
    assert run_query(shop, checked.runnable, checked.shown).rows == [[2]]
    with pytest.raises(sa.exc.DBAPIError, match="READ ONLY"), shop.reading() as connection:
        assert connection.exec_driver_sql("SELECT @@max_statement_time").scalar() == MAX_SECONDS
        connection.exec_driver_sql("DELETE FROM orders")
    shop.engine.dispose()


@pytest.fixture
def pooled(postgres):
    """PgBouncer in transaction mode, whose clients take turns on two connections."""
    direct, port = sa.make_url(postgres.new_database()), free_port()
    settings = f"""[databases]
* = host=127.0.0.1 port={direct.port} user=tests
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""
    with running("pgbouncer", port, ["pooler.ini"], {"pooler.ini": settings}):
        yield str(direct.set(port=port))


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_it_runs_through_pgbouncer_and_leaves_no_setting_behind(serve, pooled):
    with psycopg.connect(pooled) as connection:
        connection.execute(SHOP)
    with serve(
        database_url=pooled, orders="sql", orders_database_url=pooled, rate_limit="1000/minute"
    ) as client:
        with ThreadPoolExecutor(4) as pool:
            replies = list(
                pool.map(lambda _: chat(client, "Where is my order 1001? pat@example.com"), range(16))
            )
        assert {transcript(client, reply)["messages"][1]["outcome"] for reply in replies} == {"answered"}
        assert staff(client, "reports/summary")["conversations"] == 16
    with psycopg.connect(pooled, autocommit=True) as connection:
        assert [connection.execute("SHOW lock_timeout").fetchone() for _ in range(2)] == [("0",)] * 2
