"""Signs in to Shopify, waits out its throttle, and finds the errors that it sends under HTTP 200."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
from pydantic import BaseModel, TypeAdapter

from app.orders.backends.backend import BackendDown, InDoubt, Refused
from app.orders.backends.transport import call, read

Data = dict[str, Any]

VERSION = "2026-10"
OPERATIONS = {
    match[1]: match[0]
    for match in re.finditer(
        r"(?ms)^(?:query|mutation) (\w+).*?^}",
        Path(__file__).with_name("operations.graphql").read_text("utf-8"),
    )
}
_TRIES, _LONGEST_WAIT, _TOKEN_SLACK_SECONDS = 3, 4, 300
# With these, a mutation has not run.
_TURNED_AWAY = {"THROTTLED", "ACCESS_DENIED", "MAX_COST_EXCEEDED"}


class _Token(BaseModel):
    access_token: str
    expires_in: float = 3600


class _Answer(BaseModel):
    data: Data | None = None
    errors: list[Data] = []
    extensions: Data = {}

    @property
    def codes(self) -> set[str]:
        return {(error.get("extensions") or {}).get("code", "an error") for error in self.errors}

    @property
    def seconds_to_wait(self) -> float:
        cost = self.extensions.get("cost", {})
        bucket = cost.get("throttleStatus", {})
        short = cost.get("requestedQueryCost", 50) - bucket.get("currentlyAvailable", 0)
        return float(max(short, 0) / (bucket.get("restoreRate") or 50))


@dataclass
class ShopifyClient:
    http: httpx.AsyncClient
    url: str
    # An access token; or, with a secret, the app's client id.
    key: str = field(repr=False)
    secret: str | None = field(repr=False)
    _token: tuple[str, float] = field(default=("", 0), repr=False)

    async def run(self, operation: str, **variables: object) -> Data:
        changes = OPERATIONS[operation].startswith("mutation")
        for tries_left in reversed(range(_TRIES)):
            response = await call(
                self.http,
                "POST",
                f"{self.url.rstrip('/')}/admin/api/{VERSION}/graphql.json",
                changes=changes,
                json={"query": OPERATIONS[operation], "variables": variables},
                headers={"X-Shopify-Access-Token": await self._access_token()},
            )
            if response.status_code == 401 and self.secret and tries_left:
                self._token, seconds = ("", 0), 0.0
            elif response.status_code == 429:
                asked = response.headers.get("retry-after", "")
                seconds = float(asked) if re.fullmatch(r"\d+(\.\d+)?", asked) else 1
            elif "THROTTLED" in (answer := read(response, TypeAdapter(_Answer), changes=changes)).codes:
                seconds = answer.seconds_to_wait
            else:
                return _data(answer, operation, changes)
            if seconds > _LONGEST_WAIT:
                break
            await asyncio.sleep(seconds if tries_left else 0)
        raise BackendDown("Shopify is throttling the app")

    async def _access_token(self) -> str:
        if self.secret and self._token[1] < time.monotonic():
            form = {"grant_type": "client_credentials", "client_id": self.key, "client_secret": self.secret}
            response = await call(
                self.http, "POST", f"{self.url.rstrip('/')}/admin/oauth/access_token", data=form
            )
            if response.status_code in (400, 401, 403):
                raise BackendDown("Shopify refused the app's client id and secret")
            token = read(response, TypeAdapter(_Token))
            self._token = token.access_token, time.monotonic() + token.expires_in - _TOKEN_SLACK_SECONDS
        return self._token[0] if self.secret else self.key


def _data(answer: _Answer, operation: str, changes: bool) -> Data:
    if answer.errors or answer.data is None:
        # Its own messages may quote the query, and with it a customer's address.
        failure = InDoubt if changes and not (answer.codes and answer.codes <= _TURNED_AWAY) else BackendDown
        raise failure(f"Shopify answered {', '.join(sorted(answer.codes)) or 'nothing'} to {operation}")
    if changes and (errors := (answer.data.get("result") or {}).get("errors")):
        raise Refused(f"Shopify refused it ({'; '.join(error['message'] for error in errors)[:300]})")
    return answer.data


@contextmanager
def as_documented(failure: type[BackendDown] = BackendDown) -> Iterator[None]:
    """Around reading an answer."""
    try:
        yield
    except (LookupError, TypeError, ValueError, ArithmeticError):
        raise failure("Shopify's answer does not have the documented shape") from None
