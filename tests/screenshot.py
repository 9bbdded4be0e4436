"""Redraws the manual's pictures from the real app: python -m tests.screenshot"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.tui import demo
from tests.gm import GM
from tests.tui.driver import using

DOCS = Path(__file__).parent.parent / "docs"
WELL = ["new well Ann Bob Cat Dan chips=6", "123", "114", "521", "261", "133", "342", "332"]
# By file: the night so far, and what is being typed.
PICTURES = {"screenshot.svg": (demo.SCRIPT, "fl 2 9 3"), "well.svg": (WELL, "314")}


async def drawn(lines, typed):
    async with using(GM("Friday night")(*lines)) as user:
        await user.type(typed)
        await user.sees("next:")
        picture = user.app.export_screenshot(title="companion")
    # The picture should need nothing from the internet.
    return re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)


if __name__ == "__main__":
    for name, scene in PICTURES.items():
        with TemporaryDirectory() as home:
            os.environ["COMPANION_HOME"] = home
            (DOCS / name).write_bytes(asyncio.run(drawn(*scene)).encode())
