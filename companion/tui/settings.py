"""What the app remembers between runs."""

import json
from contextlib import suppress

from msgspec import Struct

from companion.session import folder
from companion.tui.themes import THEMES


class Settings(Struct):
    theme: str = "dark"
    odds: bool = False
    quick: bool = False
    # False for the demo's copy, which is never saved.
    kept: bool = True

    @classmethod
    def load(cls) -> "Settings":
        """A missing or spoilt file gives the defaults: a preference is not worth an error."""
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            stored = json.loads((folder.home() / "settings.json").read_bytes())
            if stored["look"] in THEMES:
                quick = stored.get("quick") is True
                return cls(theme=stored["look"], odds=bool(stored["odds"]), quick=quick)
        return cls()

    def save(self) -> None:
        if not self.kept:
            return
        stored = {"look": self.theme, "odds": self.odds, "quick": self.quick}
        with suppress(OSError):
            folder.home().mkdir(parents=True, exist_ok=True)
            (folder.home() / "settings.json").write_text(json.dumps(stored), "utf-8")
