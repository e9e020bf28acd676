"""Who is at the far end of a request, when proxies may stand in between, and how often they may call."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

import limits
from anyio import to_thread
from fastapi import HTTPException, Request

from app.storage.notices import TellStaff
from app.storage.store import Store

_INTERNAL = [*map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"))]
_SIGNS_OF_A_PROXY = ("x-real-ip", "forwarded", "via", *(f"x-forwarded-{x}" for x in ("for", "proto", "host")))


def client_of(request: Request) -> str:
    """The nearest address that is not a trusted proxy's."""
    return _network(_host(request))


@dataclass
class GuestIdentifier:
    """Tells guests apart for the limit on wrong order details, which must never shut out a whole proxy."""

    tell_staff: TellStaff
    today: Callable[[], date]
    _told_on: date | None = None

    async def identify(self, request: Request) -> str | None:
        """None if there is no telling one guest from another."""
        host, headers = _host(request), request.headers
        hops = [hop.strip() for hop in ",".join(headers.getlist("x-forwarded-for")).split(",") if hop.strip()]
        if host in hops:
            # A trusted proxy named it. What stands before it is its own invention, unless it is a proxy too.
            hops = hops[: hops.index(host)]
            is_proxy = bool(hops) and (_is_internal(host) or "via" in headers or "cdn-loop" in headers)
        else:
            hops = hops or headers.getlist("x-real-ip")
            is_proxy = any(name in headers for name in _SIGNS_OF_A_PROXY) or _is_a_silent_proxy(request)
        if not is_proxy:
            return None if _is_internal(host) else _network(host)
        # A public address may be a customer's own.
        await self._report(host if _is_internal(host) or _is_loopback(host) else "a proxy that is not listed")
        return f"{_network(hops[-1])} behind {host}" if hops else None

    async def _report(self, proxy: str) -> None:
        if self._told_on != (today := self.today()):
            text = (
                f"Customers who arrive through {proxy} share one rate limit. If it is yours, list it "
                "in NOVA_TRUSTED_PROXIES and have it send X-Forwarded-For."
            )
            await to_thread.run_sync(self.tell_staff, f"proxy {today}", text)
            self._told_on = today


def _is_a_silent_proxy(request: Request) -> bool:
    """nginx adds no header unless told to, but speaks HTTP/1.0. Others ask this machine for a public name."""
    asked_for = request.url.hostname or ""
    is_relayed = _is_loopback(_host(request)) and not (asked_for == "localhost" or _is_loopback(asked_for))
    return is_relayed or request.scope["http_version"] == "1.0"


def _is_loopback(host: str) -> bool:
    return (address := _address(host)) is not None and address.is_loopback


def _host(request: Request) -> str:
    return request.client.host if request.client else "unknown"


def _address(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(host)
        return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
    return None


def _network(host: str) -> str:
    """One IPv6 customer has a whole network of addresses."""
    address = _address(host)
    return str(
        IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address or host
    )


def _is_internal(host: str) -> bool:
    """A customer on the internet never has such an address, so it is a proxy's or a gateway's."""
    return (address := _address(host)) is not None and any(address in network for network in _INTERNAL)


class RateLimit:
    def __init__(self, rate: str, store: Store) -> None:
        self._rate, self._store = None if rate == "off" else limits.parse(rate), store
        self._own = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())

    async def count(self, request: Request) -> None:
        if self._rate and (until := await self._barred_until(self._rate, client_of(request))):
            wait = max(1, math.ceil(until - time.time()))
            raise HTTPException(
                429, f"The limit is {self._rate}. Try again in {wait} s.", {"Retry-After": str(wait)}
            )

    async def _barred_until(self, rate: limits.RateLimitItem, client: str) -> float | None:
        # This replica's own count comes first, so that a flood does not reach the database.
        if not self._own.hit(rate, client):
            return self._own.get_window_stats(rate, client).reset_time
        if not self._store.is_shared:
            return None
        period = timedelta(seconds=rate.get_expiry())
        shared = await self._store.write(
            lambda records: records.rate_counters.add(f"client {client}", period)
        )
        return shared.ends_at.timestamp() if shared.count > rate.amount else None
