"""Keeps a process off the network, but for the servers that it opens itself on 127.0.0.1."""

import socket
from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import patch
from weakref import WeakSet

LOOPBACK = "127.0.0.1"


@contextmanager
def fenced():
    """Yields the list of what it has refused. No name is looked up, whatever is typed or pasted.

    A port is allowed only for as long as a socket that was bound inside the fence listens on it.
    """
    own, refused = WeakSet(), []
    bind, look_up = socket.socket.bind, socket.getaddrinfo

    def require(allowed, address):
        if not allowed:
            refused.append(address)
            raise ConnectionRefusedError(f"{address!r} is outside the fence")

    def own_addresses():
        for each in list(own):
            with suppress(OSError):  # it has been closed
                yield each.getsockname()

    def binding(self, address):
        require(address[0] == LOOPBACK, address)
        bind(self, address)
        own.add(self)

    def looking_up(host, *rest, **named):
        require(host == LOOPBACK, host)
        return look_up(host, *rest, **named)

    def guarded(reach):
        def reaching(self, *arguments):
            require(arguments[-1] in own_addresses(), arguments[-1])
            return reach(self, *arguments)

        return reaching

    with ExitStack() as stack:
        stack.enter_context(patch.object(socket, "getaddrinfo", looking_up))
        stack.enter_context(patch.object(socket.socket, "bind", binding))
        for name in ("connect", "connect_ex", "sendto"):
            reach = guarded(getattr(socket.socket, name))
            stack.enter_context(patch.object(socket.socket, name, reach))
        yield refused
