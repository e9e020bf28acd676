"""A shop's own order API, as docs/orders.md describes it."""

import asyncio
from dataclasses import dataclass, field
from typing import TypeVar

import httpx
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.http_body import read_at_most
from app.orders.backends.backend import BackendDown, Order, ReturnRefused, ReturnRequest

TIMEOUT_SECONDS = 10
MAX_BYTES = 10_000_000
_REFUSALS = (400, 422)

Body = TypeVar("Body", bound=BaseModel)


class _Found(BaseModel):
    orders: list[Order]


class _Created(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    reference: str = Field(min_length=1, max_length=200)


@dataclass(frozen=True)
class HttpOrders:
    http: httpx.AsyncClient
    url: str
    api_key: str | None = field(repr=False)

    async def orders_of(self, email: str) -> list[Order]:
        # In the body, because addresses end up in access logs.
        return _read(await self._post("orders/search", {"email": email}, {}), _Found).orders

    async def create_return(self, request: ReturnRequest, key: str) -> str:
        response = await self._post("returns", request.model_dump(), {"Idempotency-Key": key})
        if response.status_code in _REFUSALS:
            raise ReturnRefused(f"the order system answered HTTP {response.status_code}")
        return _read(response, _Created).reference

    async def _post(self, path: str, body: object, headers: dict[str, str]) -> httpx.Response:
        headers |= {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                url = f"{self.url.rstrip('/')}/{path}"
                async with self.http.stream(
                    "POST", url, json=body, headers=headers, timeout=None
                ) as response:
                    content = await read_at_most(response, MAX_BYTES + 1) if response.is_success else b""
        except (httpx.HTTPError, TimeoutError) as error:
            raise BackendDown(f"the request failed ({type(error).__name__})") from None
        if len(content) > MAX_BYTES:
            raise BackendDown(f"its answer is over {MAX_BYTES // 1_000_000} MB")
        return httpx.Response(response.status_code, content=content)


def _read(response: httpx.Response, shape: type[Body]) -> Body:
    if not response.is_success:
        raise BackendDown(f"it answered HTTP {response.status_code}")
    try:
        return shape.model_validate_json(response.content)
    except ValidationError as error:
        raise BackendDown.of(error) from None
