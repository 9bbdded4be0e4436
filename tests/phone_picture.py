"""Redraws the manual's picture of a player's phone: python -m tests.phone_picture"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.gm import GM
from tests.web.browsing import browsing, button, sit
from tests.web.serving import serving

PICTURE = Path(__file__).parent.parent / "docs" / "phone.png"

if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        gm = GM("Friday night").duel("elf ranger atk=4 spells=flameburst", "dwarf warrior atk=3")
        gm("9 2", "7 3")
        with serving(gm.path, "--play") as server, browsing() as device:
            sit(device(server.url), "Bob")
            phone = sit(device(server.url, color_scheme="dark"), "Ann")
            button(phone, 1).click(trial=True)
            phone.screenshot(path=PICTURE)
