"""What the app remembers between runs."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass

from companion.table import sessions
from companion.tui.looks import LOOKS


@dataclass
class Settings:
    look: str = "dark"
    odds: bool = True

    @classmethod
    def load(cls) -> "Settings":
        """A missing or spoilt file gives the defaults: a preference is not worth an error."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads((sessions.home() / "settings.json").read_bytes())
            if stored["look"] in LOOKS:
                return cls(stored["look"], bool(stored["odds"]))
        return cls()

    def save(self) -> None:
        with suppress(OSError):
            sessions.home().mkdir(parents=True, exist_ok=True)
            (sessions.home() / "settings.json").write_text(json.dumps(asdict(self)), "utf-8")
