"""What a request must pass before its body is believed: its origin, its rate and its size."""

import asyncio
from collections.abc import Hashable
from time import monotonic

from aiohttp import web

LARGEST_BODY = 1024
BODY_SECONDS = 2.0


class Rejected(Exception):
    """A request is answered with this status and message."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class RateLimit:
    """A token bucket for each key. Only the keys that were seen most recently are remembered."""

    MOST_KEYS = 256

    def __init__(self, *, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def allows(self, key: Hashable) -> bool:
        now = monotonic()
        tokens, then = self._buckets.pop(key, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        allowed = tokens >= 1
        self._buckets[key] = (tokens - 1 if allowed else tokens, now)
        if len(self._buckets) > self.MOST_KEYS:
            del self._buckets[next(iter(self._buckets))]
        return allowed


def check_origin(request: web.Request) -> None:
    """Another site cannot send JSON without a preflight, so this holds with neither header too."""
    own = (f"http://{request.host}", f"https://{request.host}")
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if origin not in (None, *own) or site not in (None, "same-origin"):
        raise Rejected(403, "Only the players' page itself may send this")
    if request.content_type != "application/json" or "Content-Encoding" in request.headers:
        raise Rejected(415, "The body must be plain application/json")


async def read_body(request: web.Request) -> bytes:
    too_large = Rejected(413, f"The body may be at most {LARGEST_BODY} bytes")
    if (request.content_length or 0) > LARGEST_BODY:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while chunk := await request.content.read(LARGEST_BODY):
                body += chunk
                if len(body) > LARGEST_BODY:
                    raise too_large
    except TimeoutError:
        raise Rejected(503, "The body was too slow to arrive: send it again") from None
    except web.RequestPayloadError:
        raise Rejected(400, "The body is malformed") from None
    return body
