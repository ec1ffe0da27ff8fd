"""IP addresses: visitors' and this machine's."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip("[]"))
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address


def is_loopback(host: str) -> bool:
    """Whether a host, given without its port, leads only to the machine that asks."""
    address = parse_address(host)
    if address:
        return address.is_loopback
    return host == "localhost" or host.endswith(".localhost")


def is_every_interface(host: str) -> bool:
    """Whether this is 0.0.0.0 or ::, on which a server admits other devices too."""
    address = parse_address(host)
    return address is not None and address.is_unspecified


def network_address() -> str:
    """Where other devices on the network find this machine."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket sends nothing: the system only picks the outgoing interface.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return f"{socket.gethostname().partition('.')[0]}.local"
