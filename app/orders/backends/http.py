"""A shop's own order API, as docs/order-systems.md describes it."""

from dataclasses import dataclass, field
from typing import ClassVar

import httpx
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from app.orders.backends.backend import Order, OrderBackend, OrderRequest, Refused
from app.orders.backends.transport import call, read

_REFUSALS = (400, 422)


class _Found(BaseModel):
    orders: list[Order]


class _Created(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    reference: str = Field(min_length=1, max_length=200)


@dataclass(frozen=True)
class HttpOrders(OrderBackend):
    makes: ClassVar = ("return",)
    honours_keys: ClassVar = True
    http: httpx.AsyncClient
    url: str
    api_key: str | None = field(repr=False)

    async def orders_of(self, email: str) -> list[Order]:
        # In the body, because addresses end up in access logs.
        return read(await self._post("orders/search", {"email": email}), TypeAdapter(_Found)).orders

    async def make(self, request: OrderRequest, key: str) -> str:
        response = await self._post("returns", request.model_dump(), key)
        if response.status_code in _REFUSALS:
            raise Refused(f"the order system answered HTTP {response.status_code}")
        return read(response, TypeAdapter(_Created), changes=True).reference

    async def _post(self, path: str, body: object, key: str | None = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        headers |= {"Idempotency-Key": key} if key else {}
        url = f"{self.url.rstrip('/')}/{path}"
        return await call(self.http, "POST", url, changes=bool(key), json=body, headers=headers)
