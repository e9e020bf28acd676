"""Keeps an address that staff or a page gave from reaching this machine or its private network."""

import socket
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

# These carry an IPv4 address in their last four bytes.
_EMBEDDING = (ip_network("64:ff9b::/96"), ip_network("::/96"), ip_network("::ffff:0:0/96"))
_GLOBAL_UNICAST = ip_network("2000::/3")


class PrivateAddress(Exception):
    def __init__(self, host: str) -> None:
        super().__init__(
            f"{host} is on this machine or a private network; list it in NOVA_SOURCE_PRIVATE_HOSTS"
        )


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if any(address in network for network in _EMBEDDING):
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast


def host_and_port(url: httpx.URL) -> str:
    return f"{url.host}:{url.port or (443 if url.scheme == 'https' else 80)}"


@dataclass(frozen=True)
class HostPolicy:
    # Each a host, or a host and a port.
    private_hosts: Collection[str] = ()

    def is_listed(self, url: httpx.URL) -> bool:
        listed = {host.lower().replace("[", "").replace("]", "") for host in self.private_hosts}
        return bool(listed & {url.host, host_and_port(url)})

    def addresses(self, url: httpx.URL) -> list[str]:
        """Those to connect to. Or PrivateAddress, if any one is; or OSError."""
        try:
            found = socket.getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
        except UnicodeError:
            raise socket.gaierror from None
        addresses = list(dict.fromkeys(str(address[0]) for *_, address in found))
        if not self.is_listed(url) and not all(is_public(ip_address(address)) for address in addresses):
            raise PrivateAddress(url.host)
        return addresses


class CheckedTransport(httpx.BaseTransport):
    """Connects to the very address that was checked, so that a second answer from DNS cannot differ."""

    def __init__(self, policy: HostPolicy) -> None:
        self._policy, self._tls = policy, httpx.create_ssl_context()
        # One for each host, since a connection's certificate holds only for the name that opened it.
        self._hosts: dict[str, tuple[httpx.HTTPTransport, list[str]]] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if (host := host_and_port(request.url)) not in self._hosts:
            self._hosts[host] = httpx.HTTPTransport(self._tls), self._policy.addresses(request.url)
        transport, addresses = self._hosts[host]
        extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
        while True:
            url = request.url.copy_with(host=addresses[0])
            try:
                return transport.handle_request(
                    httpx.Request("GET", url, headers=request.headers, extensions=extensions)
                )
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if len(addresses) == 1:
                    raise
                del addresses[0]

    def close(self) -> None:
        for transport, _ in self._hosts.values():
            transport.close()
