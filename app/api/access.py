"""Who is calling."""

import secrets
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import unquote

from anyio import to_thread
from fastapi import Depends, Header, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.api.rate_limit import RateLimit
from app.desk.staff import SHARED, Member, acting_as
from app.storage.store import Store

_bearer = HTTPBearer(
    auto_error=False,
    scheme_name="Staff key",
    description="Your own key, NOVA_STAFF_KEY, or the key in the data folder's staff.key.",
)


def _member(
    request: Request,
    staff_name: Annotated[
        str,
        Header(
            max_length=1000, description="With the shared key: your name, percent-encoded, for the record."
        ),
    ] = "",
) -> Member:
    return acting_as(request.state.store, request.state.member, unquote(staff_name))


Staff = Annotated[Member, Depends(_member)]


@dataclass(frozen=True)
class Access:
    store: Store
    shared_key: str | None = field(repr=False)
    # The one that replicas generate and keep in the database stops working once a key is set.
    accepts_generated_key: bool
    rate_limit: RateLimit

    async def admit(self, request: Request) -> None:
        """Staff are not limited. Anyone guessing at a key is."""
        credentials = await _bearer(request)
        request.state.store = self.store
        request.state.member = await self._holder(credentials.credentials) if credentials else None
        if not request.state.member:
            await self.rate_limit.count(request)

    async def require_staff(
        self, request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
    ) -> None:
        if not request.state.member:
            cause = (
                "The staff key is wrong."
                if credentials
                else "Send the staff key as Authorization: Bearer <key>."
            )
            raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    async def _holder(self, key: str) -> Member | None:
        if self.shared_key and secrets.compare_digest(key.encode(), self.shared_key.encode()):
            return Member()
        name = await to_thread.run_sync(self._name_for, key)
        if name == SHARED:
            return Member() if self.accepts_generated_key else None
        return Member(name, has_own_key=True) if name else None

    def _name_for(self, key: str) -> str | None:
        """Asked every time, so that a revoked key stops working at once."""
        with self.store.reading() as records:
            return records.keys.holder(key)
