"""Who is asking, and which orders they may see. Every tool gets its order from here."""

import re
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta

import jwt
from anyio import to_thread
from jwt.types import Options

from app.domain.message import Visitor
from app.domain.order_state import EmailedCode
from app.domain.values import digest, now
from app.orders.backends.backend import Order, OrderBackend
from app.storage.store import Store

MAX_TOKEN_SECONDS = 24 * 3600
ATTEMPT_WINDOW = timedelta(hours=1)
# Failures in one window.
PER_ORDER, PER_EMAIL, PER_CLIENT = 5, 10, 10
CODE_LIFETIME = timedelta(minutes=15)
# For one email address in one window.
CODES_SENT, CODES_TRIED = 4, 8
_CLOCK_SLACK_SECONDS = 60
# The secret is for this purpose alone, so whatever else a storefront's library puts in a token is let be.
_CHECKS: Options = {
    "require": ["exp", "email"],
    "verify_iat": False,
    "verify_aud": False,
    "verify_sub": False,
    "verify_jti": False,
}


class BadToken(Exception):
    pass


class NoMatch(Exception):
    """An unknown order and a wrong address are not told apart."""


class TooManyAttempts(Exception):
    pass


def email_in_token(token: str, secret: str | None) -> str | None:
    """None once it has expired, because the customer can still chat as a guest."""
    if not secret:
        raise BadToken("A customer token was sent, but NOVA_CUSTOMER_TOKEN_SECRET is not set.")
    try:
        claims = jwt.decode(token, secret, ["HS256"], options=_CHECKS, leeway=_CLOCK_SLACK_SECONDS)
    except jwt.ExpiredSignatureError:
        return None
    except jwt.InvalidTokenError as error:
        raise BadToken(f"The customer token is not valid: {error}.") from None
    if float(claims["exp"]) <= time.time():
        return None
    if float(claims["exp"]) > time.time() + MAX_TOKEN_SECONDS + _CLOCK_SLACK_SECONDS:
        raise BadToken("The customer token must expire within 24 hours.")
    if not (isinstance(claims["email"], str) and "@" in claims["email"] and claims["email"].isprintable()):
        raise BadToken("The customer token's email is not an address.")
    return claims["email"].strip().lower()


@dataclass(frozen=True)
class OrderAccess:
    backend: OrderBackend
    store: Store

    async def own_orders(self, visitor: Visitor) -> list[Order]:
        """Latest first. A guest has none."""
        return await self._orders_of(visitor.signed_in_as) if visitor.signed_in_as else []

    async def order(
        self, visitor: Visitor, number: str, email: str, is_proven: bool, *, may_be_a_card: bool = False
    ) -> Order:
        """A number and an address open that one order. `is_proven` only spares the count of attempts."""
        core = re.sub(r"\D", "", number) or number.upper()
        limits = {f"email {email}": PER_EMAIL}
        # Even the digest of a card's number gives it away.
        limits |= {} if may_be_a_card else {f"order {core}": PER_ORDER}
        limits |= {f"guesser {visitor.client}": PER_CLIENT} if visitor.client else {}
        # Counted first and given back on success, so that guesses sent together cannot outrun the limit.
        counted = {} if is_proven else limits
        await to_thread.run_sync(self._count, counted, 1)
        is_wrong = False
        try:
            found = [order for order in await self._orders_of(email) if order.is_numbered(number)]
            if is_wrong := len(found) != 1:
                raise NoMatch
            return found[0]
        finally:
            if not is_wrong:
                await to_thread.run_sync(self._count, counted, -1)

    async def new_code(self, email: str) -> tuple[str, EmailedCode]:
        await to_thread.run_sync(self._count, {f"code sent {email}": CODES_SENT}, 1)
        code = f"{secrets.randbelow(10**6):06}"
        return code, EmailedCode(digest=digest(f"{email} {code}"), expires_at=now() + CODE_LIFETIME)

    async def is_right_code(self, email: str, typed: str, sent: EmailedCode) -> bool:
        await to_thread.run_sync(self._count, {f"code tried {email}": CODES_TRIED}, 1)
        return secrets.compare_digest(digest(f"{email} {typed}"), sent.digest)

    async def _orders_of(self, email: str) -> list[Order]:
        # A backend that searches loosely must not show one customer another's order.
        own = [order for order in await self.backend.orders_of(email) if order.email.lower() == email]
        return sorted(own, key=lambda order: order.placed_on, reverse=True)

    def _count(self, limits: dict[str, int], step: int) -> None:
        if not limits:
            return
        with self.store.writing() as records:
            for key, limit in limits.items():
                if records.rate_counters.add(key, ATTEMPT_WINDOW, step).count > limit and step > 0:
                    raise TooManyAttempts  # Undoing the counts, so a client that is shut out locks no order.
