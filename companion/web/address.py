"""Where the page listens, and the secret that its address holds."""

import base64
import errno
import hmac
import os
import socket
from contextlib import suppress

import ifaddr

from companion.errors import CompanionError
from companion.table import sessions

USUAL_PORT = 8442
_PORTS_TRIED = 10
_KEY_BYTES = 32


def secret(session_id: str, *, renew: bool = False) -> str:
    """128 bits that stay the same from one run to the next, so that phones find their way back.

    They come from a key in the data folder, not from the session alone, whose id is in every
    export. Where the key cannot be kept, the secret lasts for one run.
    """
    path, key = sessions.home() / "page.key", b""
    with suppress(OSError):
        key = b"" if renew else path.read_bytes()
    if len(key) != _KEY_BYTES:
        key = os.urandom(_KEY_BYTES)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            path.write_bytes(key)
    signed = hmac.digest(key, session_id.encode(), "sha256")[:16]
    return base64.urlsafe_b64encode(signed).decode().rstrip("=")


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """With no `port`, the usual one or the next that is free."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate))
        except OSError as error:
            cause = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise CompanionError(f"Cannot serve on port {ports[0]}: {cause}. --port 0 takes a free one")


def lan_host() -> str:
    """This machine's address on its network, as best it can be told without sending anything."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168; the other private ranges are more often VPNs and containers.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return usable[0] if usable else "127.0.0.1"
