"""Keeps the score, the rules and the story of a dice game played at a real table.

The names in `__all__` are the whole public Python surface; every submodule is private.
"""

import logging
from typing import TYPE_CHECKING

from companion.errors import CompanionError, Refusal

if TYPE_CHECKING:
    from companion.api import Session

__all__ = ["CompanionError", "Refusal", "Session"]

# Silent unless the host program, or `--log`, adds a handler.
logging.getLogger(__name__).addHandler(logging.NullHandler())


def __getattr__(name: str) -> object:
    # On demand, so that `--help` and shell completion load neither pydantic nor SQLite.
    if name == "Session":
        from companion.api import Session

        return Session
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
