"""Every benchmark, as Markdown tables: python -m tests.benchmarks [GROUP...]

Contenders take turns within one run, so that the ratios hold on a busy machine. Linux only.
"""

import compileall
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import corrections, engine, keys, odds, page, process, screen, standings
from tests.benchmarks.timing import SIZES
from tests.random_play import long_night

GROUPS = {
    "screen": screen,
    "process": process,
    "engine": engine,
    "corrections": corrections,
    "odds": odds,
    "page": page,
    "keys": keys,
    "standings": standings,
}

for package in ("companion", "events"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
# Beside the project, since /tmp may be in memory, where saving costs nothing.
with TemporaryDirectory(dir=Path.cwd(), prefix=".bench-") as name:
    os.environ["COMPANION_HOME"] = name
    sessions = {size: long_night(Path(name, f"{size}.db"), size) for size in SIZES}
    print("| What | Measured | Against | Ratio | Target |\n| --- | ---: | ---: | ---: | ---: |")
    for group in sys.argv[1:] or GROUPS:
        GROUPS[group].run(sessions, Path(name))
