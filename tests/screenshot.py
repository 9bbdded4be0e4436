"""Redraws the README's picture from the real app: python -m tests.screenshot"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.tui import demo
from tests.gm import GM
from tests.tui.driver import using

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.svg"


async def drawn():
    async with using(GM("Friday night")(*demo.SCRIPT)) as user:
        await user.type("fl 2 9 3")
        await user.sees("next:")
        picture = user.app.export_screenshot(title="companion")
    # The picture should need nothing from the internet.
    return re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        PICTURE.write_bytes(asyncio.run(drawn()).encode())
