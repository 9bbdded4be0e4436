"""Modules that are loaded when they are first used, so that the program starts sooner.

Import the module under `TYPE_CHECKING`, for mypy and the import contracts, and otherwise make it
a `LazyModule`.
"""

from importlib import import_module
from typing import Any


class LazyModule:
    """Unlike `importlib.util.LazyLoader` on Python 3.11, it may be first used in any thread."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)
