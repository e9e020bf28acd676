"""Who may call, and how often."""

import math
import secrets
import time
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import limits
from fastapi import Depends, Header, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.errors import SetupError
from app.language.words import tidy

_bearer = HTTPBearer(
    auto_error=False,
    scheme_name="Staff key",
    description="NOVA_STAFF_KEY, or the key in the data folder's staff.key.",
)


async def _actor(
    staff_name: Annotated[
        str, Header(max_length=500, description="Your name, percent-encoded, for the record.")
    ] = "",
) -> str:
    return tidy(unquote(staff_name).replace("\0", ""))[:80] or "Staff"


Actor = Annotated[str, Depends(_actor)]


def client_of(request: Request) -> str:
    """One IPv6 customer has a whole network of addresses."""
    host = request.client.host if request.client else "unknown"
    with suppress(ValueError):
        address = IPv6Address(host)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


def stored_staff_key(data: Path) -> tuple[str, bool]:
    """The key kept in the data folder, and whether it has just been made."""
    path = data / "staff.key"
    try:
        if path.exists() and (key := path.read_text("utf-8-sig").strip()):
            return key, False
        key = secrets.token_urlsafe(32)
        path.touch(mode=0o600)
        path.write_text(f"{key}\n")
    except (OSError, UnicodeDecodeError) as error:
        raise SetupError(f"The staff key file {path} cannot be used: {error}") from None
    return key, True


class Access:
    def __init__(self, staff_key: str, rate_limit: str) -> None:
        self._staff_key = staff_key.encode()
        self._rate = None if rate_limit == "off" else limits.parse(rate_limit)
        self._limiter = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())

    async def limit_rate(self, request: Request) -> None:
        """Staff are not limited. Anyone guessing at the key is."""
        if self._rate is None or self._is_staff(await _bearer(request)):
            return
        client = client_of(request)
        if not self._limiter.hit(self._rate, client):
            wait = max(
                1, math.ceil(self._limiter.get_window_stats(self._rate, client).reset_time - time.time())
            )
            raise HTTPException(
                429, f"The limit is {self._rate}. Try again in {wait} s.", {"Retry-After": str(wait)}
            )

    async def require_staff(
        self, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
    ) -> None:
        if not self._is_staff(credentials):
            cause = (
                "The staff key is wrong."
                if credentials
                else "Send the staff key as Authorization: Bearer <key>."
            )
            raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    def _is_staff(self, credentials: HTTPAuthorizationCredentials | None) -> bool:
        return credentials is not None and secrets.compare_digest(
            credentials.credentials.encode(), self._staff_key
        )
