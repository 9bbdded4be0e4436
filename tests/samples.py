"""Rewrites each sample log from the script beside it: python -m tests.samples"""

from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from companion.export.files import as_markdown
from companion.table.ledger import Ledger
from companion.table.table import Table

SCRIPTS = sorted((Path(__file__).parent.parent / "exports" / "samples").glob("*.txt"))
EVENING = datetime(2026, 12, 25, 19, 4, tzinfo=UTC)


def log_of(script, folder):
    times = ((EVENING + timedelta(seconds=25 * step)).isoformat() for step in count())
    with (
        patch("events.envelope.now", times.__next__),
        Table(Path(folder, f"{script.stem.replace('-', ' ').capitalize()}.db"), "defer") as table,
    ):
        table.ledger = Ledger("sample")
        table.enter_all(script.read_text("utf-8").splitlines(), lambda _: None)
        return as_markdown(table, UTC)


if __name__ == "__main__":
    for script in SCRIPTS:
        with TemporaryDirectory() as folder:
            script.with_suffix(".md").write_bytes(log_of(script, folder).encode())
