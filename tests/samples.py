"""Rewrites each sample log from the script beside it: python -m tests.samples"""

from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from companion.reports.exports.files import FORMATS
from companion.session.history import SessionHistory
from companion.session.open_session import OpenSession

SCRIPTS = sorted((Path(__file__).parent.parent / "exports" / "samples").glob("*.txt"))
EVENING = datetime(2026, 12, 25, 19, 4, tzinfo=UTC)


def log_of(script, folder, format="md"):
    times = ((EVENING + timedelta(seconds=25 * step)).isoformat() for step in count())
    path = Path(folder, format, f"{script.stem.replace('-', ' ').capitalize()}.db")
    path.parent.mkdir()
    with (
        patch("events.envelope.now", times.__next__),
        OpenSession(path, "defer") as session,
    ):
        session.file.history = SessionHistory("sample")
        session.enter_all(script.read_text("utf-8").splitlines())
        return FORMATS[format].render(session, UTC)


def showpieces(folder):
    """The text of one night's page and recap, by path. Every .txt there is a script."""
    script = next(script for script in SCRIPTS if script.stem == "duel")
    return {script.with_suffix(f".{f}"): log_of(script, folder, f) for f in ("html", "recap")}


if __name__ == "__main__":
    for script in SCRIPTS:
        with TemporaryDirectory() as folder:
            script.with_suffix(".md").write_bytes(log_of(script, folder).encode())
    with TemporaryDirectory() as folder:
        for path, text in showpieces(folder).items():
            path.write_bytes(text.encode())
