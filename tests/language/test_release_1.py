"""Lines that release 1 accepted, with the states that it gave. The file is never regenerated."""

import json
from pathlib import Path

from tests.gm import as_released

LINES = Path(__file__).parent.parent / "frozen" / "lines-1.jsonl"


def test_every_line_keeps_its_reading(gm):
    for row in map(json.loads, LINES.read_text("utf-8").splitlines()):
        assert as_released(gm(row["line"]).state, row["state"]) == row["state"], row["line"]
