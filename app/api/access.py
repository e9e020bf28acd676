"""Who is calling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Header, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.auth.clients import RateLimit
from app.auth.staff import Authenticator, StaffMember
from app.domain.profile import ShopProfile
from app.storage.keys import StaffRole

_bearer = HTTPBearer(
    auto_error=False,
    scheme_name="Staff key",
    description="Your own key, NOVA_STAFF_KEY, or the key in the data folder's staff.key.",
)


_NAME = Header(
    max_length=1000, description="With the shared key: your name, percent-encoded, for the record."
)


def _member(request: Request, staff_name: Annotated[str, _NAME] = "") -> StaffMember:
    authenticator: Authenticator = request.state.authenticator
    return authenticator.acting_as(request.state.member, unquote(staff_name))


Staff = Annotated[StaffMember, Depends(_member)]


@dataclass(frozen=True)
class Needs:
    """The roles that some routes need, to read and to change anything."""

    reading: StaffRole
    changing: StaffRole

    async def __call__(self, request: Request) -> None:
        request.state.member.require(self.reading if request.method == "GET" else self.changing)


@dataclass(frozen=True)
class Access:
    authenticator: Authenticator
    rate_limit: RateLimit
    profile: Callable[[], ShopProfile]

    async def admit(self, request: Request) -> None:
        """Staff are not limited. Anyone guessing at a key is."""
        credentials = await _bearer(request)
        request.state.authenticator = self.authenticator
        request.state.member = (
            await self.authenticator.holder(credentials.credentials) if credentials else None
        )
        if not request.state.member:
            await self.rate_limit.count(request)

    async def require_staff(
        self, request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
    ) -> None:
        if not request.state.member:
            advice = "Send the staff key as Authorization: Bearer <key>."
            cause = "The staff key is wrong." if credentials else advice
            raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    async def require_rollout(self, request: Request) -> None:
        if self.profile().mode == "staff":
            await self.require_staff(request, await _bearer(request))
