"""Which addresses the server may be made to call."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Tunnels to IPv4, and ranges that some versions of Python take for global.
_NOT_PUBLIC: list[Network] = [
    IPv6Network("2001::/23"),
    IPv6Network("2002::/16"),
    IPv4Network("192.0.0.0/24"),
    IPv4Network("192.88.99.0/24"),
]


class BadAddress(Exception):
    """Its message is for the webhook's owner."""


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str


def may_call(address: Address, allowed: Iterable[Network] = ()) -> bool:
    """Only public addresses, and those in the networks that the operator allows."""
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if any(address in network for network in allowed):
        return True
    if address.is_multicast or any(address in network for network in _NOT_PUBLIC):
        return False
    return address.is_global and (address.version == 4 or address in _GLOBAL_UNICAST)


def read_url(url: str) -> Target:
    """A host given as a number is checked here. A name is checked whenever it is looked up."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise BadAddress("That is not a web address") from None
    if parts.scheme not in ("http", "https") or not host:
        raise BadAddress("The address must start with https:// or http://, and name a host")
    if parts.username is not None or not re.fullmatch("[!-~]+", url):
        raise BadAddress("The address cannot hold a user name, a space or anything but ASCII")
    with suppress(ValueError):
        _check(ip_address(host))
    secure = parts.scheme == "https"
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(secure, host, port or (443 if secure else 80), path)


def resolve(target: Target) -> list[str]:
    """The host's addresses, all checked. Connect to these, and never to the name again."""
    found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    for address in addresses:
        _check(ip_address(address))
    return addresses


def _check(address: Address) -> None:
    if not may_call(address, settings.WEBHOOK_NETWORKS):
        raise BadAddress("That address is not a public one, and this server may not call it")
