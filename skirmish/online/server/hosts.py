"""The addresses at which others may reach this machine. Nothing is sent to find them."""

from ipaddress import ip_address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vmware", "virtualbox", "hyper-v")


def local_hosts() -> list[str]:
    """The likeliest first, and loopback last. A router's outer address cannot be known here."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if not address.is_link_local:
                ranked.append((address.is_loopback, virtual, address.version, str(address)))
    return [host for *_, host in sorted(ranked)] or ["127.0.0.1"]
