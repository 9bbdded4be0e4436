"""Where the page listens, and the secret that its address holds."""

import base64
import errno
import hmac
import os
import re
import socket
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from companion.errors import CompanionError
from companion.session import folder

USUAL_PORT = 8442
MAY_SLEEP = "This machine could not be kept awake: turn off its sleep, or phones will be cut off."
_PORTS_TRIED = 10
_KEY_BYTES = 32
# What tunnels, containers and virtual machines call their adapters, on any system.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|cni|podman)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect|docker|virtual|vmware",
    re.IGNORECASE,
)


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


def note_file(kind: str, session_id: str) -> Path:
    """Where one thing about a session's page is remembered, such as its port."""
    return folder.home() / kind / sha256(session_id.encode()).hexdigest()[:16]


def _keep_port(session_id: str, port: int) -> None:
    path = note_file("ports", session_id)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(port), "ascii")


def last_port(session_id: str) -> int | None:
    """The port that the session's page was last served on, if that is known."""
    with suppress(OSError, ValueError):
        port = int(note_file("ports", session_id).read_text("ascii"))
        return port if 0 < port < 2**16 else None
    return None


def port_warning(last: int | None, url: str) -> str:
    """What to tell the GM if the page at `url` has not got the `last` port, or nothing."""
    if last in (None, urlsplit(url).port):
        return ""
    return f"Port {last} is taken, so the address has changed: phones must scan again"


def lan_hosts() -> list[str]:
    """This machine's addresses, the one that phones most likely reach first. Nothing is sent."""
    ranked = sorted(
        (_rank(adapter.nice_name, ip.ip, ip.network_prefix), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    )
    return list(dict.fromkeys(ip for _, ip in ranked)) or ["127.0.0.1"]


def _rank(adapter: str, ip: str, prefix: int) -> tuple[bool, ...]:
    """Routes are no guide, since a VPN often holds the default one."""
    # A network with no room for other machines is one end of a tunnel.
    is_virtual = prefix >= 31 or bool(_VIRTUAL.search(adapter))
    # Home routers hand out 192.168 and sometimes 10. Containers mostly get 172.
    return is_virtual, not ip_address(ip).is_private, ip[:8] != "192.168.", ip[:3] != "10."
