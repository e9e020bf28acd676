"""Who is at the far end of a request, when proxies may stand in between."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from anyio import to_thread
from fastapi import Request

from app.storage.notices import TellStaff

_INTERNAL = [*map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"))]
_SIGNS_OF_A_PROXY = (
    "x-forwarded-for",
    "x-real-ip",
    "forwarded",
    "via",
    "x-forwarded-proto",
    "x-forwarded-host",
)


def client_of(request: Request) -> str:
    """The nearest address that is not a trusted proxy's."""
    return _network(_host(request))


@dataclass
class Guests:
    """Tells guests apart for the limit on wrong order details, which must never shut out a whole proxy."""

    tell_staff: TellStaff
    today: Callable[[], date]
    _told_on: date | None = None

    async def identify(self, request: Request) -> str | None:
        """None if there is no telling one guest from another."""
        host, headers = _host(request), request.headers
        hops = [hop.strip() for hop in ",".join(headers.getlist("x-forwarded-for")).split(",") if hop.strip()]
        if host in hops:
            # A trusted proxy named it. What stands before a public address is the client's own invention.
            hops = hops[: hops.index(host)] if _is_internal(host) else []
            is_proxy = bool(hops)
        else:
            hops = hops or headers.getlist("x-real-ip")
            # nginx adds no header unless told to, but it speaks HTTP/1.0.
            is_proxy = (
                any(map(headers.__contains__, _SIGNS_OF_A_PROXY)) or request.scope["http_version"] == "1.0"
            )
        if not is_proxy:
            return None if _is_internal(host) else _network(host)
        await self._report(host)
        return f"{_network(hops[-1])} behind {host}" if hops else None

    async def _report(self, proxy: str) -> None:
        if self._told_on != (today := self.today()):
            text = (
                f"Customers arrive through {proxy}, and share one rate limit. If that is your proxy, list it "
                "in NOVA_TRUSTED_PROXIES and have it send X-Forwarded-For."
            )
            await to_thread.run_sync(self.tell_staff, f"proxy {today}", text)
            self._told_on = today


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
