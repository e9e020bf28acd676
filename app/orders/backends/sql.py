"""Orders read from two tables or views in the shop's own database."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from anyio import to_thread
from pydantic import ValidationError

from app.orders.backends.backend import BackendDown, Order, OrderBackend
from app.storage.database import cause_of
from app.storage.shop_database import ShopDatabase

_MAX_ORDERS = 200
_ORDERS = sa.table("orders", sa.column("email"), sa.column("placed_on"))
_ITEMS = sa.table("order_items", sa.column("order_id"))


@dataclass(frozen=True)
class SqlOrders(OrderBackend):
    database: ShopDatabase

    async def orders_of(self, email: str) -> list[Order]:
        try:
            return await to_thread.run_sync(self._read, email)
        except sa.exc.SQLAlchemyError as error:
            cause = cause_of(error).replace(email, "…")
            raise BackendDown(f"its database failed ({cause})") from None
        except ValidationError as error:
            raise BackendDown.of(error) from None

    def _read(self, email: str) -> list[Order]:
        everything = sa.select(sa.text("*"))
        own = everything.select_from(_ORDERS).where(sa.func.lower(_ORDERS.c.email) == email.lower())
        with self.database.reading() as connection:
            orders = _rows(connection, own.order_by(_ORDERS.c.placed_on.desc()).limit(_MAX_ORDERS))
            ids = [order.get("id") for order in orders]
            items = defaultdict(list)
            for item in _rows(connection, everything.select_from(_ITEMS).where(_ITEMS.c.order_id.in_(ids))):
                items[item["order_id"]].append(item)
        return [Order.model_validate({**order, "items": items[order.get("id")]}) for order in orders]


def _rows(connection: sa.Connection, query: sa.Select[Any]) -> list[dict[str, Any]]:
    return [
        {name.lower(): value for name, value in row.items()} for row in connection.execute(query).mappings()
    ]
