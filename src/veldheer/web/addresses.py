"""Where people can reach this server."""

import ipaddress
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from veldheer.errors import VeldheerError
from veldheer.i18n import Message, quoted

# Of adapters for containers, virtual machines and tunnels, which a phone cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "hyper-v")


class Addresses(NamedTuple):
    """Each URL ends in a slash."""

    own_url: str
    # For other devices on the local network, the likeliest first.
    network_urls: list[str]
    # That of a proxy in front.
    public_url: str | None
    # Those that it answers to, beside any address in figures.
    host_names: list[str]
    # `own_url` by the name localhost, if that surely leads to this server and no other program.
    localhost_url: str | None = None


def addresses_of(host: str, listener: socket.socket, public_url: str | None) -> Addresses:
    text, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(text)
    names, others = [host], list[str]()
    if not address.is_loopback:
        names += [socket.gethostname(), f"{socket.gethostname()}.local"]
        others = _network_addresses(address.version) if address.is_unspecified else [text]
    if public_url:
        names.append(urlsplit(public_url).hostname or "")
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(text, text)
    return Addresses(_url(own, port), [_url(other, port) for other in others], public_url, names)


def checked_public_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        port = {"http": 80, "https": 443}[parts.scheme]
        host = (parts.hostname or "").encode("idna").decode()
        if host and url.rstrip("/").lower() == f"{parts.scheme}://{parts.netloc}".lower():
            host = f"[{host}]" if ":" in host else host
            ending = "" if parts.port in (None, port) else f":{parts.port}"
            return f"{parts.scheme}://{host}{ending}/"
    except (KeyError, ValueError):
        pass
    raise VeldheerError(
        Message("{url} is not an address such as https://chess.example.org", url=quoted(url))
    )


def is_local(url: str) -> bool:
    """Whether it leads to the computer on which it is opened."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def _url(address: str, port: int) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"


def _network_addresses(version: int) -> list[str]:
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                found.append((is_virtual, not address.is_private, str(address)))
    found.sort(key=lambda entry: entry[:2])
    return [address for is_virtual, _, address in found if is_virtual == found[0][0]]
