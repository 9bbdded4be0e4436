"""Tells one phone from another, by a cookie that the page's script cannot read."""

import re
import secrets
from hashlib import blake2b

from aiohttp import web

COOKIE = "device"
_YEAR_SECONDS = 365 * 24 * 60 * 60
_WELL_FORMED = re.compile("[0-9a-f]{32}")


def device_of(request: web.Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return _hashed(cookie) if _WELL_FORMED.fullmatch(cookie) else None


def enrol(request: web.Request, response: web.StreamResponse, path: str) -> str:
    """The request's device, which is given a cookie if it has none.

    Only the page's own stream may call this. A browser withholds a strict cookie when it follows
    a link from elsewhere, so setting one with the page itself would replace a seated phone's.
    """
    cookie = request.cookies[COOKIE] if device_of(request) else secrets.token_hex(16)
    response.set_cookie(
        COOKIE, cookie, path=path, max_age=_YEAR_SECONDS, httponly=True, samesite="Strict"
    )
    return _hashed(cookie)


def _hashed(cookie: str) -> str:
    """What is stored, so that a session's file or export cannot be used to pose as a phone."""
    return blake2b(cookie.encode(), digest_size=12).hexdigest()
