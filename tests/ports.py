"""Ports for a server that must be told its port before it starts, or that starts twice."""

import itertools
import os
import socket
from contextlib import suppress

# A port got by binding to 0 goes back to the system when it is closed, and any socket may take it before the server
# does. These lie below the range that the system hands out, and each test worker has its own.
FIRST, EACH, WORKERS = 20_000, 200, 60
_start = FIRST + EACH * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % WORKERS)
_ports = itertools.cycle(range(_start, _start + EACH))


def free_port():
    for port in itertools.islice(_ports, EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"All {EACH} ports from {_start} are in use.")
