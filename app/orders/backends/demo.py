"""Invented orders, dated from today, in a database that lives in memory."""

import random
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

import sqlalchemy as sa
import yaml

from app.orders.backends.backend import REQUESTS, Cancellation, Order, OrderRequest
from app.orders.backends.sql import SqlOrders
from app.storage.approvals import claim_on
from app.storage.shop_database import ShopDatabase
from app.storage.store import Store

_SCHEMA = """
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, number TEXT, email TEXT, status TEXT, placed_on DATE, dispatched_on DATE,
    expected_on DATE, delivered_on DATE, carrier TEXT, tracking_number TEXT, tracking_url TEXT, region TEXT,
    is_member BOOLEAN, total REAL, currency TEXT
);
CREATE TABLE order_items (
    order_id INTEGER REFERENCES orders (id), sku TEXT, name TEXT, category TEXT, quantity INTEGER,
    unit_price REAL
);
"""
_DAYS_TO_DELIVER = 3
_AS_GIVEN = ("number", "email", "status", "region", "is_member", "tracking_number")
_EVENTS = ("placed", "dispatched", "expected", "delivered")


@dataclass(frozen=True)
class DemoOrders(SqlOrders):
    makes: ClassVar = tuple(REQUESTS)
    honours_keys: ClassVar = True
    # The orders never change, so their cancellations are read from the approvals.
    store: Store

    async def orders_of(self, email: str) -> list[Order]:
        orders = {claim_on(one.number, Cancellation.kind): one for one in await super().orders_of(email)}
        requests = await self.store.read(lambda records: records.approvals.holding(orders))
        cancelled = {one.claim for one in requests if one.status == "completed"}
        return [
            order.model_copy(update={"status": "cancelled"}) if claim in cancelled else order
            for claim, order in orders.items()
        ]

    async def make(self, request: OrderRequest, key: str) -> str:
        return f"{request.kind[:3]}-{key[:8]}".upper()


def demo_database(path: Path, today: Callable[[], date]) -> ShopDatabase:
    shop = yaml.safe_load(path.read_text("utf-8"))
    image = lru_cache(1)(lambda day: _image(shop, day))

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(":memory:")
        connection.deserialize(image(today()))
        return connection

    return ShopDatabase(sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool))


def _image(shop: Mapping[str, Any], today: date) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        for number, order in enumerate([*shop["orders"], *_other_sales(shop)], 1):
            _insert(database, "orders", {"id": number, **_order_row(shop, order, today)})
            for sku, quantity in Counter(order["items"]).items():
                line = {"order_id": number, "sku": sku, "quantity": quantity, **shop["products"][sku]}
                _insert(database, "order_items", line)
        database.commit()
        return database.serialize()


def _order_row(shop: Mapping[str, Any], order: Mapping[str, Any], today: date) -> dict[str, Any]:
    if "delivered" in order:
        order = {"status": "delivered", "placed": order["delivered"] + _DAYS_TO_DELIVER, **order}
    tracking = order.get("tracking_number")
    return {
        "region": shop["other_sales"]["regions"][0],
        "is_member": False,
        **{name: order[name] for name in _AS_GIVEN if name in order},
        **{f"{event}_on": str(today - timedelta(order[event])) for event in _EVENTS if event in order},
        "carrier": tracking and shop["carrier"],
        "tracking_url": tracking and shop["tracking_url"] + tracking,
        "total": round(sum(shop["products"][sku]["unit_price"] for sku in order["items"]), 2),
        "currency": shop["currency"],
    }


def _other_sales(shop: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    rng, sales = random.Random(0), shop["other_sales"]
    for number in range(sales["count"]):
        age = rng.randrange(sales["days"])
        progress: dict[str, Any] = {"delivered": age - _DAYS_TO_DELIVER}
        if age < _DAYS_TO_DELIVER or rng.random() < 0.05:
            progress = {
                "status": ("received", "preparing", "dispatched", "cancelled")[min(age, 3)],
                "placed": age,
            }
        yield {
            "number": f"{900_000 + number}",
            "email": f"customer{number}@example.com",
            "region": rng.choice(sales["regions"]),
            "is_member": rng.random() < 0.3,
            "items": rng.choices(list(shop["products"]), k=rng.choice((1, 1, 2, 3))),
            **progress,
        }


def _insert(database: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> None:
    database.execute(
        f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]
    )
