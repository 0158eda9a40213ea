"""Where an owner's address may lead: the public internet, and networks named at the server."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

from office.errors import RefusedError

Address = IPv4Address | IPv6Address

SETTING = "STAFFROOM_ALERT_NETWORKS"
PRIVATE = (
    "That address leads to this computer or to a private network. "
    f"Whoever runs the server can allow it with {SETTING}."
)
_NAT64 = ip_network("64:ff9b::/96")


def look_up(host: str) -> list[Address]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise RefusedError("No server of that name could be found.") from None
    return list(dict.fromkeys(ip_address(each[4][0]) for each in found))


def is_named(address: Address) -> bool:
    return any(address in network for network in settings.ALERT_NETWORKS)


def is_allowed(address: Address) -> bool:
    return is_named(address) or is_public(address)


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        # Several kinds of IPv6 address only wrap an IPv4 one, which is where they lead.
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def explain(status: int) -> str:
    """What an HTTP answer means to an owner. The receiver's own words are never shown."""
    match status:
        case 401 | 403:
            meaning = "It would not let Staffroom in. Its key or secret may have changed"
        case 404 | 410:
            meaning = "There is nothing at that address. It may have been deleted"
        case 429:
            meaning = "It asked Staffroom to slow down"
        case _ if status >= 500:
            meaning = "It had a fault of its own"
        case _ if 300 <= status < 400:
            meaning = "It pointed to another address, which Staffroom does not follow"
        case _:
            meaning = "It did not take the message"
    return f"{meaning} (code {status})."
