"""OAuth access tokens, for a mailbox or a helpdesk."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx

from app.outbox.senders import TIMEOUT_SECONDS, Undelivered

_SPARE_SECONDS, _USUAL_SECONDS = 60, 1800
_CAUSES = ("invalid_client", "invalid_grant", "invalid_scope", "invalid_request", "unauthorized_client")


@dataclass
class AccessToken:
    http: httpx.AsyncClient
    url: str
    form: Mapping[str, str] = field(repr=False)
    _token: str = field(default="", repr=False)
    _good_until: float = 0.0

    async def __call__(self) -> str:
        if time.monotonic() < self._good_until:
            return self._token
        try:
            response = await self.http.post(self.url, data=self.form, timeout=TIMEOUT_SECONDS)
        except httpx.HTTPError as error:
            raise Undelivered(f"no token could be fetched ({type(error).__name__})") from None
        try:
            granted = response.raise_for_status().json()
            self._token, seconds = (
                str(granted["access_token"]),
                float(granted.get("expires_in") or _USUAL_SECONDS),
            )
        except (httpx.HTTPError, ValueError, KeyError, TypeError):
            cause = next((one for one in _CAUSES if one in response.text), f"HTTP {response.status_code}")
            raise Undelivered(f"no token was granted ({cause})", is_final=cause in _CAUSES) from None
        self._good_until = time.monotonic() + seconds - _SPARE_SECONDS
        return self._token

    def forget(self) -> None:
        self._good_until = 0.0
