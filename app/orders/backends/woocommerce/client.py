"""Calls WooCommerce with its key and secret."""

from dataclasses import dataclass, field
from html import unescape
from typing import Annotated, Any, TypeVar

import httpx
from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter

from app.orders.backends.backend import Refused
from app.orders.backends.transport import call, read

Shape = TypeVar("Shape")
# WordPress stores "&" as "&amp;".
Text = Annotated[str, AfterValidator(unescape)]
PER_PAGE = 100


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


@dataclass
class WooClient:
    http: httpx.AsyncClient
    url: str
    key: str = field(repr=False)
    secret: str = field(repr=False)
    # Some hosts drop the Authorization header.
    _signs_in_the_query: bool = False

    async def get(self, path: str, shape: type[Shape], **query: Any) -> Shape:
        return read(await self.request("GET", path, query), TypeAdapter(shape))

    async def change(self, method: str, path: str, body: object, shape: type[Shape]) -> Shape:
        response = await self.request(method, path, {}, body)
        if response.status_code in (400, 404):
            raise Refused(f"WooCommerce answered HTTP {response.status_code}")
        return read(response, TypeAdapter(shape), changes=True)

    async def request(
        self, method: str, path: str, query: dict[str, Any], body: object = None
    ) -> httpx.Response:
        async def send(in_the_query: bool) -> httpx.Response:
            credentials = {"consumer_key": self.key, "consumer_secret": self.secret} if in_the_query else {}
            return await call(
                self.http,
                method,
                f"{self.url.rstrip('/')}/wp-json/wc/v3/{path}",
                changes=method != "GET",
                params=query | credentials,
                json=body,
                auth=None if in_the_query else (self.key, self.secret),
            )

        response = await send(self._signs_in_the_query)
        # That is what it tells a visitor who has shown no key at all.
        if response.status_code == 401 and "cannot_view" in response.text and not self._signs_in_the_query:
            response = await send(True)
            self._signs_in_the_query = response.is_success
        return response
