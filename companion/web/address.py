"""Where the page listens, and the secret that its address holds."""

import base64
import errno
import hmac
import os
import socket
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from companion.errors import CompanionError
from companion.session import folder

USUAL_PORT = 8442
_PORTS_TRIED = 10
_KEY_BYTES = 32


def secret(session_id: str, *, renew: bool = False, play: bool = False) -> str:
    """128 bits that stay the same from one run to the next, so that phones find their way back.

    They come from a key in the data folder, not from the session alone, whose id is in every
    export. Where the key cannot be kept, the secret lasts for one run. The `play` secret and the
    plain one tell nothing of each other.
    """
    path, key = folder.home() / "page.key", b""
    with suppress(OSError):
        key = b"" if renew else path.read_bytes()
    if len(key) != _KEY_BYTES:
        key = os.urandom(_KEY_BYTES)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            path.write_bytes(key)
    purpose = b"\xffplay" if play else b""  # No id begins so, since it is not UTF-8.
    signed = hmac.digest(key, purpose + session_id.encode(), "sha256")[:16]
    return base64.urlsafe_b64encode(signed).decode().rstrip("=")


def listen(port: int | None, *, lan: bool, session_id: str = "") -> socket.socket:
    """With no `port`, the one that the session last had, or else the usual one or the next."""
    ports = list(range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED)) if port is None else [port]
    if port is None and (last := last_port(session_id)):
        ports.insert(0, last)
    for candidate in ports:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate))
        except OSError as error:
            cause = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
        else:
            if session_id:
                _keep_port(session_id, listener.getsockname()[1])
            return listener
    raise CompanionError(f"Cannot serve on port {ports[0]}: {cause}. --port 0 takes a free one")


def _port_file(session_id: str) -> Path:
    return folder.home() / "ports" / sha256(session_id.encode()).hexdigest()[:16]


def _keep_port(session_id: str, port: int) -> None:
    path = _port_file(session_id)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(port), "ascii")


def last_port(session_id: str) -> int | None:
    """The port that the session's page was last served on, if that is known."""
    with suppress(OSError, ValueError):
        port = int(_port_file(session_id).read_text("ascii"))
        return port if 0 < port < 2**16 else None
    return None


def port_warning(last: int | None, url: str) -> str:
    """What to tell the GM if the page at `url` has not got the `last` port, or nothing."""
    if last in (None, urlsplit(url).port):
        return ""
    return f"Port {last} is taken, so the address has changed: phones must scan again"


def lan_hosts() -> list[str]:
    """This machine's addresses on its networks, the default route's first. Nothing is sent."""
    routes = _default_routes()

    def rank(found: tuple[str, str]) -> tuple[int, bool, bool]:
        name, ip = found
        route = next((n for n, row in enumerate(routes) if name in row or ip in row), len(routes))
        # Home routers hand out 192.168; the other private ranges are often VPNs and containers.
        return route, not ip.startswith("192.168."), not ip.startswith("10.")

    usable = [
        (adapter.name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return list(dict.fromkeys(ip for _, ip in sorted(usable, key=rank))) or ["127.0.0.1"]


def _default_routes() -> list[list[str]]:
    """The words of each default route, among which is its adapter's name or address."""
    rows = [line.split() for line in routing_table().splitlines()]
    return [
        row
        for row in rows
        if row[1:2] == row[7:8] == ["00000000"]  # Linux
        or row[:1] == ["default"]  # macOS
        or row[:2] == ["0.0.0.0", "0.0.0.0"]  # Windows
    ]


def routing_table() -> str:
    """As the system prints it, or nothing if it will not."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text("ascii", "replace")
        return subprocess.check_output(
            ["netstat", "-rn"], stdin=subprocess.DEVNULL, errors="replace", timeout=2
        )
    return ""
